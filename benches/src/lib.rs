//! Each benchmark case, defined once for soa-core, `Vec` and the three peers. The scoreboard and
//! the criterion benchmark both run them.

#[macro_use]
mod stores;

mod case;
mod cases;
mod wide;

#[path = "../../particle-lab/src/world"]
mod world {
    pub(crate) mod motion;
    pub(crate) mod spawn;
    pub(crate) mod transform;
}

pub use self::case::{Case, Contender, Sample, Side};
pub use self::cases::all;
