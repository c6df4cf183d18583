//! An earlier run that this one is compared with.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::files;
use crate::output::cells;
use crate::results::{BaselineNote, Machine, Outcome, Results, Settings, Variant};

pub(crate) struct Baseline {
    path: PathBuf,
    results: Results,
}

impl Baseline {
    /// `path` is a results file, or a folder that holds one.
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let path = files::results_file(path);
        let results = files::read_results(&path).context("cannot use the baseline")?;
        Ok(Self { path, results })
    }

    /// Gives each variant the figures of the one that measured the same thing.
    pub(crate) fn annotate(&self, outcome: &mut Outcome) {
        let Some(earlier) = self.results.experiment(&outcome.id) else { return };
        for variant in &mut outcome.variants {
            let is_same = |it: &&Variant| {
                (&it.id, it.count, &it.unit) == (&variant.id, variant.count, &variant.unit)
            };
            let counterpart = earlier.variants.iter().find(is_same);
            variant.baseline = counterpart.map(|it| it.best);
            variant.baseline_median = counterpart.map(|it| it.median);
        }
    }

    pub(crate) fn describe(&self, machine: &Machine, settings: &Settings) -> BaselineNote {
        let earlier = &self.results;
        let aspects = [
            (
                "is from another machine",
                cells::hardware(&earlier.machine),
                cells::hardware(machine),
            ),
            ("is from another build", cells::build(&earlier.machine), cells::build(machine)),
            ("has other settings", cells::options(&earlier.settings), cells::options(settings)),
        ];
        let mut warnings = Vec::new();
        for (difference, then, now) in aspects {
            if then != now {
                warnings.push(format!("The baseline {difference}: {then}. This run: {now}."));
            }
        }
        if earlier.complete == Some(false) {
            warnings.push("The baseline is an incomplete run.".into());
        }
        warnings.extend(earlier.notes.iter().map(|note| format!("About the baseline: {note}")));
        BaselineNote {
            path: self.path.display().to_string(),
            started: earlier.started.clone(),
            warnings,
        }
    }
}
