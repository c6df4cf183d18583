//! Checks cases, and then has all their variants take turns.

use std::time::Duration;

use anyhow::{Result, anyhow};
use soa_benches::{Case, Group, Variant};
use soa_core::Kernel;
use soa_timing::Turns;

use super::Contestant;
use crate::kernels;
use crate::results::Time;

const FEWEST_TURNS: usize = 7;
const TIME_PER_CASE: Duration = Duration::from_secs(2);
const TIME_PER_SHORT_LOOP: Duration = Duration::from_millis(400);

pub(super) fn measure(cases: &[&Case], kernels: &[Kernel], quick: bool) -> Result<Vec<Vec<Time>>> {
    let variants = cases.iter().map(|case| checked_variants(case, kernels));
    let variants = variants.collect::<Result<Vec<_>>>()?;
    let by_case = Vec::from_iter(cases.iter().zip(&variants).map(|(case, variants)| {
        let in_each = |it| contestants(it, case.rows, kernels);
        Vec::from_iter(variants.iter().flat_map(in_each))
    }));

    let everyone = Vec::from_iter(by_case.iter().flatten());
    let usual: Duration = cases.iter().map(|case| time_for(case.group)).sum();
    let mut turns = Turns::new(everyone.len());
    turns.take(FEWEST_TURNS, if quick { usual / 10 } else { usual }, |number| {
        everyone[number].prepare().time(everyone[number].rows).as_secs_f64()
    });

    let mut times = everyone.iter().enumerate().map(|(number, it)| it.time(turns.tries(number)));
    Ok(by_case.iter().map(|case| times.by_ref().take(case.len()).collect()).collect())
}

fn checked_variants(case: &Case, kernels: &[Kernel]) -> Result<Vec<Variant>> {
    let variants = (case.variants)(case.rows);
    for &kernel in kernels {
        kernel.force();
        case.check(&variants).map_err(|it| anyhow!("{it} ({})", kernels::name(kernel)))?;
    }
    Ok(variants)
}

fn contestants<'a>(
    variant: &'a Variant,
    rows: usize,
    kernels: &[Kernel],
) -> Vec<Contestant<'a, &'a Variant>> {
    Contestant::in_each(kernels, &variant.name, variant.side, rows, variant)
}

fn time_for(group: Group) -> Duration {
    let is_short = matches!(group, Group::Chains | Group::Everyday);
    if is_short { TIME_PER_SHORT_LOOP } else { TIME_PER_CASE }
}
