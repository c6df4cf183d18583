use rand::RngExt;

use super::prelude::*;

pub(super) const EXPERIMENT: Experiment = Experiment {
    id: "pointers",
    title: "An array of values against an array of pointers",
    about: "An array of pointers is contiguous, but what it points to need not be. Boxes made in \
        one go lie in order. Sorting the pointers, or a while of removing and respawning, breaks \
        that order. It hurts less than in a list, because the next addresses are known, so the \
        processor can wait for several at once.",
    sources: &[HORTON],
    variants,
    published: &[
        ("vec", &[1.91]),
        ("pointers", &[3.89]),
        ("pointers-sorted", &[12.00]),
        ("boxes-sorted", &[12.04]),
    ],
    claims: &[
        Claim::beats(
            "vec",
            "pointers",
            "Fall is faster on a Vec of values than on pointers to new boxes",
        ),
        Claim::beats(
            "pointers",
            "pointers-sorted",
            "Fall is faster on pointers in allocation order than on sorted pointers",
        ),
        Claim::equals(
            "pointers-sorted",
            "boxes-sorted",
            "Fall is as fast through sorted references as through sorted boxes",
        ),
        Claim::beats(
            "pointers",
            "boxes-churned",
            "Fall is faster on new boxes than on boxes scattered by respawning",
        ),
    ],
    ..Experiment::USUAL
};

const BOXED: usize = PARTICLE + size_of::<usize>() + BOX_OVERHEAD;
const CHURN_ROUNDS: usize = 8;

fn boxes(count: usize, seed: u64) -> impl Iterator<Item = Box<Particle>> {
    particles(count, seed).map(Box::new)
}

fn sorted<P: std::ops::Deref<Target = Particle>>(pointers: impl Iterator<Item = P>) -> Vec<P> {
    let mut pointers = Vec::from_iter(pointers);
    pointers.sort_by_cached_key(|particle| particle.x.to_bits());
    pointers
}

fn variants(harness: &mut Harness) {
    harness.section("Fall");
    harness.add("vec", "Vec of values", PARTICLE, |count, seed| {
        falling_structs!(structs(count, seed))
    });
    harness.add("pointers", "Borrowed pointers", BOXED, |count, seed| {
        falling_structs!(Vec::from_iter(boxes(count, seed).map(Box::leak)))
    });
    harness.add("pointers-sorted", "Borrowed pointers, sorted", BOXED, |count, seed| {
        falling_structs!(sorted(boxes(count, seed).map(Box::leak)))
    });
    harness.add("boxes-sorted", "Boxes, sorted", BOXED, |count, seed| {
        surveyed!(Fall, falling_structs!(sorted(boxes(count, seed))))
    });
    harness.add("boxes-churned", "Boxes, after many respawns", BOXED, |count, seed| {
        let (mut rows, mut random) = (Vec::from_iter(boxes(count, seed)), random(seed));
        for _ in 0..CHURN_ROUNDS {
            // The dead come back as they were, so that the checksum still agrees.
            let dead =
                (0..count / 4).map(|_| *rows.swap_remove(random.random_range(0..rows.len())));
            let dead = Vec::from_iter(dead);
            rows.extend(dead.into_iter().map(Box::new));
        }
        falling_structs!(rows)
    });
    harness.add(
        "soa",
        "SoaVec",
        PARTICLE,
        |count, seed| falling_columns!(plain columns(count, seed)),
    );
}
