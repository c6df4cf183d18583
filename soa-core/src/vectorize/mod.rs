//! What code under `#[vectorize]` calls, to treat floats differently from other types.
//!
//! Each wrapper here has an inherent method for the types that it knows, and a trait method of the
//! same name for all others. Method lookup prefers the inherent one where its bounds hold.
//!
//! Small functions are only `#[inline]`, so that they add nothing to a frame in a debug build.

mod functions;
mod inference;
mod matches;
mod methods;
mod receivers;

pub use core::cfg;
pub use core::option::Option::{None, Some};
pub use core::primitive::{f32, f64, u8};

pub use soa_core_derive::{unchanged, vectorize as again};

pub use self::functions::Function;
pub use self::inference::inferred;
pub use self::matches::separator;
pub use self::methods::{Functions, NoStdMethods, StdMethods};
pub use self::receivers::{Place, UntypedFloat, Value};
pub use crate::casts::{cast, read_float};

/// The traits for all other types. They have no names here, so they can hide no item of the user's.
pub mod fallbacks {
    pub use super::functions::OtherFunction as _;
    pub use super::receivers::{
        HoldNumber as _, HoldOther as _, OtherLookUp as _, OtherMath as _, OtherReceiver as _,
    };
}

/// Lets `x.sin()` compile where a float has no such method.
pub mod without_std {
    #[cfg(not(feature = "std"))]
    pub use super::methods::MissingMethods as _;
}
