//! `hypot`: scale both sides by a power of two, so that their squares stay in range.

use super::Real;
use super::bits::{EXPONENT_MASK, clamp};
use super::sqrt::sqrt;

#[inline(always)]
pub(in crate::math) fn hypot(x: Real, y: Real) -> Real {
    let (x, y) = (x.abs(), y.abs());
    let longer = if x > y { x } else { y };
    // Between these bounds, both the unit and its inverse are normal numbers.
    let longer = clamp(longer, Real::MIN_POSITIVE, 1.0 / Real::MIN_POSITIVE);
    let unit = longer.to_bits() & EXPONENT_MASK;
    let inverse = Real::from_bits(const { 2 * Real::to_bits(1.0) }.wrapping_sub(unit));

    let (width, height) = (x * inverse, y * inverse);
    let length = sqrt(width * width + height * height) * Real::from_bits(unit);
    // An infinite side wins over a NaN.
    if (x == Real::INFINITY) | (y == Real::INFINITY) { Real::INFINITY } else { length }
}
