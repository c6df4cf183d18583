use super::prelude::*;

pub(super) const EXPERIMENT: Experiment = Experiment {
    id: "reuse",
    title: "Using data while it is in the cache",
    about: "Four steps of Fall, either each over all the particles, or all four over one \
        cache-sized chunk before the next. The arithmetic is the same, but in chunks the data \
        comes from memory once and not four times. That can only help a loop that was waiting \
        for memory, so both the plain loop and the vectorised one are shown.",
    sources: &[KOROSTIN],
    counts: &[4 * MILLION],
    turns: 9,
    variants,
    claims: &[
        Claim::beats(
            "chunked",
            "whole",
            "Four scalar passes of Fall are faster chunk by chunk than over all rows",
        ),
        Claim::beats(
            "chunked-fast",
            "whole-fast",
            "Four vectorised passes of Fall are faster chunk by chunk than over all rows",
        ),
    ],
    ..Experiment::USUAL
};

const PASSES: usize = 4;
/// 96 KiB of the fields that Fall uses, which any second-level cache holds.
const CHUNK: usize = 4096;

fn plain(rows: SoaSliceMut<'_, Particle>) {
    rows.into_iter().for_each(|p| fall_view!(p));
}

fn fast(mut rows: SoaSliceMut<'_, Particle>) {
    rows.for_each_mut(|p| fall_view!(p));
}

fn passes(
    chunk: usize,
    pass: fn(SoaSliceMut<'_, Particle>),
) -> impl FnOnce(usize, u64) -> Workload<SoaVec<Particle>> {
    let work = move |rows: &mut SoaVec<Particle>| {
        for mut chunk in rows.chunks_mut(chunk) {
            (0..PASSES).for_each(|_| pass(chunk.reborrow()));
        }
    };
    move |count, seed| moving!(columns(count, seed), work, *)
}

fn variants(harness: &mut Harness) {
    harness.section("Four steps of Fall");
    harness.add("whole", "Over all rows, iter_mut", PARTICLE, passes(usize::MAX, plain));
    harness.add("chunked", "Chunk by chunk, iter_mut", PARTICLE, passes(CHUNK, plain));
    harness.add("whole-fast", "Over all rows, for_each_mut", PARTICLE, passes(usize::MAX, fast));
    harness.add("chunked-fast", "Chunk by chunk, for_each_mut", PARTICLE, passes(CHUNK, fast));
}
