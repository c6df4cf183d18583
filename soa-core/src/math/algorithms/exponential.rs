//! `exp`, `exp2` and `tanh`: split off a power of two, and approximate what is left.

use super::Real;
use super::bits::{EXPONENT_BIAS, FRACTION_BITS, Whole, clamp, flip_sign, round_small};
use super::coefficients::{LN_2_PARTS, exp_m1_tail, exp_tail, exp2_tail};
use super::consts::{LN_2, LOG2_E};

/// Past this, `exp2` has overflowed or underflowed to zero.
const EXP2_LIMIT: Real = (Real::MANTISSA_DIGITS as i32 - Real::MIN_EXP + 3) as Real;
/// The same for `exp`.
pub(in crate::math) const EXP_LIMIT: Real = EXP2_LIMIT * LN_2;
/// Past this, `tanh` rounds to 1.
const TANH_LIMIT: Real = 20.0;

/// Rounds `x` to an exponent for [`scale`].
#[inline(always)]
pub(in crate::math) fn nearest_exponent(x: Real) -> Whole {
    round_small(x, 2 * EXPONENT_BIAS)
}

/// `x * 2^exponent`. With two factors, it reaches both the subnormals and infinity.
#[inline(always)]
pub(in crate::math) fn scale(x: Real, exponent: Whole) -> Real {
    let half = (exponent.low_bits >> 1) << FRACTION_BITS;
    let rest = (exponent.low_bits << FRACTION_BITS).wrapping_sub(half);
    x * Real::from_bits(half) * Real::from_bits(rest)
}

#[inline(always)]
pub(in crate::math) fn exp(x: Real) -> Real {
    let x = clamp(x, -EXP_LIMIT, EXP_LIMIT);
    let exponent = nearest_exponent(x * LOG2_E);
    let r = x - exponent.value * LN_2_PARTS[0] - exponent.value * LN_2_PARTS[1];
    scale(1.0 + r + r * r * exp_tail(r), exponent)
}

#[inline(always)]
pub(in crate::math) fn exp2(x: Real) -> Real {
    let x = clamp(x, -EXP2_LIMIT, EXP2_LIMIT);
    let exponent = nearest_exponent(x);
    let r = x - exponent.value;
    scale(1.0 + r * exp2_tail(r), exponent)
}

#[inline(always)]
pub(in crate::math) fn tanh(x: Real) -> Real {
    let twice = 2.0 * if x.abs() > TANH_LIMIT { TANH_LIMIT } else { x.abs() };
    let exponent = round_small(twice * LOG2_E, EXPONENT_BIAS);
    let r = twice - exponent.value * LN_2_PARTS[0] - exponent.value * LN_2_PARTS[1];
    let power = Real::from_bits(exponent.low_bits << FRACTION_BITS);
    // `exp(twice) - 1`, in a form that does not cancel near zero.
    let exp_m1 = (power - 1.0) + power * (r + r * r * exp_m1_tail(r));
    flip_sign(exp_m1 / (exp_m1 + 2.0), x.to_bits())
}
