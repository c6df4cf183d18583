//! `sin`, `cos` and `tan`: subtract the nearest multiple of π/2, and approximate what is left.

use core::hint::select_unpredictable;

use super::bits::{ALL_WHOLE, Whole, clamp, flip_sign, round_magnitude_if};
use super::coefficients::{
    HALF_PI_PARTS, MAX_REDUCED_ANGLE, cos_tail, sin_tail, tan_above, tan_below,
};
use super::consts::{FRAC_2_PI, FRAC_PI_2};
use super::{Bits, Real};

const LAST_PART: Real = HALF_PI_PARTS[HALF_PI_PARTS.len() - 1];
const HAS_FIVE_PARTS: bool = HALF_PI_PARTS.len() == 5;

/// The nearest number of quarter turns to `|x|`, and `|x|` less the first two parts of that many.
/// In the accurate range, nothing is rounded yet.
#[inline(always)]
fn start_reduction(x: Real) -> (Whole, Real) {
    let angle = x.abs();
    let turns = round_magnitude_if(angle < ALL_WHOLE * FRAC_PI_2, angle * FRAC_2_PI);
    (turns, angle - turns.value * HALF_PI_PARTS[0] - turns.value * HALF_PI_PARTS[1])
}

/// `r` and its square, kept where the polynomials hold. Far past the accurate range, the reduction
/// can leave any angle. The square has its own limit, so that it need not wait for that of `r`.
#[inline(always)]
fn limit(r: Real) -> (Real, Real) {
    const MAX_SQUARE: Real = MAX_REDUCED_ANGLE * MAX_REDUCED_ANGLE;
    let square = r * r;
    let square = if square > MAX_SQUARE { MAX_SQUARE } else { square };
    (clamp(r, -MAX_REDUCED_ANGLE, MAX_REDUCED_ANGLE), square)
}

/// The sine of `|x|` plus some quarter turns, negated if the top bit of `sign` is set.
/// For the same `x`, the compiler shares the reduction and both polynomials between calls.
#[inline(always)]
fn shifted_sin(x: Real, extra_turns: Bits, sign: Bits) -> Real {
    let (turns, mut r) = start_reduction(x);
    r -= turns.value * HALF_PI_PARTS[2];
    if HAS_FIVE_PARTS {
        r -= turns.value * HALF_PI_PARTS[3];
    }
    let (r, square) = limit(r - turns.value * LAST_PART);

    let quadrant = turns.low_bits.wrapping_add(extra_turns);
    let (sine, cosine) = (r + r * square * sin_tail(square), 1.0 + square * cos_tail(square));
    let magnitude = select_unpredictable(quadrant & 1 == 1, cosine, sine);
    flip_sign(magnitude, sign ^ (quadrant << (Bits::BITS - 2)))
}

#[inline(always)]
pub(in crate::math) fn sin(x: Real) -> Real {
    shifted_sin(x, 0, x.to_bits())
}

#[inline(always)]
pub(in crate::math) fn cos(x: Real) -> Real {
    shifted_sin(x, 1, 0)
}

#[inline(always)]
pub(in crate::math) fn sin_cos(x: Real) -> (Real, Real) {
    (sin(x), cos(x))
}

/// `a - b`, and what rounding took from it.
#[inline(always)]
fn subtract_with_error(a: Real, b: Real) -> (Real, Real) {
    let difference = a - b;
    (difference, (a - difference) - b)
}

#[inline(always)]
pub(in crate::math) fn tan(x: Real) -> Real {
    // The tangent magnifies an error in the angle, so this reduction rounds only once.
    let (turns, r) = start_reduction(x);
    let (mut r, mut error) = subtract_with_error(r, turns.value * HALF_PI_PARTS[2]);
    if HAS_FIVE_PARTS {
        let (rest, next_error) = subtract_with_error(r, turns.value * HALF_PI_PARTS[3]);
        (r, error) = (rest, error + next_error);
    }
    let (r, square) = limit(r + (error - turns.value * LAST_PART));

    let above = r + r * square * tan_above(square);
    let below = 1.0 + square * tan_below(square);

    let odd_turn = turns.low_bits << (Bits::BITS - 1);
    let (above, below) = if odd_turn != 0 { (below, above) } else { (above, below) };
    flip_sign(above / below, odd_turn ^ x.to_bits())
}
