//! The list of cases, and the data that they share.

mod access;
mod building;
mod limits;
mod loops;
mod reordering;

use std::rc::Rc;

use crate::Case;
use crate::world::spawn::{self, Particle};

const SEED: u64 = 29;
const SMALL: usize = 10_000;
const LARGE: usize = 1_000_000;

/// Every case. A debug build has its own, with its own floors.
pub fn all(debug_build: bool) -> Vec<Case> {
    let case = |name, rows, contenders| Case { name, rows, contenders };
    if debug_build {
        return vec![case("Fall, debug build", SMALL, loops::debug)];
    }
    vec![
        case("Fall", SMALL, loops::fall),
        case("Fall", LARGE, loops::fall),
        case("Fall, 64 fields", SMALL, loops::wide),
        case("positions only", SMALL, loops::positions),
        case("132 float operations", SMALL, loops::attraction),
        case("Fall with a bounds check", SMALL, loops::bounds_check),
        case("a rare cold write, then Fall", SMALL, loops::rare_write::<true>),
        case("Fall, then a rare cold write", SMALL, loops::rare_write::<false>),
        case("iter", SMALL, access::iter),
        case("iter_mut, Fall", SMALL, access::iter_mut_fall),
        case("iter_mut, positions", SMALL, access::iter_mut_positions),
        case("at, random", SMALL, access::at),
        case("at, random", LARGE, access::at),
        case("transforms, random list", LARGE, access::transforms),
        case("swap_remove, random", LARGE, reordering::swap_remove),
        case("clone", SMALL, building::clone),
        case("clone", LARGE, building::clone),
        case("push, reserved", SMALL, building::push_reserved),
        case("push, reserved", LARGE, building::push_reserved),
        case("push, growing", SMALL, building::push_growing),
        case("push, growing", LARGE, building::push_growing),
        case("collect", SMALL, building::collect),
        case("collect", LARGE, building::collect),
        case("push of 24 floats", 4096, building::push_wide),
        case("retain, half kept", LARGE, reordering::retain_half),
        case("retain, 98% kept", LARGE, reordering::retain_most),
        case("sort_by_key", LARGE, reordering::sort_by_key),
        case("sort_by", LARGE, reordering::sort_by),
        case("Fall, against the memory limit", 10 * LARGE, limits::bandwidth),
        case("132 float operations, against one thread", LARGE, limits::threads),
    ]
}

fn particles(rows: usize) -> Rc<[Particle]> {
    spawn::particles(rows, SEED).collect()
}

/// A set-up that fills any crate's container with the same rows.
fn filled<Store, Row, Source>(source: &Rc<[Source]>) -> impl Fn() -> Store + use<Store, Row, Source>
where
    Store: FromIterator<Row>,
    Row: for<'a> From<&'a Source>,
{
    let source = Rc::clone(source);
    move || source.iter().map(Row::from).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_contender_of_a_case_gets_the_same_result() {
        for mut case in [false, true].into_iter().flat_map(super::all) {
            case.rows = 300;
            let contenders = (case.contenders)(case.rows);
            assert!(contenders.len() >= 2, "`{}` compares nothing", case.name);
            case.check(&contenders);
        }
    }
}
