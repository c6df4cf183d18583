//! What code under `#[vectorize]` calls, to treat floats and small `Copy` values differently from
//! other types.
//!
//! Each wrapper here has an inherent method for the types that it knows, and a trait method of the
//! same name for all others. Method lookup prefers the inherent one where its bounds hold.

mod casts;
mod matches;
mod methods;
mod parameters;

pub use core::marker::PhantomData;
pub use core::option::Option::{None, Some};
pub use core::primitive::{f32, f64};

pub use self::casts::Cast;
pub use self::matches::separator;
pub use self::methods::{NoStdMethods, Place, StdMethods, Value, clamp, instead_of};
pub use self::parameters::{Parameter, room};
pub use crate::math::*;

/// The traits for all other types. They have no names here, so they can hide no item of the user's.
pub mod fallbacks {
    pub use super::casts::OtherCast as _;
    pub use super::methods::{OtherPlace as _, OtherValue as _};
    pub use super::parameters::OtherParameter as _;
}
