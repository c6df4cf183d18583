use std::collections::LinkedList;

use super::prelude::*;

pub(super) const EXPERIMENT: Experiment = Experiment {
    id: "lists",
    title: "An array against a linked list",
    about: "The same particles fall for one frame, in an array and in a list. A new list's nodes \
        lie in memory in the order they were made, which flatters it. Sorting relinks the \
        nodes where they are, so each step then lands somewhere new, and cannot start until \
        the last has arrived. Sorting an array moves the values, and it stays an array.",
    sources: &[HORTON],
    turns: 9,
    variants,
    published: &[
        ("vec", &[1.91]),
        ("vec-sorted", &[1.91]),
        ("list", &[7.04]),
        ("list-sorted", &[65.47]),
    ],
    claims: &[
        Claim::beats("vec", "list", "Fall is faster on a Vec than on a new linked list"),
        Claim::beats(
            "list",
            "list-sorted",
            "Fall is faster on a new linked list than on a sorted one",
        ),
        Claim::equals("vec", "vec-sorted", "Fall is as fast on a new Vec as on a sorted one"),
        Claim::equals("soa", "soa-sorted", "Fall is as fast on new columns as on sorted ones"),
    ],
    ..Experiment::USUAL
};

const NODE: usize = PARTICLE + 2 * size_of::<usize>() + BOX_OVERHEAD;

/// Sorts one-node lists and joins them, so that no node moves.
fn relinked(mut list: LinkedList<Particle>) -> LinkedList<Particle> {
    let mut nodes = Vec::with_capacity(list.len());
    while let Some(x) = list.back().map(|last| last.x) {
        nodes.push((x, list.split_off(list.len() - 1)));
    }
    nodes.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    nodes.iter_mut().for_each(|(_, node)| list.append(node));
    list
}

fn variants(harness: &mut Harness) {
    harness.section("Fall");
    harness.add("vec", "Vec", PARTICLE, |count, seed| falling_structs!(structs(count, seed)));
    harness.add("vec-sorted", "Vec, sorted", PARTICLE, |count, seed| {
        let mut rows = structs(count, seed);
        rows.sort_by(|a, b| a.x.total_cmp(&b.x));
        falling_structs!(rows)
    });
    harness.add("list", "LinkedList", NODE, |count, seed| {
        falling_structs!(LinkedList::from_iter(particles(count, seed)))
    });
    harness.add("list-sorted", "LinkedList, sorted", NODE, |count, seed| {
        falling_structs!(relinked(particles(count, seed).collect()))
    });
    harness.add(
        "soa",
        "SoaVec",
        PARTICLE,
        |count, seed| falling_columns!(plain columns(count, seed)),
    );
    harness.add("soa-sorted", "SoaVec, sorted", PARTICLE, |count, seed| {
        let mut rows = columns(count, seed);
        rows.sort_by(|a, b| a.x.total_cmp(b.x));
        falling_columns!(plain rows)
    });
}
