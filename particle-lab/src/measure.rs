//! Times an experiment's variants, and checks that they agree.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use soa_timing::Turns;
use soa_timing::statistics::quantile;

use crate::claim::Claim;
use crate::harness::Harness;
use crate::results::{Skipped, Variant};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Schedule {
    /// The turns that every variant takes.
    pub(crate) turns: usize,
    /// How long the variants of open claims may go on after those.
    pub(crate) overtime: Duration,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Measured {
    pub(crate) variants: Vec<Variant>,
    pub(crate) skipped: Vec<Skipped>,
    pub(crate) overtime_used: Duration,
}

/// It is an error if variants that should agree do not.
pub(crate) fn measure(
    mut harness: Harness,
    schedule: Schedule,
    claims: &[&Claim],
) -> Result<Measured> {
    let mut turns = Turns::new(harness.variants.len());
    turns.take(schedule.turns - 1, Duration::ZERO, |index| harness.time(index));
    turns.take(1, Duration::ZERO, |index| {
        let seconds = harness.time(index);
        // At once, because variants may share their data.
        harness.record_checksum(index);
        seconds
    });
    compare_checksums(&harness)?;

    let started = Instant::now();
    let is_timed = |&[subject, _]: &[usize; 2]| harness.entries[subject].workload.is_some();
    let pairs = claims.iter().filter_map(|claim| claim.pair(&harness.variants)).filter(is_timed);
    turns.settle(&Vec::from_iter(pairs), schedule.overtime, |index| harness.time(index));
    let overtime_used = started.elapsed();

    let Harness { mut variants, entries, skipped, .. } = harness;
    for (index, variant) in variants.iter_mut().enumerate() {
        if entries[index].workload.is_some() {
            record_tries(variant, turns.tries(index));
        }
    }
    // The process ends next, and freeing millions of scattered boxes would take seconds.
    std::mem::forget(entries);
    Ok(Measured { variants, skipped, overtime_used })
}

fn compare_checksums(harness: &Harness) -> Result<()> {
    for (entries, variants) in harness.entries.windows(2).zip(harness.variants.windows(2)) {
        let (a, b) = (&variants[0], &variants[1]);
        ensure!(
            entries[0].checksum_group != entries[1].checksum_group || a.checksum == b.checksum,
            "the checksums of `{}` and `{}` disagree",
            a.id,
            b.id
        );
    }
    Ok(())
}

fn record_tries(variant: &mut Variant, seconds: &[f64]) {
    variant.tries = seconds.iter().map(|it| it * 1e3).collect();
    [variant.best, variant.median, variant.quartile] =
        [0.0, 0.5, 0.75].map(|share| quantile(&variant.tries, share));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::Settings;
    use crate::workload::Workload;

    fn counters(steps: &[(&str, u64)]) -> Harness {
        let mut harness = Harness::new(10, Settings::default(), None, u64::MAX);
        for &(id, step) in steps {
            let workload = Workload::new(0, move |total| *total += step, |total| *total);
            harness.add_built(id, "", workload.restored_from_clone());
        }
        harness
    }

    #[test]
    fn variants_that_disagree_are_an_error() {
        let schedule = Schedule { turns: 2, overtime: Duration::ZERO };
        let error = measure(counters(&[("right", 1), ("wrong", 2)]), schedule, &[]).err().unwrap();
        assert_eq!(error.to_string(), "the checksums of `right` and `wrong` disagree");
    }

    #[test]
    fn only_the_variants_of_an_open_claim_take_more_turns() {
        let tries = |overtime| {
            let harness = counters(&[("a", 1), ("bystander", 1), ("b", 1)]);
            let claims = [&Claim::beats("a", "b", "")];
            let measured = measure(harness, Schedule { turns: 2, overtime }, &claims).unwrap();
            Vec::from_iter(measured.variants.iter().map(|it| it.tries.len()))
        };
        assert_eq!(tries(Duration::ZERO), [2, 2, 2]);
        let longer = tries(Duration::MAX);
        assert!(longer[0] >= 6 && longer[0] == longer[2] && longer[1] == 2, "{longer:?}");
    }
}
