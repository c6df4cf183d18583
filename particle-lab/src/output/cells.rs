//! The text that the terminal and the report both show.

use std::collections::BTreeSet;

use crate::figures::{bytes, grouped, rounded, short, times};
use crate::results::{Claimed, Judgement, Machine, Outcome, Results, Settings, Variant, Verdict};

pub(crate) struct Column {
    pub(crate) heading: String,
    pub(crate) cells: Vec<String>,
}

/// The variants that share a key, in the order in which the keys first come.
pub(crate) fn group_by<'a, K: PartialEq>(
    variants: impl IntoIterator<Item = &'a Variant>,
    key: impl Fn(&'a Variant) -> K,
) -> Vec<Vec<&'a Variant>> {
    let mut groups: Vec<Vec<&Variant>> = Vec::new();
    for variant in variants {
        match groups.iter_mut().find(|group| key(group[0]) == key(variant)) {
            Some(group) => group.push(variant),
            None => groups.push(vec![variant]),
        }
    }
    groups
}

/// The variants that share a table.
pub(crate) fn sections(outcome: &Outcome) -> Vec<Vec<&Variant>> {
    group_by(&outcome.variants, |variant| (&variant.section, &variant.unit))
}

fn has_one_count(variants: &[&Variant]) -> bool {
    variants.iter().all(|variant| variant.count == variants[0].count)
}

/// What the variants of one section have in common.
pub(crate) fn caption(variants: &[&Variant]) -> String {
    let Variant { section, count, unit, .. } = variants[0];
    let count = if has_one_count(variants) {
        format!("count {}, ", grouped(*count))
    } else {
        String::new()
    };
    let better = if variants[0].is_rate() { "higher" } else { "lower" };
    format!("{section} ({count}in {unit}; {better} is better)")
}

/// The columns that have anything to show for one section. The first names the variant.
pub(crate) fn columns(variants: &[&Variant]) -> Vec<Column> {
    let column = |heading: &str, cell: &dyn Fn(&Variant) -> Option<String>| Column {
        heading: heading.into(),
        cells: variants.iter().map(|variant| cell(variant).unwrap_or_default()).collect(),
    };
    let mut columns = vec![
        column("Variant", &|it| Some(it.id.clone())),
        column("Count", &|it| (!has_one_count(variants)).then(|| grouped(it.count))),
        column("Best", &|it| Some(rounded(it.best))),
        column("Median", &|it| Some(rounded(it.median))),
        column("Spread", &|it| (it.spread() > 0.0).then(|| format!("{:.0}%", it.spread() * 100.0))),
        column("Published", &|it| it.published.map(rounded)),
        column("Baseline", &|it| it.baseline.map(rounded)),
        column("Speed-up", &|it| {
            it.baseline.filter(|&then| then > 0.0).map(|then| times(it.speed_up(it.best, then)))
        }),
    ];
    for name in BTreeSet::from_iter(variants.iter().flat_map(|variant| variant.extras.keys())) {
        columns.push(column(name, &|it| it.extras.get(name).copied().map(short)));
    }
    columns.retain(|column| column.cells.iter().any(|cell| !cell.is_empty()));
    columns
}

pub(crate) fn tally(results: &Results) -> String {
    use Verdict::{Holds, NoDifference, NotEqual, Reversed, Unclear};
    let part = |verdict: Verdict| {
        let count = results.claims().filter(|claim| claim.verdict == verdict).count();
        (count > 0).then(|| format!("{} {count}", verdict.name()))
    };
    let parts = [Holds, NoDifference, Reversed, NotEqual, Unclear].into_iter().filter_map(part);
    match Vec::from_iter(parts).join(", ").as_str() {
        "" => "No claim was judged.".into(),
        parts => format!("Verdicts: {parts}."),
    }
}

/// What stands behind a claim's ratio, such as `1.88 to 2.10 in 15 turns; published 2.22×`.
pub(crate) fn evidence(claim: &Judgement) -> String {
    let bare = |ratio: f64| times(ratio).replace('×', "");
    let mut parts = Vec::new();
    if claim.claimed == Some(Claimed::Equal) && claim.verdict == Verdict::Holds {
        parts.push("no difference".into());
    }
    parts.extend(match (claim.interval, claim.turns) {
        (Some([low, high]), Some(turns)) => {
            Some(format!("{} to {} in {turns} turns", bare(low), bare(high)))
        }
        (Some(_), None) => Some("exact".into()),
        (None, Some(_)) => Some("too few tries".into()),
        (None, None) => None,
    });
    parts.extend(claim.published_ratio.map(|ratio| format!("published {}", times(ratio))));
    parts.join("; ")
}

pub(crate) fn failure(outcome: &Outcome) -> Option<String> {
    outcome
        .failure
        .as_ref()
        .map(|cause| format!("The experiment `{}` failed: {cause}.", outcome.id))
}

/// What is missing from an experiment, and why.
pub(crate) fn omissions(outcome: &Outcome) -> Vec<String> {
    let skipped = outcome.skipped.iter();
    let skipped =
        skipped.map(|it| format!("Skipped {} at {}: {}.", it.id, grouped(it.count), it.reason));
    skipped.chain(failure(outcome)).collect()
}

pub(crate) fn incompleteness(results: &Results) -> Option<String> {
    let failed = results.experiments.iter().filter(|outcome| outcome.failure.is_some());
    let failed = Vec::from_iter(failed.map(|outcome| outcome.id.clone()));
    let list = |heading: &str, ids: &[String]| match ids {
        [] => String::new(),
        _ => format!(" {heading}: {}.", ids.join(", ")),
    };
    let (failed, pending) = (list("Failed", &failed), list("Not run", &results.pending));
    (results.complete == Some(false)).then(|| format!("This run is incomplete.{failed}{pending}"))
}

/// Reasons not to trust the figures.
pub(crate) fn cautions(results: &Results) -> Vec<String> {
    let debug = "This is a debug build, so its figures mean little. Add `--release`.";
    let debug = results.machine.debug_build.then(|| debug.into());
    let of_baseline = results.baseline.iter().flat_map(|it| &it.warnings);
    debug.into_iter().chain(results.notes.iter().chain(of_baseline).cloned()).collect()
}

/// Where, when and how a run was made.
pub(crate) fn circumstances(results: &Results) -> Vec<(&'static str, String)> {
    let Results { machine, settings, started, baseline, .. } = results;
    let date = |it: &String| it.replace('T', " ").replace('Z', " UTC");
    let baseline = baseline.as_ref().map(|it| match &it.started {
        Some(started) => format!("{}, from {}", it.path, date(started)),
        None => it.path.clone(),
    });
    vec![
        ("Date", started.as_ref().map_or("not recorded".into(), date)),
        ("Machine", hardware(machine)),
        ("Memory", bytes(machine.memory_bytes)),
        ("Build", build(machine)),
        ("Options", options(settings)),
        ("Baseline", baseline.unwrap_or("none".into())),
    ]
}

pub(crate) fn hardware(machine: &Machine) -> String {
    let mut parts = vec![machine.processor.clone(), format!("{} threads", machine.cores)];
    parts.extend(
        machine.caches.iter().map(|it| format!("L{} {}", it.level, bytes(it.bytes as u64))),
    );
    parts.extend(machine.vector_instructions.iter().cloned());
    parts.push(machine.system.clone());
    parts.join(", ")
}

pub(crate) fn build(machine: &Machine) -> String {
    format!("{}, {}", machine.compiler, machine.profile)
}

/// As they would be typed.
pub(crate) fn options(
    Settings { quick, count, tries, seed, mesh, cache_size }: &Settings,
) -> String {
    let given = [
        quick.then(|| "--quick".into()),
        count.map(|count| format!("--count {}", grouped(count))),
        tries.map(|tries| format!("--tries {tries}")),
        mesh.as_ref().map(|mesh| format!("--mesh {mesh}")),
        Some(format!("--seed {seed} --cache-size {cache_size}")),
    ];
    Vec::from_iter(given.into_iter().flatten()).join(" ")
}
