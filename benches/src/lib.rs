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
mod random;
mod rivals;

use soa_timing::world;

pub use self::cases::all;
pub use self::harness::{Case, Group, Side, Variant};

/// The version of ISPC that compiled its variants, if the build found one.
pub const ISPC_VERSION: Option<&str> = option_env!("SOA_ISPC_VERSION");
