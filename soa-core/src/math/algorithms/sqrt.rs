//! A square root, which `core` lacks. Both versions round correctly, so their bits are the same.

use super::bits::{ALL_WHOLE, FRACTION_BITS, FRACTION_MASK};
use super::{Bits, Real, SignedBits};

/// The square root of any `x` that is not subnormal.
#[inline(always)]
pub(crate) fn sqrt(x: Real) -> Real {
    #[cfg(feature = "std")]
    return x.sqrt();
    #[cfg(not(feature = "std"))]
    return software_sqrt(x);
}

/// [`sqrt`], for subnormal numbers too.
#[inline(always)]
pub(in crate::math) fn sqrt_of_any(x: Real) -> Real {
    if cfg!(feature = "std") {
        return sqrt(x);
    }
    let is_small = x < Real::MIN_POSITIVE;
    let root = sqrt(x * if is_small { ALL_WHOLE * ALL_WHOLE } else { 1.0 });
    root * if is_small { 1.0 / ALL_WHOLE } else { 1.0 }
}

#[inline(always)]
#[cfg_attr(feature = "std", allow(dead_code))]
fn software_sqrt(x: Real) -> Real {
    const ONE: Bits = Real::to_bits(1.0);
    const LEADING_BIT: Bits = 1 << FRACTION_BITS;

    // `x = reduced * 4^n`, with `reduced` in [1, 4).
    let offset = x.to_bits().wrapping_sub(ONE) & (2 * LEADING_BIT - 1);
    let reduced = Real::from_bits(ONE + offset);
    let power_of_two = Real::from_bits(x.to_bits().wrapping_sub(offset).wrapping_add(ONE) >> 1);

    // Halving the bits is right to 6%. Each of Newton's steps doubles the number of right digits.
    let mut root = Real::from_bits(ONE + (offset >> 1));
    root = 0.5 * (root + reduced / root);
    root = 0.5 * (root + reduced / root);
    root = 0.5 * (root + reduced / root);
    if Bits::BITS == 64 {
        root = 0.5 * (root + reduced / root);
    }

    // The root is now within 1 ULP. The residual is small, so its low bits are all of it.
    let whole_root = root.to_bits().wrapping_sub(ONE - LEADING_BIT);
    let significand = (offset & FRACTION_MASK) | LEADING_BIT;
    let whole_square = significand + if offset >= LEADING_BIT { significand } else { 0 };
    let residual =
        (whole_square << FRACTION_BITS).wrapping_sub(whole_root.wrapping_mul(whole_root));
    let is_low = residual as SignedBits > whole_root as SignedBits;
    let is_high = residual.wrapping_add(whole_root) as SignedBits <= 0;
    let rounded = root.to_bits().wrapping_add(is_low as Bits).wrapping_sub(is_high as Bits);

    let root = Real::from_bits(rounded) * power_of_two;
    let special = if x < 0.0 { Real::NAN } else { x };
    if (x > 0.0) & (x < Real::INFINITY) { root } else { special }
}

#[cfg(test)]
mod tests {
    use super::{Bits, Real, software_sqrt};

    const SAMPLES: Bits = if cfg!(miri) { 50 } else { 200_000 };

    fn check(x: Real) {
        let (found, expected) = (software_sqrt(x), x.sqrt());
        let both_nan = found.is_nan() && expected.is_nan();
        assert!(both_nan || found.to_bits() == expected.to_bits(), "sqrt({x:e}) gave {found:e}");
    }

    #[test]
    fn software_sqrt_matches_the_hardware() {
        let (low, high) = (Real::MIN_POSITIVE.to_bits(), Real::MAX.to_bits());
        for bits in (0..SAMPLES).map(|i| low + (high - low) / SAMPLES * i) {
            check(Real::from_bits(bits));
        }
        for x in [0.0, -0.0, -1.0, Real::MAX, Real::INFINITY, Real::NEG_INFINITY, Real::NAN] {
            check(x);
        }
    }

    /// Next to a power of two, roots are nearest to halfway between two floats.
    #[test]
    fn software_sqrt_rounds_close_calls() {
        for power in [1.0, 2.0, 4.0].map(Real::to_bits) {
            for bits in power - SAMPLES / 10..power + SAMPLES / 10 {
                check(Real::from_bits(bits));
            }
        }
    }
}
