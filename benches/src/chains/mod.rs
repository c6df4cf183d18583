//! The same chains on a `Vec`, with `iter`, and on a `SoaVec`, with `rows`.

mod motes;
mod ordinary;
mod special;

use crate::harness::{Case, Group};

const ROWS: usize = 10_000;

pub(crate) fn cases() -> Vec<Case> {
    let case = |group, name, rows, variants| Case { group, name, about: "", rows, variants };
    let chain = |name, variants| case(Group::Chains, name, ROWS, variants);
    vec![
        chain("map, sum", ordinary::map_sum),
        chain("filter, map, sum", ordinary::filter_map_sum),
        chain("zip, map, sum", ordinary::zip_map_sum),
        chain("filter, count", ordinary::filter_count),
        chain("any, with no hit", ordinary::any),
        chain("map to sprites", ordinary::sprites),
        chain("filter, map to sprites", ordinary::visible_sprites),
        chain("enumerate, filter, map to indices", ordinary::visible_indices),
        chain("mutable filter, for_each", ordinary::filter_for_each),
        chain("mutable map, sum", ordinary::change_and_sum),
        case(Group::Special, "a force from a table", ROWS, special::table),
        case(Group::Special, "a ray with rare hits", ROWS, special::rare_hits),
        case(Group::Special, "a sum of vectors", ROWS, special::vector_sum),
        case(
            Group::Limits,
            "a sum of 96 float operations, against one thread",
            1_000_000,
            special::threads,
        ),
    ]
}
