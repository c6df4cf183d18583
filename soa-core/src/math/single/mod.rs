//! The algorithms, compiled for `f32`.

#[path = "../algorithms/mod.rs"]
#[allow(clippy::duplicate_mod)]
pub(super) mod algorithms;
mod coefficients;
mod power;
mod reduction;
mod remainder;

use core::f32::consts;

type Real = f32;
type Bits = u32;
type SignedBits = i32;
