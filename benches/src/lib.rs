//! The benchmark cases, each written out for soa-core, `Vec` and the peers. The scoreboard and the
//! criterion benchmark both run them.

#[macro_use]
mod rows;

mod cases;
mod chains;
mod entities;
mod everyday;
mod frame;
mod harness;
mod neighbours;
mod rivals;

#[path = "../../particle-lab/src/world"]
mod world {
    #[allow(unused_imports, unused_macros, reason = "`fall_view` is for the lab")]
    pub(crate) mod motion;
    pub(crate) mod spawn;
    pub(crate) mod transform;
}

pub use self::cases::all;
pub use self::harness::{Case, Group, Side, Variant};

/// The version of ISPC that compiled its variants, if the build found one.
pub const ISPC_VERSION: Option<&str> = option_env!("SOA_ISPC_VERSION");
