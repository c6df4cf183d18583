//! `results.json`. It is a stored format: keys may be added, with a default, but never changed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub(crate) const SCHEMA: u64 = 1;

#[derive(Serialize, Deserialize)]
pub(crate) struct Results {
    pub(crate) schema: u64,
    pub(crate) machine: Machine,
    pub(crate) settings: Settings,
    pub(crate) experiments: Vec<Outcome>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Machine {
    pub(crate) processor: String,
    pub(crate) cores: usize,
    pub(crate) memory_bytes: u64,
    pub(crate) caches: Vec<Cache>,
    pub(crate) vector_instructions: Vec<String>,
    pub(crate) system: String,
    pub(crate) compiler: String,
    pub(crate) profile: String,
    pub(crate) debug_build: bool,
}

/// A data cache, as one core sees it.
#[derive(Serialize, Deserialize)]
pub(crate) struct Cache {
    pub(crate) level: u8,
    pub(crate) bytes: usize,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    pub(crate) quick: bool,
    pub(crate) count: Option<usize>,
    pub(crate) tries: Option<usize>,
    pub(crate) seed: u64,
    /// The name of the mesh's file.
    pub(crate) mesh: Option<String>,
    pub(crate) cache_size: usize,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Outcome {
    pub(crate) id: String,
    pub(crate) title: String,
    pub(crate) rows: Vec<Variant>,
    pub(crate) claims: Vec<Judgement>,
    #[serde(default)]
    pub(crate) skipped: Vec<Skipped>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Variant {
    pub(crate) id: String,
    pub(crate) label: String,
    pub(crate) count: usize,
    pub(crate) unit: String,
    pub(crate) best: f64,
    pub(crate) median: f64,
    pub(crate) published: Option<f64>,
    pub(crate) checksum: String,
    /// The figure that three tries in four matched or beat. The spread runs from `best` to here.
    #[serde(default)]
    pub(crate) quartile: f64,
    /// The rows of one section do one job, and share a chart.
    #[serde(default)]
    pub(crate) section: String,
    /// Further figures, by what they measure.
    #[serde(default)]
    pub(crate) extras: BTreeMap<String, f64>,
    /// `best`, in the run given as the baseline.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) baseline: Option<f64>,
}

impl Variant {
    /// The ends of the spread, the lower first.
    pub(crate) fn range(&self) -> [f64; 2] {
        [self.best.min(self.quartile), self.best.max(self.quartile)]
    }

    /// The spread, as a share of `best`.
    pub(crate) fn spread(&self) -> f64 {
        (self.quartile / self.best - 1.0).abs()
    }

    /// Changes the unit. `convert` gets each figure and the count.
    pub(crate) fn convert(&mut self, unit: &str, convert: fn(f64, f64) -> f64) {
        for figure in [&mut self.best, &mut self.median, &mut self.quartile] {
            *figure = convert(*figure, self.count as f64);
        }
        self.unit = unit.into();
    }

    pub(crate) fn note(&mut self, name: &str, value: f64) {
        self.extras.insert(name.into(), value);
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Skipped {
    pub(crate) id: String,
    pub(crate) count: usize,
    pub(crate) reason: String,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Judgement {
    pub(crate) text: String,
    pub(crate) ratio: f64,
    pub(crate) published_ratio: Option<f64>,
    pub(crate) verdict: Verdict,
    /// Which figure over which the ratio is.
    #[serde(default)]
    pub(crate) compares: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Verdict {
    Holds,
    Reversed,
    Unclear,
}

impl Verdict {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Holds => "holds",
            Self::Reversed => "reversed",
            Self::Unclear => "unclear",
        }
    }
}

impl Results {
    /// The row that measured the same thing as `row` of the experiment `id`.
    pub(crate) fn counterpart(&self, id: &str, row: &Variant) -> Option<&Variant> {
        let outcome = self.experiments.iter().find(|outcome| outcome.id == id)?;
        outcome
            .rows
            .iter()
            .find(|it| (&it.id, it.count, &it.unit) == (&row.id, row.count, &row.unit))
    }
}
