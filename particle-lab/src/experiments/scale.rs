use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use super::prelude::*;
use crate::machine::cores;
use crate::results::RATE_UNIT;

pub(super) const EXPERIMENT: Experiment = Experiment {
    id: "scale",
    title: "How many particles fit in a frame",
    about: "Fall is timed on many particles and scaled to a whole 60 Hz frame, so here a longer \
        bar is better. The last two variants only add to as many floats as Fall writes, and \
        read as many as it reads. They are this machine's streaming limit: a loop that \
        reaches it gets faster only by moving fewer bytes. The published figure is for a \
        richer particle.",
    sources: &[SAKET],
    counts: &[4 * MILLION],
    turns: 11,
    variants,
    annotate,
    published: &[("all-cores", &[2e6])],
    claims: &[
        Claim::beats(
            "columns",
            "structs",
            "More particles fit in a frame as scalar columns than as structs",
        ),
        Claim::beats(
            "vectorised",
            "columns",
            "More particles fit in a frame as vectorised columns than as scalar ones",
        ),
        Claim::beats(
            "all-cores",
            "vectorised",
            "More particles fit in a frame on all cores than on one",
        ),
        Claim::equals(
            "limit",
            "vectorised",
            "Merely streaming the same bytes is as fast as vectorised Fall",
        ),
    ],
    ..Experiment::USUAL
};

/// Fall reads six floats and writes five. A struct is read and written back whole.
const COLUMN_TRAFFIC: usize = 11 * size_of::<f32>();
const STRUCT_TRAFFIC: usize = 2 * PARTICLE;

/// Six plain arrays, for one thread to stream through.
type Streams = [Vec<f32>; 6];

fn on_threads(threads: usize) -> impl FnOnce(usize, u64) -> Workload<SoaVec<Particle>> {
    move |count, seed| {
        let pool =
            ThreadPoolBuilder::new().num_threads(threads).build().expect("threads can start");
        let fall = move |rows: &mut SoaVec<Particle>| {
            pool.install(|| rows.par_for_each_mut(|p| fall_view!(p)))
        };
        moving!(columns(count, seed), fall, *)
    }
}

fn stream([read, a, b, c, d, e]: &mut Streams) {
    for (((((step, a), b), c), d), e) in read.iter().zip(a).zip(b).zip(c).zip(d).zip(e) {
        [*a, *b, *c, *d, *e] = [*a + step, *b + step, *c + step, *d + step, *e + step];
    }
}

fn streaming(threads: usize) -> impl FnOnce(usize, u64) -> Workload<Vec<Streams>> {
    move |count, _| {
        let arrays = |thread: usize| std::array::from_fn(|_| vec![1.0; (count + thread) / threads]);
        Workload::new(
            (0..threads).map(arrays).collect(),
            |all: &mut Vec<Streams>| all.par_iter_mut().for_each(stream),
            |all| of_floats(all.iter().flatten().flatten().map(|value| [*value])),
        )
        .restored_by(|all| all.iter_mut().flatten().for_each(|array| array.fill(1.0)))
    }
}

fn variants(harness: &mut Harness) {
    harness.section("Fall");
    harness.add("structs", "Vec of structs", PARTICLE, |count, seed| {
        falling_structs!(structs(count, seed))
    });
    harness.add(
        "columns",
        "Columns, iter_mut",
        PARTICLE,
        |count, seed| falling_columns!(plain columns(count, seed)),
    );
    harness.add(
        "vectorised",
        "Columns, for_each_mut",
        PARTICLE,
        |count, seed| falling_columns!(fast columns(count, seed)),
    );
    for threads in (0..).map(|power| 1 << power).take_while(|&threads| threads < cores()) {
        let label = format!("par_for_each_mut, {threads} of {} threads", cores());
        harness.add(&format!("threads-{threads}"), &label, PARTICLE, on_threads(threads));
    }
    harness.add("all-cores", "par_for_each_mut, all threads", PARTICLE, on_threads(cores()));

    harness.new_checksum_group();
    harness.add("limit", "Streaming limit, one thread", PARTICLE, streaming(1));
    harness.add("limit-all-cores", "Streaming limit, all threads", PARTICLE, streaming(cores()));
}

fn annotate(variants: &mut [Variant]) {
    for variant in variants {
        let traffic = if variant.id == "structs" { STRUCT_TRAFFIC } else { COLUMN_TRAFFIC };
        variant.note("GB/s", (traffic * variant.count) as f64 / variant.best / 1e6);
        variant.convert(RATE_UNIT, |ms, count| count * FRAME_MS / ms);
    }
}
