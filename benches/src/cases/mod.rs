//! The list of cases. To add one, write a function that returns its variants, and list it here.

mod access;
mod attraction;
mod bandwidth;
mod building;
pub(crate) mod fall;
mod obstacles;
mod positions;
mod reordering;
mod update;

use crate::harness::Case;
use crate::harness::Group::{Debug, Layouts, Limits, Peers, Update};
use crate::{chains, entities, everyday, frame, neighbours, rivals};

const SMALL: usize = 10_000;
const LARGE: usize = 1_000_000;

/// Every case. A debug build has one more, which comes first.
pub fn all(debug_build: bool) -> Vec<Case> {
    let case = |group, name, rows, variants| Case { group, name, about: "", rows, variants };
    let mut cases = vec![
        case(Peers, "Fall", SMALL, fall::fast_loops),
        case(Peers, "Fall", LARGE, fall::fast_loops),
        case(Peers, "Fall, 64 fields", SMALL, obstacles::wide_row),
        case(Peers, "positions only", SMALL, positions::fast_loop),
        case(Peers, "132 float operations", SMALL, attraction::fast_loop),
        case(Peers, "Fall with a bounds check", SMALL, obstacles::bounds_check),
        case(Peers, "a rare cold write, then Fall", SMALL, obstacles::rare_write::<true>),
        case(Peers, "Fall, then a rare cold write", SMALL, obstacles::rare_write::<false>),
        case(Peers, "iter", SMALL, access::iter),
        case(Peers, "iter_mut, Fall", SMALL, fall::iter_mut),
        case(Peers, "iter_mut, positions", SMALL, positions::iter_mut),
        case(Peers, "at, random", SMALL, access::at),
        case(Peers, "at, random", LARGE, access::at),
        case(Peers, "transforms, random list", LARGE, access::transforms),
        case(Peers, "swap_remove, random", LARGE, access::swap_remove),
        case(Peers, "clone", SMALL, building::clone),
        case(Peers, "clone", LARGE, building::clone),
        case(Peers, "push, reserved", SMALL, building::push_reserved),
        case(Peers, "push, reserved", LARGE, building::push_reserved),
        case(Peers, "push, growing", SMALL, building::push_growing),
        case(Peers, "push, growing", LARGE, building::push_growing),
        case(Peers, "collect", SMALL, building::collect),
        case(Peers, "collect", LARGE, building::collect),
        case(Peers, "push of 24 floats", 4096, building::push_floats),
        case(Peers, "retain, half kept", LARGE, reordering::retain_half),
        case(Peers, "retain, 98% kept", LARGE, reordering::retain_most),
        case(Peers, "sort_by_key", LARGE, reordering::sort_by_key),
        case(Peers, "sort_by", LARGE, reordering::sort_by),
        case(Limits, "Fall, against the memory limit", 10 * LARGE, bandwidth::memory_limit),
        case(Limits, "132 float operations, against one thread", LARGE, attraction::threads),
        case(Update, "one f32, beside two Strings", SMALL, update::strings),
        case(Update, "one f32, beside two matrices", SMALL, update::matrices),
        case(Update, "one f32, beside Strings and matrices", SMALL, update::strings_and_matrices),
        case(Update, "Fall, not inlined", SMALL, update::call),
        case(Update, "Fall, not inlined, 64 fields", SMALL, update::call_on_wide_row),
        case(Layouts, "Fall, five ways", LARGE, fall::layouts),
    ];
    cases.extend(frame::cases());
    cases.extend(chains::cases());
    cases.extend(neighbours::cases());
    cases.extend(entities::cases());
    cases.extend(rivals::cases());
    cases.extend(everyday::cases());
    cases.sort_by_key(|case| case.group);
    if debug_build {
        cases.insert(0, case(Debug, "Fall, debug build", SMALL, fall::debug_build));
    }
    cases
}
