//! What game entities need: `&self` methods, stable keys and enums.

mod enums;
mod keys;
mod methods;

use crate::harness::{Case, Group};

const SMALL: usize = 10_000;
const LARGE: usize = 1_000_000;

pub(crate) fn cases() -> Vec<Case> {
    let case =
        |name, rows, variants| Case { group: Group::Entities, name, about: "", rows, variants };
    vec![
        case("retain by a &self method, all kept", SMALL, methods::retain::<0>),
        case("retain by a &self method, 98% kept", SMALL, methods::retain::<2>),
        case("Fall, with keys", SMALL, keys::fall),
        case("one field by key, random", SMALL, keys::lookup),
        case("one field by key, random", LARGE, keys::lookup),
        case("an enum of three kinds", SMALL, enums::variants),
    ]
}
