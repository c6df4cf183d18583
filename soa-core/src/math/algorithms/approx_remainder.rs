//! `rem_euclid` from a rounded quotient.

use super::Real;
use super::bits::round_magnitude;
use super::remainder::with_sign_of;

#[inline(always)]
pub(in crate::math) fn approx_rem_euclid(dividend: Real, divisor: Real) -> Real {
    let (size, period) = (dividend.abs(), divisor.abs());
    let quotient = size / period;
    let nearest = round_magnitude(quotient).value;
    let floor = nearest - if nearest > quotient { 1.0 } else { 0.0 };

    // An infinite period would give `0 * ∞`.
    let finite_period = if period > Real::MAX { Real::MAX } else { period };
    let rest = size - floor * finite_period;
    // Rounding takes it out of range only if a multiple of the period is within 1 ULP.
    let rest = if rest > 0.0 { rest } else { 0.0 };
    let rest = if rest < period { rest } else { 0.0 };
    with_sign_of(dividend, rest, period)
}
