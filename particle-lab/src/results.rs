//! `results.json`. It is a stored format: a key may be added, with a default. Any other change
//! needs a new `SCHEMA`, and a step in `upgrade.rs`.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use soa_timing::Effect;

pub(crate) const SCHEMA: u64 = 2;
/// The one unit in which a higher figure is better.
pub(crate) const RATE_UNIT: &str = "particles a frame";

#[derive(Serialize, Deserialize)]
pub(crate) struct Results {
    pub(crate) schema: u64,
    /// In RFC 3339, in UTC.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) started: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) seconds: Option<f64>,
    /// Whether every chosen experiment ran, and none failed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) complete: Option<bool>,
    /// The chosen experiments that have not run.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) pending: Vec<String>,
    /// What a reader should know about how the figures were measured.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) notes: Vec<String>,
    pub(crate) machine: Machine,
    pub(crate) settings: Settings,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) baseline: Option<BaselineNote>,
    pub(crate) experiments: Vec<Outcome>,
}

impl Results {
    pub(crate) fn experiment(&self, id: &str) -> Option<&Outcome> {
        self.experiments.iter().find(|outcome| outcome.id == id)
    }

    pub(crate) fn variants(&self) -> impl Iterator<Item = &Variant> {
        self.experiments.iter().flat_map(|outcome| &outcome.variants)
    }

    pub(crate) fn claims(&self) -> impl Iterator<Item = &Judgement> {
        self.experiments.iter().flat_map(|outcome| &outcome.claims)
    }

    pub(crate) fn record(&mut self, outcome: Outcome, elapsed: Duration) {
        self.pending.retain(|id| *id != outcome.id);
        self.experiments.push(outcome);
        self.seconds = Some(elapsed.as_secs_f64());
        let none_failed = self.experiments.iter().all(|outcome| outcome.failure.is_none());
        self.complete = Some(self.pending.is_empty() && none_failed);
    }
}

/// Which run the `baseline` figures are from.
#[derive(Serialize, Deserialize)]
pub(crate) struct BaselineNote {
    pub(crate) path: String,
    pub(crate) started: Option<String>,
    /// Why the two runs may not be comparable.
    pub(crate) warnings: Vec<String>,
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
    #[serde(rename = "rows")]
    pub(crate) variants: Vec<Variant>,
    pub(crate) claims: Vec<Judgement>,
    #[serde(default)]
    pub(crate) skipped: Vec<Skipped>,
    /// Why the experiment did not reach its end.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) failure: Option<String>,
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
    /// The figure of the try at the 75th percentile. The spread runs from `best` to here.
    pub(crate) quartile: f64,
    /// The variants of one section do the same work, and share a chart.
    #[serde(default)]
    pub(crate) section: String,
    /// Further figures, by what they measure.
    #[serde(default)]
    pub(crate) extras: BTreeMap<String, f64>,
    /// `best`, in the run given as the baseline.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) baseline: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) baseline_median: Option<f64>,
    /// The figure of each turn, in order. A variant that is counted has none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) tries: Vec<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) cache_lines: Option<CacheLines>,
}

impl Variant {
    pub(crate) fn is_rate(&self) -> bool {
        self.unit == RATE_UNIT
    }

    /// The ends of the spread, the lower first.
    pub(crate) fn range(&self) -> [f64; 2] {
        [self.best.min(self.quartile), self.best.max(self.quartile)]
    }

    /// The width of the spread, as a share of `best`.
    pub(crate) fn spread(&self) -> f64 {
        let [low, high] = self.range();
        (high - low) / self.best
    }

    /// The tries, in a form in which lower is better.
    pub(crate) fn costs(&self) -> Vec<f64> {
        self.tries.iter().map(|&it| if self.is_rate() { 1.0 / it } else { it }).collect()
    }

    /// How many times better `figure` is than `other`, in this variant's unit.
    pub(crate) fn speed_up(&self, figure: f64, other: f64) -> f64 {
        if self.is_rate() { figure / other } else { other / figure }
    }

    /// Changes the unit. `convert` gets each figure and the count.
    pub(crate) fn convert(&mut self, unit: &str, convert: fn(f64, f64) -> f64) {
        let summary = [&mut self.best, &mut self.median, &mut self.quartile];
        for figure in summary.into_iter().chain(&mut self.tries) {
            *figure = convert(*figure, self.count as f64);
        }
        self.unit = unit.into();
    }

    pub(crate) fn note(&mut self, name: &str, value: f64) {
        self.extras.insert(name.into(), value);
    }
}

/// Where the bytes that a loop uses lie.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct CacheLines {
    /// How many items `lines` covers.
    pub(crate) items: usize,
    /// A character for each byte of each line: `#` if the loop uses it, and `.` if not.
    pub(crate) lines: Vec<String>,
    /// For each item.
    pub(crate) used_bytes: f64,
    /// For each item, in whole lines, over a longer stretch than `lines`.
    pub(crate) fetched_bytes: f64,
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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) claimed: Option<Claimed>,
    /// The 95% confidence interval of the ratio.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) interval: Option<[f64; 2]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) turns: Option<usize>,
}

/// What a claim says of the variant that it names first.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Claimed {
    Faster,
    Equal,
}

impl Claimed {
    pub(crate) fn verdict(self, found: Effect) -> Verdict {
        match (self, found) {
            (_, Effect::Unknown) => Verdict::Unclear,
            (Self::Faster, Effect::More) | (Self::Equal, Effect::None) => Verdict::Holds,
            (Self::Faster, Effect::Less) => Verdict::Reversed,
            (Self::Faster, Effect::None) => Verdict::NoDifference,
            (Self::Equal, Effect::More | Effect::Less) => Verdict::NotEqual,
        }
    }
}

/// What became of a claim.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Verdict {
    Holds,
    /// A difference was claimed, and the two are equal.
    NoDifference,
    Reversed,
    /// Equality was claimed, and the two differ.
    NotEqual,
    Unclear,
}

impl Verdict {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Holds => "holds",
            Self::NoDifference => "no difference",
            Self::Reversed => "reversed",
            Self::NotEqual => "not equal",
            Self::Unclear => "unclear",
        }
    }
}
