//! Reading and writing a run's files.

use std::fs;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use crate::results::{Results, SCHEMA};
use crate::{text, upgrade};

const RESULTS: &str = "results.json";
const REPORT: &str = "report.html";
const EARLIER: &str = "earlier";

/// A folder stands for the results in it.
pub(crate) fn results_file(path: &Path) -> PathBuf {
    if path.is_dir() { path.join(RESULTS) } else { path.into() }
}

pub(crate) fn read_results(path: &Path) -> Result<Results> {
    let read = || parse_results(text::open(path)?);
    read().with_context(|| format!("cannot read {}", path.display()))
}

pub(crate) fn parse_results(text: impl Read) -> Result<Results> {
    let mut document: Value = serde_json::from_reader(text).context("it is not JSON")?;
    match document.get("schema") {
        None => bail!("it has no `schema` key, so it is not a {RESULTS}"),
        Some(schema) if *schema == SCHEMA => {}
        Some(schema) if *schema == 1 => upgrade::from_schema_1(&mut document),
        Some(schema) => {
            bail!("its schema version is {schema}, and this lab reads versions 1 to {SCHEMA}")
        }
    }
    serde_json::from_value(document).with_context(|| format!("it is not a whole {RESULTS}"))
}

pub(crate) fn to_json(results: &Results) -> Result<String> {
    Ok(serde_json::to_string_pretty(results)? + "\n")
}

/// `results.json` gets `report.html`, and any other `NAME.json` gets `NAME.html`. If a file that is
/// not a report has that name, the report takes a number after it.
pub(crate) fn save_report_beside(results: &Path, report: &str) -> Result<Saved> {
    let wanted = match results.ends_with(RESULTS) {
        true => results.with_file_name(REPORT),
        false => results.with_extension("html"),
    };
    ensure!(wanted != results, "the report would replace {}. Rename it to .json", wanted.display());
    let (mut path, mut number) = (wanted.clone(), 1);
    while path.symlink_metadata().is_ok() && !is_report(&path) {
        number += 1;
        let mut name = wanted.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}.html"));
        path.set_file_name(name);
    }
    // It may be another run's, or have been edited.
    let differs = fs::read(&path).is_ok_and(|earlier| earlier != report.as_bytes());
    let kept = differs.then(|| keep_copies(std::slice::from_ref(&path))).transpose();
    let kept = kept.with_context(|| format!("cannot keep a copy of {}", path.display()))?;
    replace(&path, report)?;
    Ok(Saved { path, kept })
}

/// Where a report went.
pub(crate) struct Saved {
    pub(crate) path: PathBuf,
    /// The folder with a copy of the report that it replaced.
    pub(crate) kept: Option<PathBuf>,
}

/// Whether a file has the title that this release, or the first, gives a report.
fn is_report(path: &Path) -> bool {
    let titles = ["on this machine? particle-lab</title>", "<title>particle-lab report</title>"];
    let mut head = Vec::new();
    path.is_file()
        && fs::File::open(path).and_then(|file| file.take(512).read_to_end(&mut head)).is_ok()
        && titles.iter().any(|title| String::from_utf8_lossy(&head).contains(title))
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
        let is_ours = self.written.is_some()
            && fs::read_to_string(self.path.join(RESULTS)).ok() == self.written;
        let mut files = Vec::from([RESULTS, REPORT].map(|name| self.path.join(name)));
        files.retain(|file| file.exists());
        (!is_ours && !files.is_empty()).then(|| keep_copies(&files)).transpose()
    }
}

/// Copies files to a new folder beside them, which is named for the date of the first.
fn keep_copies(files: &[PathBuf]) -> Result<PathBuf> {
    let ended = fs::metadata(&files[0])?.modified()?.max(std::time::UNIX_EPOCH);
    // Windows allows no colon in a name.
    let date = humantime::format_rfc3339_seconds(ended).to_string().replace(':', "-");
    let folder = new_folder(&files[0].with_file_name(EARLIER), &date)?;
    for file in files {
        fs::copy(file, folder.join(file.file_name().unwrap_or_default()))?;
    }
    Ok(folder)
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

    const SCHEMA_1: [&str; 4] = [
        include_str!("../tests/fixtures/results-v1.json"),
        include_str!("../tests/fixtures/results-v1-every-experiment.json"),
        include_str!("../tests/fixtures/results-v1-with-baseline.json"),
        include_str!("../tests/fixtures/results-v1-with-tries.json"),
    ];

    fn stored_and_loaded(text: &str) -> (Value, Value) {
        let loaded = serde_json::to_value(parse_results(text.as_bytes()).unwrap()).unwrap();
        (serde_json::from_str(text).unwrap(), loaded)
    }

    /// Each value that is in `stored` and not in `loaded`, by its key.
    fn lost(key: &str, stored: &Value, loaded: &Value) -> Vec<String> {
        match stored {
            Value::Object(map) => map.iter().flat_map(|(k, it)| lost(k, it, &loaded[k])).collect(),
            Value::Array(list) if list.len() == loaded.as_array().map_or(0, Vec::len) => {
                list.iter().enumerate().flat_map(|(at, it)| lost(key, it, &loaded[at])).collect()
            }
            _ => Vec::from_iter((stored != loaded).then(|| key.into())),
        }
    }

    #[test]
    fn a_stored_file_opens_unchanged() {
        let (stored, loaded) = stored_and_loaded(include_str!("../tests/fixtures/results-v2.json"));
        assert_eq!(loaded, stored);
    }

    #[test]
    fn an_older_file_keeps_all_but_the_keys_that_the_verdict_replaces() {
        for text in SCHEMA_1 {
            let (stored, loaded) = stored_and_loaded(text);
            let replaced: &[&str] = match stored.get("started") {
                Some(_) => &["schema", "effect", "expected", "verdict"],
                None => &["schema"],
            };
            let mut lost = lost("", &stored, &loaded);
            lost.retain(|key| !replaced.contains(&key.as_str()));
            assert_eq!((lost, &loaded["schema"]), (Vec::new(), &SCHEMA.into()));
        }
    }

    #[test]
    fn the_fixed_keys_are_enough() {
        let text = r#"{ "schema": 1, "machine": {}, "settings": {}, "later": 1, "experiments": [
            { "id": "latency", "title": "", "claims": [
                { "text": "", "ratio": 2, "published_ratio": null, "verdict": "holds" } ],
              "rows": [ { "id": "b", "label": "Only", "count": 5, "unit": "ms", "best": 1.5,
                "median": 2, "published": null, "checksum": "" } ] } ] }"#;
        let results = parse_results(text.as_bytes()).unwrap();
        assert_eq!(results.experiments[0].variants[0].range(), [1.5, 2.0]);
        let report = crate::report::render(&results);
        assert!(report.contains("Only") && !report.contains("NaN"));
    }
}
