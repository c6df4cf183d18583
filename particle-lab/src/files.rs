//! Reading and writing a run's files.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use crate::results::{Results, SCHEMA};

const RESULTS: &str = "results.json";
const REPORT: &str = "report.html";

/// A file's text, whichever Unicode form an editor or a shell saved it in. Other bytes, such as
/// those of a Latin-1 comment, become replacement characters.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    Ok(encoding_rs::UTF_8.decode(&fs::read(path)?).0.into_owned())
}

pub(crate) fn read_baseline(path: &Path) -> Result<Results> {
    read_text(path)
        .and_then(|text| parse_results(&text))
        .with_context(|| format!("cannot use the baseline {}", path.display()))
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

/// A folder that has been seen to take files.
pub(crate) struct OutFolder(PathBuf);

impl OutFolder {
    /// Leaves an earlier run's files as they are.
    pub(crate) fn prepare(path: &Path) -> Result<Self> {
        let folder = Self(path.into());
        let check = || -> Result<()> {
            fs::create_dir_all(path)?;
            for name in [RESULTS, REPORT] {
                ensure!(!path.join(name).is_dir(), "{name} is a folder there");
            }
            fs::write(folder.draft(), "")?;
            Ok(fs::remove_file(folder.draft())?)
        };
        check().with_context(|| format!("cannot write to the folder {}", path.display()))?;
        Ok(folder)
    }

    pub(crate) fn report_path(&self) -> PathBuf {
        self.0.join(REPORT)
    }

    /// Each file is replaced by a rename, so an interrupted run leaves whole ones.
    pub(crate) fn save(&self, results: &Results, report: &str) -> Result<()> {
        for (name, text) in [(RESULTS, to_json(results)?.as_str()), (REPORT, report)] {
            let path = self.0.join(name);
            fs::write(self.draft(), text)
                .and_then(|()| fs::rename(self.draft(), &path))
                .inspect_err(|_| _ = fs::remove_file(self.draft()))
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(())
    }

    fn draft(&self) -> PathBuf {
        self.0.join(format!(".draft-{}", std::process::id()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_version_1_file_opens_whole() {
        let text = include_str!("../tests/fixtures/results-v1.json");
        let reread = serde_json::to_value(parse_results(text).unwrap()).unwrap();
        assert_eq!(reread, serde_json::from_str::<Value>(text).unwrap());
    }

    #[test]
    fn the_fixed_keys_are_enough() {
        let text = r#"{ "schema": 1, "machine": {}, "settings": {}, "later": 1, "experiments": [
            { "id": "a", "title": "", "claims": [
                { "text": "", "ratio": 2, "published_ratio": null, "verdict": "holds" } ],
              "rows": [ { "id": "b", "label": "", "count": 5, "unit": "ms", "best": 1.5,
                "median": 2, "published": null, "checksum": "" } ] } ] }"#;
        assert_eq!(parse_results(text).unwrap().experiments[0].rows[0].best, 1.5);
    }
}
