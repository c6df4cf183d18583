//! The times that were measured, and their statistics.

use serde::{Deserialize, Serialize};
use soa_benches::{Case, Side};

/// How fast one variant ran.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Time {
    pub(crate) variant: String,
    pub(crate) side: Side,
    /// `None` if the kernel does not affect it.
    pub(crate) kernel: Option<String>,
    pub(crate) ns_per_row: f64,
}

/// One case's times over all runs.
pub(crate) struct Measured<'a> {
    pub(crate) case: &'a Case,
    /// Each run lists the variants in the same order.
    runs: Vec<Vec<Time>>,
    /// Each variant's median over the runs.
    pub(crate) times: Vec<Time>,
}

impl<'a> Measured<'a> {
    pub(crate) fn new(case: &'a Case) -> Self {
        Self { case, runs: Vec::new(), times: Vec::new() }
    }

    pub(crate) fn add_run(&mut self, run: Vec<Time>) {
        self.times.clone_from(&run);
        self.runs.push(run);
        for (index, time) in self.times.iter_mut().enumerate() {
            time.ns_per_row = median(self.runs.iter().map(|run| run[index].ns_per_row));
        }
    }

    pub(crate) fn on(&self, side: Side) -> impl Iterator<Item = &Time> {
        self.times.iter().filter(move |time| time.side == side)
    }

    /// The fastest of the variants that `wanted` accepts and that ran in the same kernel as `ours`.
    pub(crate) fn fastest(&self, ours: &Time, wanted: impl Fn(&Time) -> bool) -> Option<&Time> {
        let comparable = |time: &&Time| time.kernel.is_none() || time.kernel == ours.kernel;
        let candidates = self.times.iter().filter(comparable).filter(|time| wanted(time));
        candidates.min_by(|a, b| a.ns_per_row.total_cmp(&b.ns_per_row))
    }

    /// For each variant, the gap between its fastest and slowest run, as a share of its median.
    pub(crate) fn spreads(&self) -> impl Iterator<Item = f64> {
        self.times.iter().enumerate().map(|(index, time)| {
            let [low, high] = range(self.runs.iter().map(|run| run[index].ns_per_row));
            (high - low) / time.ns_per_row
        })
    }
}

/// Panics if there are no values.
pub(crate) fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut sorted = Vec::from_iter(values);
    sorted.sort_by(f64::total_cmp);
    sorted[(sorted.len() - 1) / 2].midpoint(sorted[sorted.len() / 2])
}

pub(crate) fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}

/// The least and the greatest value.
pub(crate) fn range(values: impl Iterator<Item = f64>) -> [f64; 2] {
    values.fold([f64::MAX, f64::MIN], |[low, high], value| [low.min(value), high.max(value)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn statistics_of_a_few_values() {
        assert_eq!(median([9.0, 1.0, 2.0].into_iter()), 2.0);
        assert_eq!(median([9.0, 1.0, 2.0, 4.0].into_iter()), 3.0);
        assert!((geometric_mean(&[0.5, 8.0]) - 2.0).abs() < 1e-12);
        assert_eq!(range([2.0, 9.0, 1.0].into_iter()), [1.0, 9.0]);
    }
}
