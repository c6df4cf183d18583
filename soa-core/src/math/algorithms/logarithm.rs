//! `ln`, `ln_1p`, `log2` and `log10`: split off a power of two, and approximate what is left.

use super::bits::{ALL_WHOLE, EXPONENT_BIAS, FRACTION_BITS, FRACTION_MASK};
use super::coefficients::{LOG10_2_PARTS, ln_tail};
use super::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E, LOG10_E};
use super::{Bits, Real};

/// The exponent and the significand of a positive normal number. The significand is in [√½, √2).
#[inline(always)]
pub(in crate::math) fn split_normal(x: Real) -> (Real, Real) {
    const LOWEST: Bits = FRAC_1_SQRT_2.to_bits();
    let bits = x.to_bits().wrapping_add(const { Real::to_bits(1.0) - LOWEST });
    // AVX2 cannot convert a 64-bit integer, so it goes into the low bits of a float.
    let shifted = Real::from_bits((bits >> FRACTION_BITS) | const { ALL_WHOLE.to_bits() });
    let exponent = shifted - (ALL_WHOLE + EXPONENT_BIAS as Real);
    (exponent, Real::from_bits((bits & FRACTION_MASK) + LOWEST))
}

/// [`split_normal`], for subnormal numbers too.
#[inline(always)]
pub(in crate::math) fn split(x: Real) -> (Real, Real) {
    let is_subnormal = x < Real::MIN_POSITIVE;
    let (exponent, significand) = split_normal(x * if is_subnormal { ALL_WHOLE } else { 1.0 });
    (exponent - if is_subnormal { FRACTION_BITS as Real } else { 0.0 }, significand)
}

#[inline(always)]
fn ln_of_significand(significand: Real) -> Real {
    let excess = significand - 1.0;
    let r = excess / (significand + 1.0);
    let square = r * r;
    // `2r = excess - r * excess`, and `excess` is exact, so the error of `r` counts for little.
    excess - r * (excess - square * ln_tail(square))
}

/// `exponent` if `x` is positive and finite, or else what any logarithm of `x` is. Adding the
/// significand's logarithm keeps that, and these selects need not wait for the polynomial.
#[inline(always)]
fn or_special(exponent: Real, x: Real) -> Real {
    let exponent = if x <= Real::MAX { exponent } else { x };
    let not_positive = if x < 0.0 { Real::NAN } else { Real::NEG_INFINITY };
    if x <= 0.0 { not_positive } else { exponent }
}

#[inline(always)]
pub(in crate::math) fn ln(x: Real) -> Real {
    let (exponent, significand) = split(x);
    or_special(exponent, x) * LN_2 + ln_of_significand(significand)
}

#[inline(always)]
pub(in crate::math) fn ln_1p(x: Real) -> Real {
    let sum = 1.0 + x;
    let (exponent, significand) = split_normal(sum);
    // What rounding took from the sum, times the slope of the logarithm there.
    let correction = (x - (sum - 1.0)) / sum;
    let correction = if (sum > 0.0) & (sum <= Real::MAX) { correction } else { 0.0 };
    (or_special(exponent, sum) * LN_2 + (ln_of_significand(significand) + correction)).copysign(x)
}

#[inline(always)]
pub(in crate::math) fn log2(x: Real) -> Real {
    let (exponent, significand) = split(x);
    or_special(exponent, x) + ln_of_significand(significand) * LOG2_E
}

#[inline(always)]
pub(in crate::math) fn log10(x: Real) -> Real {
    let (exponent, significand) = split(x);
    // With the constant in two parts, powers of ten come out exact.
    let small = exponent * LOG10_2_PARTS[1] + ln_of_significand(significand) * LOG10_E;
    or_special(exponent, x) * LOG10_2_PARTS[0] + small
}
