//! Reading and writing a run's files.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use crate::results::{Results, SCHEMA};

const RESULTS: &str = "results.json";
const REPORT: &str = "report.html";
const EARLIER: &str = "earlier";

/// A file's text, whichever Unicode form an editor or a shell saved it in. Other bytes, such as
/// those of a Latin-1 comment, become replacement characters.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    Ok(encoding_rs::UTF_8.decode(&fs::read(path)?).0.into_owned())
}

/// A folder stands for the results in it.
pub(crate) fn results_file(path: &Path) -> PathBuf {
    if path.is_dir() { path.join(RESULTS) } else { path.into() }
}

pub(crate) fn read_results(path: &Path) -> Result<Results> {
    read_text(path)
        .and_then(|text| parse_results(&text))
        .with_context(|| format!("cannot read {}", path.display()))
}

fn parse_results(text: &str) -> Result<Results> {
    let document: Value = serde_json::from_str(text).context("it is not JSON")?;
    match document.get("schema") {
        None => bail!("it has no `schema` key, so it is not a {RESULTS}"),
        Some(schema) if *schema != SCHEMA => {
            bail!("its schema version is {schema}, and this lab reads version {SCHEMA}")
        }
        Some(_) => {
            serde_json::from_str(text).with_context(|| format!("it is not a whole {RESULTS}"))
        }
    }
}

pub(crate) fn to_json(results: &Results) -> Result<String> {
    Ok(serde_json::to_string_pretty(results)? + "\n")
}

/// `results.json` gets `report.html`. Any other `NAME.json` gets `NAME.html`, so that it does not
/// replace the report of another run in the same folder.
pub(crate) fn save_report_beside(results: &Path, report: &str) -> Result<PathBuf> {
    let path = match results.ends_with(RESULTS) {
        true => results.with_file_name(REPORT),
        false => results.with_extension("html"),
    };
    ensure!(path != results, "the report would replace {}. Rename it to .json", path.display());
    replace(&path, report)?;
    Ok(path)
}

/// Replaces by a rename, so that an interrupted run leaves whole files.
fn replace(path: &Path, text: &str) -> Result<()> {
    let draft = draft_beside(path);
    fs::write(&draft, text)
        .and_then(|()| fs::rename(&draft, path))
        .inspect_err(|_| _ = fs::remove_file(&draft))
        .with_context(|| format!("cannot write {}", path.display()))
}

fn draft_beside(path: &Path) -> PathBuf {
    path.with_file_name(format!(".draft-{}", std::process::id()))
}

/// A folder that has been seen to take files.
pub(crate) struct OutFolder {
    path: PathBuf,
    /// The results that this run last wrote. Any others belong to another run.
    written: Option<String>,
}

impl OutFolder {
    /// Leaves an earlier run's files as they are.
    pub(crate) fn prepare(path: &Path) -> Result<Self> {
        let check = || -> Result<()> {
            fs::create_dir_all(path)?;
            for name in [RESULTS, REPORT] {
                ensure!(!path.join(name).is_dir(), "{name} is a folder there");
            }
            ensure!(!path.join(EARLIER).is_file(), "`{EARLIER}` is a file there");
            let draft = draft_beside(&path.join(RESULTS));
            fs::write(&draft, "")?;
            Ok(fs::remove_file(draft)?)
        };
        check().with_context(|| format!("cannot write to the folder {}", path.display()))?;
        Ok(Self { path: path.into(), written: None })
    }

    pub(crate) fn report_path(&self) -> PathBuf {
        self.path.join(REPORT)
    }

    /// Returns the folder that another run's files were first copied to, if there were any. If that
    /// run is the baseline, `results` then names the copy.
    pub(crate) fn save(
        &mut self,
        results: &mut Results,
        render: fn(&Results) -> String,
    ) -> Result<Option<PathBuf>> {
        let path = self.path.join(RESULTS);
        let kept = self.keep_other_run().context("cannot keep a copy of the previous run")?;
        if let (Some(kept), Some(baseline)) = (&kept, &mut results.baseline)
            && fs::canonicalize(&baseline.path).ok() == fs::canonicalize(&path).ok()
        {
            baseline.path = kept.join(RESULTS).display().to_string();
        }
        let json = to_json(results)?;
        replace(&path, &json)?;
        self.written = Some(json);
        replace(&self.report_path(), &render(results))?;
        Ok(kept)
    }

    fn keep_other_run(&self) -> Result<Option<PathBuf>> {
        let is_ours =
            self.written.is_some() && read_text(&self.path.join(RESULTS)).ok() == self.written;
        let names =
            Vec::from_iter([RESULTS, REPORT].into_iter().filter(|it| self.path.join(it).exists()));
        if is_ours || names.is_empty() {
            return Ok(None);
        }
        let ended = fs::metadata(self.path.join(names[0]))?.modified()?.max(std::time::UNIX_EPOCH);
        // Windows allows no colon in a name.
        let date = humantime::format_rfc3339_seconds(ended).to_string().replace(':', "-");
        let folder = new_folder(&self.path.join(EARLIER), &date)?;
        for name in names {
            fs::copy(self.path.join(name), folder.join(name))?;
        }
        Ok(Some(folder))
    }
}

/// Creates `name` in `parent`, with a number after it if it is taken.
fn new_folder(parent: &Path, name: &str) -> Result<PathBuf> {
    fs::create_dir_all(parent)?;
    let (mut folder, mut number) = (parent.join(name), 1);
    while let Err(error) = fs::create_dir(&folder) {
        ensure!(error.kind() == ErrorKind::AlreadyExists, error);
        number += 1;
        folder = parent.join(format!("{name}-{number}"));
    }
    Ok(folder)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stored_files_open_whole() {
        for text in [
            include_str!("../tests/fixtures/results-v1.json"),
            include_str!("../tests/fixtures/results-v1-every-experiment.json"),
            include_str!("../tests/fixtures/results-v1-with-tries.json"),
        ] {
            let reread = serde_json::to_value(parse_results(text).unwrap()).unwrap();
            assert_eq!(reread, serde_json::from_str::<Value>(text).unwrap());
        }
    }

    #[test]
    fn the_fixed_keys_are_enough() {
        let text = r#"{ "schema": 1, "machine": {}, "settings": {}, "later": 1, "experiments": [
            { "id": "latency", "title": "", "claims": [
                { "text": "", "ratio": 2, "published_ratio": null, "verdict": "holds" } ],
              "rows": [ { "id": "b", "label": "Only", "count": 5, "unit": "ms", "best": 1.5,
                "median": 2, "published": null, "checksum": "" } ] } ] }"#;
        let results = parse_results(text).unwrap();
        assert_eq!(results.experiments[0].variants[0].range(), [1.5, 2.0]);
        let report = crate::report::render(&results);
        assert!(report.contains("Only") && !report.contains("NaN"));
    }
}
