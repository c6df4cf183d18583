//! The exact remainder of two `f32`s. An `f64` holds the product of two significands exactly.

use super::algorithms::bits::{FRACTION_BITS, FRACTION_MASK};
use crate::math::double::algorithms::bits as wide;

/// The exponent of the last bit of the smallest `f32`, plus the bias of an `f64`.
const LOWEST_UNIT: u32 = wide::EXPONENT_BIAS as u32 - 149;

/// `x` as a whole number, and by how many doublings its unit is above the smallest `f32`.
#[inline(always)]
fn split(x: f32) -> (f64, u32) {
    let is_subnormal = x < f32::MIN_POSITIVE;
    let doublings = if is_subnormal { 0 } else { (x.to_bits() >> FRACTION_BITS).wrapping_sub(1) };
    let leading_bit = if is_subnormal { 0 } else { FRACTION_MASK + 1 };
    ((x.to_bits() & FRACTION_MASK | leading_bit) as i32 as f64, doublings)
}

#[inline(always)]
fn power_of_two(biased_exponent: u32) -> f64 {
    f64::from_bits((biased_exponent as u64) << wide::FRACTION_BITS)
}

/// The `x - n * modulus` that is nearest to zero. It is exact if `|x|` is at most 2⁵².
#[inline(always)]
fn reduce(x: f64, modulus: f64, inverse: f64) -> f64 {
    x - wide::round_small(x * inverse, 0).value * modulus
}

/// `size % period`, if both are finite and `0 < period <= size`.
#[inline(always)]
pub(super) fn positive_remainder(size: f32, period: f32) -> f32 {
    const BIAS: u32 = wide::EXPONENT_BIAS as u32;
    let ((significand, doublings), (modulus, unit)) = (split(size), split(period));
    let inverse = 1.0 / modulus;

    // `shift = 6 * sixth + left`. The product divides by 6 for every shift up to 255.
    let shift = doublings.wrapping_sub(unit) & 0xFF;
    let sixth = (shift * 171) >> 10;
    let left = shift - 6 * sixth;

    let once = reduce(power_of_two(BIAS + sixth), modulus, inverse);
    let twice = reduce(once * once, modulus, inverse);
    let four_times = reduce(twice * twice, modulus, inverse);
    let others = reduce(significand * power_of_two(BIAS + left) * twice, modulus, inverse);
    let rest = reduce(others * four_times, modulus, inverse);

    let rest = rest + if rest < 0.0 { modulus } else { 0.0 };
    (rest * power_of_two(LOWEST_UNIT + unit)) as f32
}
