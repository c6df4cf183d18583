//! `--deny`: which loops have to be vectorised.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::judge::{Report, Verdict};

/// The files and folders to guard. With none, every loop is guarded.
pub(crate) struct Denial(Vec<PathBuf>);

impl Denial {
    pub(crate) fn new(paths: &[PathBuf]) -> Result<Self> {
        let resolve = |path: &PathBuf| {
            path.canonicalize().with_context(|| format!("`--deny` cannot find {}", path.display()))
        };
        paths.iter().map(resolve).collect::<Result<_>>().map(Self)
    }

    /// The guarded fast loops with any verdict but `vectorised`.
    pub(crate) fn failures<'r>(
        &self,
        reports: &[&'r Report],
        root: &Path,
    ) -> Result<Vec<&'r Report>> {
        let is_in = |report: &Report, path: &Path| {
            root.join(&report.site.place.file).canonicalize().is_ok_and(|it| it.starts_with(path))
        };
        for path in &self.0 {
            // Or the guard would pass for ever, once its loop had moved to another file.
            ensure!(
                reports.iter().any(|report| is_in(report, path)),
                "`--deny` was given {}, where this build calls no fast loop",
                path.display()
            );
        }
        let is_guarded =
            |it: &Report| self.0.is_empty() || self.0.iter().any(|path| is_in(it, path));
        Ok(reports
            .iter()
            .copied()
            .filter(|it| it.judgement.verdict != Verdict::Vectorised && is_guarded(it))
            .collect())
    }
}
