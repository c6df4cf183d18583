use std::hint::black_box;

use rand::RngExt;

use super::prelude::*;
use crate::figures;

pub(super) const EXPERIMENT: Experiment = Experiment {
    id: "latency",
    title: "What a fetch costs",
    about: "Each step reads a 4-byte index that says where the next one is, around one shuffled \
        cycle. The processor can neither guess the address nor overlap two fetches, so a \
        step takes as long as the cache level that holds the data needs to answer. The time \
        rises wherever the data outgrows a cache, and sooner if other programs or virtual \
        machines share that cache. Each try times a tenth of the count of steps. The \
        chapter's figures for this experiment are the best of 3.",
    sources: &[HORTON],
    chart: Chart::Ladder,
    counts: &[10 * MILLION],
    quick_count: 300_000,
    turns: PARTS,
    variants,
    annotate,
    published: &[
        ("16kb", &[1.27]),
        ("64kb", &[1.81]),
        ("256kb", &[2.97]),
        ("1mb", &[4.21]),
        ("4mb", &[11.25]),
        ("16mb", &[19.84]),
        ("64mb", &[58.65]),
        ("256mb", &[77.76]),
    ],
    claims: &[
        Claim::beats(
            "16kb",
            "1mb",
            "A dependent fetch is faster from 16 KiB of data than from 1 MiB",
        ),
        Claim::beats(
            "4mb",
            "256mb",
            "A dependent fetch is faster from 4 MiB of data than from 256 MiB",
        ),
    ],
};

/// In KiB. Caches come in powers of two and in one and a half times those.
const SIZES: [usize; 29] = [
    8,
    16,
    24,
    32,
    48,
    64,
    96,
    128,
    192,
    256,
    384,
    512,
    768,
    1024,
    1536,
    2 << 10,
    3 << 10,
    4 << 10,
    6 << 10,
    8 << 10,
    12 << 10,
    16 << 10,
    24 << 10,
    32 << 10,
    48 << 10,
    64 << 10,
    96 << 10,
    128 << 10,
    256 << 10,
];
/// The steps are split into this many tries, because a claim needs more than the chapter's three.
const PARTS: usize = 10;

#[derive(Soa)]
struct Link {
    next: u32,
}

/// Sattolo's shuffle, which always gives a single cycle.
fn cycle(len: usize, seed: u64) -> SoaVec<Link> {
    let (mut links, mut random) =
        (SoaVec::from_iter((0..len as u32).map(|next| Link { next })), random(seed));
    let next = links.columns_mut().next;
    (1..len).rev().for_each(|last| next.swap(last, random.random_range(0..last)));
    links
}

fn chasing(len: usize, steps: usize, seed: u64) -> Workload<(SoaVec<Link>, u32)> {
    let chase = move |(links, at): &mut (SoaVec<Link>, u32)| {
        let next = links.columns().next;
        *at = (0..steps).fold(*at, |at, _| next[at as usize]);
    };
    // Reading it all loads a cycle that fits in the cache, and evicts the last try's path from one
    // that does not.
    let rewind = |(links, at): &mut (SoaVec<Link>, u32)| {
        black_box(links.columns().next.iter().fold(0, |bits, next| bits ^ next));
        *at = 0;
    };
    Workload::new((cycle(len, seed), 0), chase, |(_, at)| of_words([[*at]]))
        .restored_by(rewind)
        .without_warm_up()
}

fn variants(harness: &mut Harness) {
    let (steps, quick) = (harness.count.div_ceil(PARTS), harness.settings.quick);
    for size in SIZES.into_iter().filter(|size| !quick || size.is_power_of_two()) {
        let id = if size % 1024 == 0 { format!("{}mb", size / 1024) } else { format!("{size}kb") };
        let bytes = size * 1024;
        if harness.claim_memory(&[&id], bytes as u64, 0) {
            let workload = chasing(bytes / size_of::<Link>(), steps, harness.settings.seed);
            let label = format!("A cycle in {}", figures::bytes(bytes as u64));
            harness.section("Following a cycle");
            harness.add_built(&id, &label, workload).note(DATA_BYTES, bytes as f64);
        }
    }
}

fn annotate(variants: &mut [Variant]) {
    for variant in variants {
        variant.convert("ns", |ms, count| ms * 1e6 / (count / PARTS as f64).ceil());
    }
}
