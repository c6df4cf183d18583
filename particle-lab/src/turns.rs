//! Times variants in turns, one try of each in a turn, and checks that they agree.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::claim::Claim;
use crate::harness::Harness;
use crate::judge::{next_judgement, quantile};
use crate::results::{Effect, Skipped, Variant};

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
    let everyone = Vec::from_iter(0..harness.variants.len());
    for turn in 0..schedule.turns {
        take_turn(&mut harness, &everyone, turn + 1 == schedule.turns);
    }
    compare_checksums(&harness)?;

    let started = Instant::now();
    settle(&mut harness, everyone, schedule, claims);
    let overtime_used = started.elapsed();

    let Harness { mut variants, entries, skipped, .. } = harness;
    variants.iter_mut().for_each(summarise);
    // The process ends next, and freeing millions of scattered boxes would take seconds.
    std::mem::forget(entries);
    Ok(Measured { variants, skipped, overtime_used })
}

/// Takes more turns while a claim is open. A variant that has left never rejoins, so the `n`th
/// tries of any two variants are always from the same turn.
fn settle(harness: &mut Harness, mut active: Vec<usize>, schedule: Schedule, claims: &[&Claim]) {
    let (started, mut turns) = (Instant::now(), schedule.turns);
    while let Some(until) = next_judgement(turns) {
        let is_open = |claim: &&&Claim| {
            claim.judge(&harness.variants).is_some_and(|it| it.effect == Some(Effect::Unknown))
        };
        let open = Vec::from_iter(claims.iter().filter(is_open));
        active.retain(|&index| open.iter().any(|it| it.compares(&harness.variants[index].id)));
        for _ in turns..until {
            if active.is_empty() || started.elapsed() >= schedule.overtime {
                return;
            }
            take_turn(harness, &active, false);
        }
        turns = until;
    }
}

/// The order is always the same, so every variant has waited as long since its last try. If it
/// varied, one would sometimes find its data still in the cache, and the ratios would scatter.
fn take_turn(harness: &mut Harness, active: &[usize], with_checksums: bool) {
    for &index in active {
        let Some(workload) = &mut harness.entries[index].workload else { continue };
        let variant = &mut harness.variants[index];
        // A pass too short for the clock still must not count as zero.
        let time = workload.time(harness.passes).max(Duration::from_nanos(1));
        variant.tries.push(time.as_secs_f64() * 1e3 / harness.passes as f64);
        // At once, because variants may share their data.
        if with_checksums {
            variant.checksum = format!("{:016x}", workload.checksum());
        }
    }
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

fn summarise(variant: &mut Variant) {
    if !variant.tries.is_empty() {
        let mut sorted = variant.tries.clone();
        sorted.sort_by(f64::total_cmp);
        [variant.best, variant.median, variant.quartile] =
            [0.0, 0.5, 0.75].map(|share| quantile(&sorted, share));
    }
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
