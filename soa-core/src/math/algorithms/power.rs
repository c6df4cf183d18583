//! The signs and special cases of `powf`. Each type has its own `positive_power`.

use super::bits::{ALL_WHOLE, clamp, flip_sign, round_magnitude};
use super::{Bits, Real, positive_power};

/// To this power, every base but 1 overflows or underflows to zero.
const EXPONENT_LIMIT: Real = ALL_WHOLE * ALL_WHOLE;

#[inline(always)]
pub(in crate::math) fn powf(base: Real, exponent: Real) -> Real {
    let size = base.abs();
    let power = positive_power(size, clamp(exponent, -EXPONENT_LIMIT, EXPONENT_LIMIT));

    // A base of zero, infinity or NaN gives itself or its inverse, and a NaN exponent gives NaN.
    let inverse = if size == 0.0 { Real::INFINITY } else { 0.0 };
    let extreme = if exponent < 0.0 { inverse } else { size };
    let power = if (size == 0.0) | (size == Real::INFINITY) { extreme } else { power };

    let nearest = round_magnitude(exponent.abs());
    let is_whole = nearest.value == exponent.abs();
    let may_be_odd = is_whole & (exponent.abs() < 2.0 * ALL_WHOLE);
    let odd = if may_be_odd { nearest.low_bits << (Bits::BITS - 1) } else { 0 };
    let power = flip_sign(power, odd & base.to_bits());

    let is_complex = (base < 0.0) & (base > Real::NEG_INFINITY) & !is_whole;
    let power = if is_complex | base.is_nan() | exponent.is_nan() { Real::NAN } else { power };
    let power = if (exponent == 0.0) | (base == 1.0) { 1.0 } else { power };

    // These are exact, and if the exponent is a constant the compiler drops all of the above.
    let power = if exponent == 1.0 { base } else { power };
    if exponent == 2.0 { base * base } else { power }
}
