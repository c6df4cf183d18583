//! What an experiment consists of.

use crate::claim::Claim;
use crate::harness::Harness;
use crate::results::Variant;

pub(crate) const MILLION: usize = 1_000_000;
pub(crate) const FRAME_MS: f64 = 1000.0 / 60.0;
/// The extra figure that `Chart::Ladder` and `Chart::Sweep` have on their horizontal axis.
pub(crate) const DATA_BYTES: &str = "bytes";

pub(crate) struct Experiment {
    pub(crate) id: &'static str,
    pub(crate) title: &'static str,
    /// What is compared and why, for the report.
    pub(crate) about: &'static str,
    pub(crate) sources: &'static [Source],
    pub(crate) chart: Chart,
    /// How many items it runs on, from the fewest up.
    pub(crate) counts: &'static [usize],
    /// The largest count under `--quick`.
    pub(crate) quick_count: usize,
    /// How often each variant is timed, before any further turns for open claims.
    pub(crate) turns: usize,
    /// Adds the variants for one count.
    pub(crate) variants: fn(&mut Harness),
    /// Adds to the measured variants of one count what follows from their figures.
    pub(crate) annotate: fn(&mut [Variant]),
    /// A variant's id, and its published figure at each of `counts`. Zero stands for none.
    pub(crate) published: &'static [(&'static str, &'static [f64])],
    pub(crate) claims: &'static [Claim],
}

impl Experiment {
    /// What most experiments have.
    pub(crate) const USUAL: Self = Self {
        id: "",
        title: "",
        about: "",
        sources: &[],
        chart: Chart::Bars,
        counts: &[MILLION],
        quick_count: 100_000,
        turns: 15,
        variants: |_| {},
        annotate: |_| {},
        published: &[],
        claims: &[],
    };

    pub(crate) fn published(&self, id: &str, count: usize) -> Option<f64> {
        let column = self.counts.iter().position(|&known| known == count)?;
        let (_, figures) = self.published.iter().find(|(known, _)| *known == id)?;
        Some(figures[column]).filter(|&figure| figure != 0.0)
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Chart {
    /// A bar for each variant, with its spread.
    Bars,
    /// The time for each item, over the count.
    Lines,
    /// One line through all variants: the time over the bytes of data, with the caches marked.
    Ladder,
    /// As `Ladder`, with a line for each variant through its counts.
    Sweep,
}

/// A credit: who published the experiment, and how they measured.
pub(crate) type Source = &'static str;

pub(crate) const HORTON: Source = "John Horton, Learning C++ by Building Games, 2nd edition, \
    chapter 29, \"The Data Locality Pattern\" (Core i7-12700F, MSVC, best of 15)";
pub(crate) const HOLLOW: Source = "Alex Hollow, \"Investigating struct layout performance\" \
    (Ryzen 3700X, MSVC, median of 1,000)";
pub(crate) const SAKET: Source =
    "Soren Saket, \"Data Oriented Design: Journey to 1.000.000 Particles\" (C#, Ryzen 2700X)";
pub(crate) const KOROSTIN: Source =
    "Alexander Korostin, \"When Fast Code Runs Slow in Game Engines\" (no figures)";
pub(crate) const COMMON_ADVICE: Source = "Common data-oriented advice (no figures)";
