//! What a case is, and how its variants are timed and compared.

mod case;
mod outcome;
mod rng;
mod scene;
mod variant;

pub use self::case::{Case, Group};
pub(crate) use self::outcome::{Check, Outcome, Printed, Record};
pub(crate) use self::rng::Rng;
pub(crate) use self::scene::Scene;
pub(crate) use self::variant::{LAYOUT, Label, SOA_CORE, SOA_DERIVE, SOA_RS, Schedule, VEC, ours};
pub use self::variant::{Side, Variant};
