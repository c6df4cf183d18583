//! Loops with random numbers, against a `Vec` with rand's `SmallRng`, and adding computed rows.

mod draws;
mod refilling;

use crate::harness::{Case, Group};

pub(crate) fn cases() -> Vec<Case> {
    let case =
        |name, variants| Case { group: Group::Random, name, about: "", rows: 10_000, variants };
    vec![
        case("jitter, with respawn", draws::jitter),
        case("Monte Carlo with normals", draws::monte_carlo),
        case("spawning", draws::spawning),
        case("extend with 24 computed floats", refilling::computed),
        case("extend with copies of 7 fields", refilling::copied),
    ]
}
