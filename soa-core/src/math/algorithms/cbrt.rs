//! `cbrt`: split off a power of eight, and correct a guess at the root of what is left.

use super::bits::{EXPONENT_BIAS, FRACTION_BITS, flip_sign, round_small};
use super::logarithm::split;
use super::{Bits, Real};

/// A number with this many significant bits has an exact cube.
const SHORT_BITS: u32 = Real::MANTISSA_DIGITS / 3;

/// Rounds a positive number to `SHORT_BITS`.
#[inline(always)]
fn shorten(x: Real) -> Real {
    const UNIT: Bits = 1 << (Real::MANTISSA_DIGITS - SHORT_BITS);
    Real::from_bits(x.to_bits().wrapping_add(UNIT / 2) & !(UNIT - 1))
}

#[inline(always)]
pub(in crate::math) fn cbrt(x: Real) -> Real {
    let (exponent, significand) = split(x.abs());
    let third = round_small(exponent * (1.0 / 3.0), EXPONENT_BIAS);
    // This is -1, 0 or 1, and there the two parabolas are `2^left` and about its cube root.
    let left = exponent - 3.0 * third.value;
    let reduced = significand * (1.0 + left * (0.75 + left * 0.25));
    let excess = significand - 1.0;
    let mut guess = (1.0 + left * (0.23311 + left * 0.02681))
        * (1.0 + excess * (1.0 / 3.0 - excess * (1.0 / 9.0)));
    if Bits::BITS == 64 {
        // One of Halley's steps takes it from 8 right bits to 24.
        let cube = guess * guess * guess;
        guess *= (cube + 2.0 * reduced) / (2.0 * cube + reduced);
    }

    // The residual is exact, so only the last addition rounds by much, and cubes have exact roots.
    let guess = shorten(guess);
    let cube = guess * guess * guess;
    let r = (reduced - cube) / cube;
    // The binomial series of `(1 + r)^(1/3) - 1`.
    let series = r * ((1.0 / 3.0 - r * (1.0 / 9.0)) + r * r * (5.0 / 81.0 - r * (10.0 / 243.0)));
    let root = (guess + guess * series) * Real::from_bits(third.low_bits << FRACTION_BITS);

    let is_ordinary = (x != 0.0) & (x.abs() <= Real::MAX);
    if is_ordinary { flip_sign(root, x.to_bits()) } else { x }
}
