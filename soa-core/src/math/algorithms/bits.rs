//! The layout of a float, and rounding that vectorises. `round` and `floor` are library calls on
//! SSE2, and `as` from a float to an integer converts one lane at a time.

use super::{Bits, Real};

pub(in crate::math) const FRACTION_BITS: u32 = Real::MANTISSA_DIGITS - 1;
pub(in crate::math) const FRACTION_MASK: Bits = (1 << FRACTION_BITS) - 1;
pub(in crate::math) const EXPONENT_MASK: Bits = Real::INFINITY.to_bits();
pub(in crate::math) const EXPONENT_BIAS: Bits = Real::MAX_EXP as Bits - 1;
pub(in crate::math) const SIGN_MASK: Bits = 1 << (Bits::BITS - 1);

/// From here on every float is a whole number. Up to twice this, they are 1 apart.
pub(in crate::math) const ALL_WHOLE: Real = (FRACTION_MASK + 1) as Real;

/// A whole number in two forms.
#[derive(Clone, Copy)]
pub(in crate::math) struct Whole {
    pub(in crate::math) value: Real,
    /// Only the low bits are the number's.
    pub(in crate::math) low_bits: Bits,
}

/// Rounds `x`, which is not negative. `low_bits` is right if `x < 2 * ALL_WHOLE`.
#[inline(always)]
pub(in crate::math) fn round_magnitude(x: Real) -> Whole {
    round_magnitude_if(x < ALL_WHOLE, x)
}

/// [`round_magnitude`], for a caller that knows whether `x < ALL_WHOLE` before it knows `x`.
#[inline(always)]
pub(in crate::math) fn round_magnitude_if(may_have_fraction: bool, x: Real) -> Whole {
    let shift = if may_have_fraction { ALL_WHOLE } else { 0.0 };
    let shifted = x + shift;
    Whole { value: shifted - shift, low_bits: shifted.to_bits() }
}

/// Rounds `x`, which is far smaller than `ALL_WHOLE`, and adds `bias` to `low_bits` at no cost.
#[inline(always)]
pub(in crate::math) fn round_small(x: Real, bias: Bits) -> Whole {
    let shift = 1.5 * ALL_WHOLE + bias as Real;
    let shifted = x + shift;
    Whole { value: shifted - shift, low_bits: shifted.to_bits() }
}

/// Keeps a NaN. Unlike std's `clamp`, it cannot panic.
#[inline(always)]
pub(in crate::math) fn clamp(x: Real, low: Real, high: Real) -> Real {
    let x = if x < low { low } else { x };
    if x > high { high } else { x }
}

/// Negates `x` if the top bit of `sign` is set.
#[inline(always)]
pub(in crate::math) fn flip_sign(x: Real, sign: Bits) -> Real {
    Real::from_bits(x.to_bits() ^ (sign & SIGN_MASK))
}
