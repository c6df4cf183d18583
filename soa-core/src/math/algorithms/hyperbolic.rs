//! `exp_m1` and the hyperbolic functions, which need `exp` in a form that does not cancel near zero.

use super::bits::{EXPONENT_BIAS, FRACTION_BITS, Whole, clamp, flip_sign, round_small};
use super::coefficients::{LN_2_PARTS, exp_m1_tail};
use super::consts::LOG2_E;
use super::exponential::{EXP_LIMIT, nearest_exponent, scale};
use super::{Bits, Real};

/// Past this, 1 is lost beside `exp(x)`, and `exp(-x)` beside 1.
const LARGE: Real = 40.0;

/// `exp(x) / 2^exponent - 1`, for the whole `exponent` that brings it nearest to zero.
#[inline(always)]
fn excess(x: Real, exponent: Real) -> Real {
    let r = x - exponent * LN_2_PARTS[0] - exponent * LN_2_PARTS[1];
    r + r * r * exp_m1_tail(r)
}

/// `exp(x) - 1`, as a number to [`scale`] and its exponent. `x` is from `-LARGE` to `EXP_LIMIT`.
#[inline(always)]
fn unscaled_exp_m1(x: Real) -> (Real, Whole) {
    const NEGATE: Bits = 3 * EXPONENT_BIAS;
    let exponent = nearest_exponent(x * LOG2_E);
    let inverse = Real::from_bits(NEGATE.wrapping_sub(exponent.low_bits) << FRACTION_BITS);
    let inverse = if x > LARGE { 0.0 } else { inverse };
    ((1.0 - inverse) + excess(x, exponent.value), exponent)
}

/// Half of [`scale`], which stays finite for a little longer.
#[inline(always)]
fn scale_and_halve(x: Real, exponent: Whole) -> Real {
    scale(x, Whole { value: exponent.value - 1.0, low_bits: exponent.low_bits.wrapping_sub(1) })
}

/// `|x|`, or `limit` if that is less. It keeps a NaN.
#[inline(always)]
fn size_up_to(x: Real, limit: Real) -> Real {
    if x.abs() > limit { limit } else { x.abs() }
}

#[inline(always)]
pub(in crate::math) fn exp_m1(x: Real) -> Real {
    let (unscaled, exponent) = unscaled_exp_m1(clamp(x, -LARGE, EXP_LIMIT));
    scale(unscaled, exponent).copysign(x)
}

#[inline(always)]
pub(in crate::math) fn sinh(x: Real) -> Real {
    let size = size_up_to(x, EXP_LIMIT);
    let (unscaled, exponent) = unscaled_exp_m1(size);
    let half = scale_and_halve(unscaled, exponent);
    // `(1 - exp(-size)) / 2`. The limit keeps infinity out of the quotient.
    let finite = size_up_to(half, Real::MAX / 4.0);
    let sum = half + finite / (2.0 * finite + 1.0);
    // Halving would round a subnormal number.
    flip_sign(if size < Real::EPSILON { size } else { sum }, x.to_bits())
}

#[inline(always)]
pub(in crate::math) fn cosh(x: Real) -> Real {
    let size = size_up_to(x, EXP_LIMIT);
    let exponent = nearest_exponent(size * LOG2_E);
    let half = scale_and_halve(1.0 + excess(size, exponent.value), exponent);
    half + 0.25 / half
}

#[inline(always)]
pub(in crate::math) fn tanh(x: Real) -> Real {
    let twice = 2.0 * size_up_to(x, LARGE / 2.0);
    let exponent = round_small(twice * LOG2_E, EXPONENT_BIAS);
    let power = Real::from_bits(exponent.low_bits << FRACTION_BITS);
    let exp_m1 = (power - 1.0) + power * excess(twice, exponent.value);
    flip_sign(exp_m1 / (exp_m1 + 2.0), x.to_bits())
}
