use rand::RngExt;

use super::prelude::*;

pub(super) const EXPERIMENT: Experiment = Experiment {
    id: "latency",
    title: "What a fetch costs",
    about: "Each step reads a 4-byte index that says where the next one is, around one shuffled \
        cycle. The processor can neither guess the address nor overlap two fetches, so a step takes \
        as long as the cache level that holds the data needs to answer. Every other experiment is \
        about staying on the low rungs of this ladder.",
    sources: &[HORTON],
    chart: Chart::Ladder,
    counts: &[10 * MILLION],
    quick_count: 300_000,
    tries: 3,
    rows,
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
        Claim::more("1mb", "16kb", "A fetch is slower once the data outgrows the first cache"),
        Claim::more(
            "256mb",
            "4mb",
            "A fetch from main memory is slower than one from the last cache",
        ),
    ],
};

pub(crate) const DATA_BYTES: &str = "bytes";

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

fn rows(harness: &mut Harness) {
    let steps = harness.count;
    for (rung, (id, _)) in EXPERIMENT.published.iter().enumerate() {
        let bytes = (16 << 10) << (2 * rung);
        if harness.claim_memory(&[id], bytes, 0) {
            let chase = move |(links, at): &mut (SoaVec<Link>, u32)| {
                let next = links.columns().next;
                *at = (0..steps).fold(*at, |at, _| next[at as usize]);
            };
            let links = cycle(bytes as usize / size_of::<Link>(), harness.settings.seed);
            let workload =
                Workload::new((links, 0), chase, |(_, at)| of_words([[*at]])).without_warm_up();
            harness.section("Following a cycle");
            harness
                .add_built(id, &format!("A cycle in {id}"), workload)
                .note(DATA_BYTES, bytes as f64);
        }
    }
}

fn annotate(rows: &mut [Variant]) {
    for row in rows {
        row.convert("ns", |ms, steps| ms * 1e6 / steps);
    }
}
