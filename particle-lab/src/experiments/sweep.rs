use super::hot_cold::{FAT, hot_columns, hot_columns_fast, hot_group, whole_structs};
use super::prelude::*;

pub(super) const EXPERIMENT: Experiment = Experiment {
    id: "sweep",
    title: "When layout pays",
    about: "Fall runs on more and more particles, each with the unused history from hot-cold. \
        Every layout holds the same bytes, but structs pull all of them through the cache, \
        and the others only the fields near those that Fall uses. So structs outgrow each \
        cache first. The gap between two scalar lines is what the layout gives; the gap to \
        for_each_mut is what vector instructions add.",
    sources: &[HORTON, COMMON_ADVICE],
    chart: Chart::Sweep,
    counts: &[
        1 << 8,
        1 << 9,
        1 << 10,
        1 << 11,
        1 << 12,
        1 << 13,
        1 << 14,
        1 << 15,
        1 << 16,
        1 << 17,
        1 << 18,
        1 << 19,
        1 << 20,
        1 << 21,
        1 << 22,
    ],
    quick_count: 1 << 17,
    variants,
    annotate,
    claims: &[
        Claim::equals(
            "hot-cold",
            "structs",
            "With {count} particles, Fall is as fast with unused fields split off as on whole \
            structs",
        )
        .at(FEW),
        Claim::beats(
            "columns-fast",
            "structs",
            "With {count} particles, Fall is faster on vectorised columns than on whole \
            structs",
        )
        .at(FEW),
        Claim::beats(
            "hot-cold",
            "structs",
            "With {count} particles, Fall is faster with unused fields split off than on \
            whole structs",
        ),
        Claim::beats(
            "columns-fast",
            "structs",
            "With {count} particles, Fall is faster on vectorised columns than on whole \
            structs",
        ),
    ],
    ..Experiment::USUAL
};

/// 288 KiB, which the second-level cache of most processors holds.
const FEW: usize = 1 << 12;

fn variants(harness: &mut Harness) {
    harness.section("Fall, for each particle");
    harness.add("structs", "Whole structs", FAT, whole_structs);
    harness.add("hot-cold", "One hot group, the rest cold", FAT, hot_group);
    harness.add("columns", "Columns, iter_mut", FAT, hot_columns);
    harness.add("columns-fast", "Columns, for_each_mut", FAT, hot_columns_fast);
}

fn annotate(variants: &mut [Variant]) {
    for variant in variants {
        variant.convert("ns", |ms, count| ms * 1e6 / count);
        variant.note(DATA_BYTES, (variant.count * FAT) as f64);
        // The report draws those of `hot-cold`.
        variant.cache_lines = None;
    }
}
