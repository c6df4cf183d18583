//! `exp` and `exp2`: split off a power of two, and approximate what is left.

use core::hint::select_unpredictable;

use super::bits::{EXPONENT_BIAS, FRACTION_BITS, Whole, clamp, round_small};
use super::coefficients::{LN_2_PARTS, exp_tail, exp2_tail};
use super::consts::{LN_2, LOG2_E};
use super::{Bits, Real, SignedBits};

/// Past this, `exp2` has overflowed or underflowed to zero.
const EXP2_LIMIT: Real = (Real::MANTISSA_DIGITS as i32 - Real::MIN_EXP + 3) as Real;
/// The same for `exp`.
pub(in crate::math) const EXP_LIMIT: Real = EXP2_LIMIT * LN_2;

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

/// With one factor in place of [`scale`], it has no subnormal results and overflows a little early.
#[inline(always)]
pub(in crate::math) fn approx_exp(x: Real) -> Real {
    const LOWEST: Real = (Real::MIN_EXP - 1) as Real * LN_2;
    const HIGHEST: Real = Real::MAX_EXP as Real * LN_2;
    // An integer minimum is quicker, where there is one. It can lose a NaN, but `r` keeps that.
    let limited = if Bits::BITS == 32 {
        Real::from_bits((x.to_bits() as SignedBits).min(HIGHEST.to_bits() as SignedBits) as Bits)
    } else {
        select_unpredictable(x > HIGHEST, HIGHEST, x)
    };
    let exponent = round_small(limited * LOG2_E, EXPONENT_BIAS);
    let r = x - exponent.value * LN_2_PARTS[0] - exponent.value * LN_2_PARTS[1];
    let power = Real::from_bits(exponent.low_bits << FRACTION_BITS);
    select_unpredictable(x < LOWEST, 0.0, (1.0 + r + r * r * exp_tail(r)) * power)
}

#[inline(always)]
pub(in crate::math) fn exp2(x: Real) -> Real {
    let x = clamp(x, -EXP2_LIMIT, EXP2_LIMIT);
    let exponent = nearest_exponent(x);
    let r = x - exponent.value;
    scale(1.0 + r * exp2_tail(r), exponent)
}
