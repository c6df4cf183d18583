//! The algorithms, compiled for `f64`.

#[path = "../algorithms/mod.rs"]
#[allow(clippy::duplicate_mod)]
pub(super) mod algorithms;
mod coefficients;
mod power;
mod reduction;
mod remainder;

use core::f64::consts;

type Real = f64;
type Bits = u64;
type SignedBits = i64;
