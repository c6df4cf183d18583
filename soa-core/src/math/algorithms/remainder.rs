//! `rem_euclid`, without `%`, which is a library call.

use super::Real;
use super::bits::{flip_sign, round_magnitude};

#[inline(always)]
pub(in crate::math) fn rem_euclid(dividend: Real, divisor: Real) -> Real {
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

    // As in std, a zero keeps the dividend's sign.
    let truncated = flip_sign(rest, dividend.to_bits());
    let wrapped = if truncated < 0.0 { truncated + period } else { truncated };
    let wrapped = if size <= Real::MAX { wrapped } else { Real::NAN };
    if period > 0.0 { wrapped } else { Real::NAN }
}
