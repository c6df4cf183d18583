//! The algorithms. This module is compiled twice: its parent says whether `Real` is `f32` or
//! `f64`. Generic code would make a call for each `+` and `*` in a debug build.
//!
//! Two rules hold throughout:
//!
//! - Only operations that IEEE 754 defines exactly are used, and no `mul_add`, which is a library
//!   call without FMA. So the bits are the same everywhere.
//! - An `if` only chooses between values that are cheap or already computed, and conditions are
//!   joined with `&` and `|`. So each becomes a select instruction. Where the compiler would
//!   make a branch all the same, `select_unpredictable` stops it. That is slower in a debug build.

mod approx_remainder;
mod approx_sin_cos;
mod approx_tan;
pub(in crate::math) mod bits;
mod cbrt;
pub(in crate::math) mod exponential;
mod hyperbolic;
mod hypot;
mod inverse_trig;
pub(in crate::math) mod logarithm;
mod power;
mod remainder;
pub(in crate::math) mod sqrt;
mod trig;
pub(in crate::math) mod window;

pub(in crate::math) use self::approx_remainder::approx_rem_euclid;
pub(in crate::math) use self::approx_sin_cos::{approx_cos, approx_sin, approx_sin_cos};
pub(in crate::math) use self::approx_tan::approx_tan;
pub(in crate::math) use self::cbrt::cbrt;
pub(in crate::math) use self::exponential::{approx_exp, exp, exp2};
pub(in crate::math) use self::hyperbolic::{cosh, exp_m1, sinh, tanh};
pub(in crate::math) use self::hypot::hypot;
pub(in crate::math) use self::inverse_trig::{acos, asin, atan, atan2};
pub(in crate::math) use self::logarithm::{ln, ln_1p, log2, log10};
pub(in crate::math) use self::power::{approx_powf, powf, powi};
pub(in crate::math) use self::remainder::rem_euclid;
pub(in crate::math) use self::sqrt::sqrt_of_any;
pub(in crate::math) use self::trig::{cos, sin, sin_cos, tan};
use super::power::{approx_positive_power, positive_power, whole_power};
use super::remainder::positive_remainder;
use super::{Bits, Real, SignedBits, coefficients, consts, reduction};
