//! The bits of 2/π that matter to an angle of a given size, for Payne and Hanek's reduction.
//!
//! An angle is a whole number times a power of two. Earlier bits of 2/π add only full turns to its
//! product with that, and later ones add too little to show.

use super::bits::{EXPONENT_BIAS, FRACTION_BITS, FRACTION_MASK};
use super::coefficients::TWO_OVER_PI;
use super::reduction::four_words;
use super::{Bits, Real};

/// The smallest angle that [`factors`] takes.
pub(in crate::math) const SMALLEST_ANGLE: Real = 0.5;

/// Drops the first `$count` words if `$index` has that bit, and keeps as many as are listed.
/// Reading a table at an index would keep a loop scalar.
macro_rules! skip {
    ($words:ident, $index:ident & $count:literal, [$($at:literal)*]) => {{
        let mask = (($index & $count != 0) as Bits).wrapping_neg();
        [$($words[$at] ^ (($words[$at] ^ $words[$at + $count]) & mask)),*]
    }};
}
pub(in crate::math) use skip;

/// The angle's significand and three words of 2/π. The low three words of their product are the
/// angle in quarter turns, modulo 4, with two bits before the point.
#[inline(always)]
pub(in crate::math) fn factors(angle: Real) -> (Bits, [Bits; 3]) {
    let bits = angle.to_bits();
    let significand = (bits & FRACTION_MASK) | (FRACTION_MASK + 1);
    // The lowest two exponents share a window, which makes the number of windows a power of two.
    let (significand, bits) =
        if angle < 1.0 { (significand, Real::to_bits(1.0)) } else { (significand << 1, bits) };
    let start = (bits >> FRACTION_BITS).wrapping_sub(EXPONENT_BIAS);

    let [a, b, c, d] = four_words(TWO_OVER_PI, start / Bits::BITS as Bits);
    let shift = start % Bits::BITS as Bits;
    (significand, [join(a, b, shift), join(b, c, shift), join(c, d, shift)])
}

#[inline(always)]
fn join(high: Bits, low: Bits, shift: Bits) -> Bits {
    (high << shift) | (low >> 1 >> (Bits::BITS as Bits - 1 - shift))
}
