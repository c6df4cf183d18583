//! Passes over close rows, against a `Vec` with a grid of index lists.

mod density;
mod index_lists;
#[cfg(feature = "neighbour-peers")]
mod peers;
mod pile;

use self::density::Pool;
use crate::harness::{Case, Group};

pub(crate) fn cases() -> Vec<Case> {
    let case =
        |name, rows, variants| Case { group: Group::Neighbours, name, about: "", rows, variants };
    vec![
        case("density, 1 row a cell", 5000, |rows| Pool::<2>::new(rows, 1.0).variants()),
        case("density, 6 rows a cell", 5000, |rows| Pool::<2>::new(rows, 6.0).variants()),
        case("density, 10 rows a cell", 5000, |rows| Pool::<2>::new(rows, 10.0).variants()),
        case("density in 3D, 8 rows a cell", 5000, |rows| Pool::<3>::new(rows, 8.0).variants()),
        case("contacts in a pile", 3000, pile::variants),
        case("density, sorted", 100_000, |rows| Pool::<2>::new(rows, 6.0).sorted_variants()),
        case("density, sorted, large", 1_000_000, |rows| {
            Pool::<2>::new(rows, 6.0).sorted_variants()
        }),
        case("density, a stray at 1e30", 5000, |rows| Pool::<2>::new(rows, 6.0).stray_variants()),
    ]
}
