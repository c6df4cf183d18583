//! The signs and special cases of `powf` and `powi`. Each type has its own `positive_power`.

use core::hint::select_unpredictable;

use super::bits::{ALL_WHOLE, clamp, flip_sign, round_magnitude};
use super::{Bits, Real, approx_positive_power, positive_power, whole_power};

/// To this power, every base but 1 overflows or underflows to zero.
const EXPONENT_LIMIT: Real = ALL_WHOLE * ALL_WHOLE;

#[inline(always)]
pub(in crate::math) fn powf(base: Real, exponent: Real) -> Real {
    or_special(positive_power(base.abs(), limit(exponent)), base, exponent)
}

#[inline(always)]
pub(in crate::math) fn approx_powf(base: Real, exponent: Real) -> Real {
    or_special(approx_positive_power(base.abs(), limit(exponent)), base, exponent)
}

#[inline(always)]
pub(in crate::math) fn powi(base: Real, exponent: i32) -> Real {
    let (size, square) = (base.abs(), base * base);
    // Zero, infinity and NaN give themselves or their inverses.
    let special = select_unpredictable(exponent < 0, 1.0 / size, size);
    // These round at most three times, and with a constant exponent the compiler drops the rest.
    let special = select_unpredictable(exponent == 0, 1.0, special);
    let special = select_unpredictable(exponent == 2, square, special);
    let special = select_unpredictable(exponent == 3, square * size, special);
    let special = select_unpredictable(exponent == 4, square * square, special);

    let is_ordinary = (size > 0.0) & (size <= Real::MAX) & !matches!(exponent, -1..=4);
    let power = select_unpredictable(is_ordinary, whole_power(size, exponent), special);
    flip_sign(power, ((exponent as Bits) << (Bits::BITS - 1)) & base.to_bits())
}

#[inline(always)]
fn limit(exponent: Real) -> Real {
    clamp(exponent, -EXPONENT_LIMIT, EXPONENT_LIMIT)
}

/// The result of `powf`, given the `power` of the base's size.
#[inline(always)]
fn or_special(power: Real, base: Real, exponent: Real) -> Real {
    let size = base.abs();
    let nearest = round_magnitude(exponent.abs());
    let is_whole = nearest.value == exponent.abs();
    let may_be_odd = is_whole & (exponent.abs() < 2.0 * ALL_WHOLE);
    let odd = if may_be_odd { nearest.low_bits << (Bits::BITS - 1) } else { 0 };

    // The special results are chosen first, so that only one select waits for `power`.
    let is_ordinary = (size > 0.0) & (size <= Real::MAX);
    // Zero, infinity and NaN give themselves or their inverses.
    let extreme = select_unpredictable(exponent < 0.0, 1.0 / size, size);
    let is_undefined = (is_ordinary & (base < 0.0) & !is_whole) | exponent.is_nan();
    let special = if is_undefined { Real::NAN } else { extreme };
    let is_one = (exponent == 0.0) | (base == 1.0);
    let special = if is_one { 1.0 } else { special };
    // A square rounds once, and with a constant exponent the compiler drops everything else.
    let is_square = exponent == 2.0;
    let special = select_unpredictable(is_square, base * base, special);

    let is_special = !is_ordinary | is_undefined | is_one | is_square;
    flip_sign(if is_special { special } else { power }, odd & base.to_bits())
}
