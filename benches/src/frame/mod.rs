//! The rest of a frame, against `Vec`: reductions, zips, rare work, pairs, removal and sorts.

mod pairs;
mod reductions;
mod removal;
mod respawn;
mod sorts;
mod zip;

use crate::harness::{Case, Group};

const ROWS: usize = 10_000;
const SORTED_ROWS: usize = 500_000;

pub(crate) fn cases() -> Vec<Case> {
    let case = |name, rows, variants| Case { group: Group::Frame, name, about: "", rows, variants };
    vec![
        case("kinetic energy", ROWS, reductions::energy),
        case("rows in range", ROWS, reductions::in_range),
        case("bounding box", ROWS, reductions::bounding_box),
        case("nearest row", ROWS, reductions::nearest),
        case("Fall, 1 in 500 respawns", ROWS, respawn::variants),
        case("Fall, wind from a slice", ROWS, zip::variants),
        case("Fall, 1 in 500 is removed", ROWS, removal::fall_and_remove),
        case("retain on 8 rows, all kept", 1024, removal::short_all_kept),
        case("retain on 8 rows, 7 kept", 1024, removal::short_one_removed),
        case("all pairs of bodies", 1024, pairs::variants),
        case("pairs that rarely touch", 1024, pairs::rare_contacts),
        case("sort, random integers", SORTED_ROWS, sorts::random_integers),
        case("sort, random floats", SORTED_ROWS, sorts::random_floats),
        case("sort, by comparison", SORTED_ROWS, sorts::by_comparison),
        case("sort, unstable", SORTED_ROWS, sorts::unstable),
        case("sort, already sorted", SORTED_ROWS, sorts::sorted),
        case("sort, reversed", SORTED_ROWS, sorts::reversed),
        case("sort, 1% appended", SORTED_ROWS, sorts::appended),
        case("sort, two runs", SORTED_ROWS, sorts::two_runs),
    ]
}
