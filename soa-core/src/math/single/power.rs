//! `powf` magnifies the error of its logarithm, so for `f32` it works in `f64`.

use super::coefficients::{wide_exp2_tail, wide_log2};
use crate::math::double::algorithms::bits::{EXPONENT_BIAS, FRACTION_BITS, clamp, round_small};
use crate::math::double::algorithms::logarithm::split_normal;

// No faster form is worth its error.
pub(super) use self::positive_power as approx_positive_power;

/// 2 to this power is out of range for `f32`, and a normal number in `f64`.
const LOG2_LIMIT: f64 = 200.0;

/// `base` to the power `exponent`, if both are finite and `base` is positive.
#[inline(always)]
pub(super) fn positive_power(base: f32, exponent: f32) -> f32 {
    wide_power(base, exponent.into())
}

/// The same for a whole exponent, which an `f32` could not always hold.
#[inline(always)]
pub(super) fn whole_power(base: f32, exponent: i32) -> f32 {
    wide_power(base, exponent.into())
}

#[inline(always)]
fn wide_power(base: f32, exponent: f64) -> f32 {
    let (whole_log2, significand) = split_normal(base as f64);
    let r = (significand - 1.0) / (significand + 1.0);
    let log2 = (whole_log2 + r * wide_log2(r * r)) * exponent;

    let log2 = clamp(log2, -LOG2_LIMIT, LOG2_LIMIT);
    let whole = round_small(log2, EXPONENT_BIAS);
    let r = log2 - whole.value;
    ((1.0 + r * wide_exp2_tail(r)) * f64::from_bits(whole.low_bits << FRACTION_BITS)) as f32
}
