//! `rem_euclid` with std's bits, and without `%`, which is a library call.
//!
//! With whole significands, the dividend is `x * 2^k` units and the divisor `m` units. Repeated
//! squaring modulo `m` gives `2^k` in the same few steps for any `k`. Each type has its own.

use super::bits::flip_sign;
use super::{Real, positive_remainder};

#[inline(always)]
pub(in crate::math) fn rem_euclid(dividend: Real, divisor: Real) -> Real {
    let (size, period) = (dividend.abs(), divisor.abs());
    let rest = positive_remainder(size, period);
    with_sign_of(dividend, if size < period { size } else { rest }, period)
}

/// The Euclidean remainder, from `rest = |dividend| % period`.
#[inline(always)]
pub(super) fn with_sign_of(dividend: Real, rest: Real, period: Real) -> Real {
    // As in std, a zero keeps the dividend's sign.
    let truncated = flip_sign(rest, dividend.to_bits());
    let wrapped = if truncated < 0.0 { truncated + period } else { truncated };
    let wrapped = if dividend.abs() <= Real::MAX { wrapped } else { Real::NAN };
    if period > 0.0 { wrapped } else { Real::NAN }
}
