//! The times that were measured, and the speed-ups that follow from them.

use serde::{Deserialize, Serialize};
use soa_benches::Side;
use soa_timing::Estimate;
use soa_timing::statistics::{median, range};

use crate::job::Job;

/// How fast one variant ran.
#[derive(Serialize, Deserialize)]
pub(crate) struct Time {
    pub(crate) variant: String,
    pub(crate) side: Side,
    /// `None` if the kernel does not affect it.
    pub(crate) kernel: Option<String>,
    /// For each run, the nanoseconds a row of each try.
    pub(crate) runs: Vec<Vec<f64>>,
}

impl Time {
    pub(crate) fn ns_per_row(&self) -> f64 {
        median(&self.medians())
    }

    /// The gap between the fastest and the slowest run, as a share of the median.
    pub(crate) fn spread(&self) -> f64 {
        let [low, high] = range(&self.medians());
        (high - low) / self.ns_per_row()
    }

    fn medians(&self) -> Vec<f64> {
        self.runs.iter().map(|tries| median(tries)).collect()
    }
}

/// How many times as fast as `other` a variant of the same job is.
#[derive(Clone, Copy)]
pub(crate) struct SpeedUp<'a> {
    pub(crate) of: &'a Time,
    pub(crate) over: &'a Time,
}

impl SpeedUp<'_> {
    pub(crate) fn estimate(self) -> Estimate {
        Self::mean(&[self])
    }

    /// The geometric mean. It is taken within each run, so its interval shows how runs differ.
    pub(crate) fn mean(all: &[Self]) -> Estimate {
        let in_run = |run: usize| {
            let each = |it: &Self| Estimate::of_turns(&it.over.runs[run], &it.of.runs[run]);
            Estimate::mean(&Vec::from_iter(all.iter().filter_map(each)))
        };
        Estimate::of_processes(&Vec::from_iter((0..all[0].of.runs.len()).map(in_run)))
    }
}

/// One job's times over all runs.
pub(crate) struct Measured<'a> {
    pub(crate) job: &'a Job,
    pub(crate) times: Vec<Time>,
}

impl Measured<'_> {
    /// Each run lists the variants in the same order.
    pub(crate) fn add_run(&mut self, run: Vec<Time>) {
        if self.times.is_empty() {
            self.times = run;
        } else {
            self.times.iter_mut().zip(run).for_each(|(time, more)| time.runs.extend(more.runs));
        }
    }

    pub(crate) fn on(&self, side: Side) -> impl Iterator<Item = &Time> {
        self.times.iter().filter(move |time| time.side == side)
    }

    /// The fastest of the variants that `wanted` accepts and that ran in the same kernel as `ours`.
    pub(crate) fn fastest(&self, ours: &Time, wanted: impl Fn(&Time) -> bool) -> Option<&Time> {
        let comparable = |time: &&Time| time.kernel.is_none() || time.kernel == ours.kernel;
        let candidates = self.times.iter().filter(comparable).filter(|time| wanted(time));
        candidates.min_by(|a, b| a.ns_per_row().total_cmp(&b.ns_per_row()))
    }
}
