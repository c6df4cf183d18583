//! `sin`, `cos` and `tan`: subtract the nearest multiple of π/2, and approximate what is left.

use super::bits::{Whole, clamp, flip_sign, round_magnitude};
use super::coefficients::{
    HALF_PI_PARTS, MAX_REDUCED_ANGLE, cos_tail, sin_tail, tan_above, tan_below,
};
use super::consts::FRAC_2_PI;
use super::{Bits, Real};

const LAST_PART: Real = HALF_PI_PARTS[HALF_PI_PARTS.len() - 1];
const HAS_FIVE_PARTS: bool = HALF_PI_PARTS.len() == 5;

/// The nearest number of quarter turns to `|x|`, and `|x|` less the first two parts of that many.
/// In the accurate range nothing is rounded yet.
#[inline(always)]
fn start_reduction(x: Real) -> (Whole, Real) {
    let angle = x.abs();
    let turns = round_magnitude(angle * FRAC_2_PI);
    (turns, angle - turns.value * HALF_PI_PARTS[0] - turns.value * HALF_PI_PARTS[1])
}

/// Far past the accurate range the reduction leaves a large angle, where the polynomials diverge.
#[inline(always)]
fn limit(angle: Real) -> Real {
    clamp(angle, -MAX_REDUCED_ANGLE, MAX_REDUCED_ANGLE)
}

#[inline(always)]
pub(in crate::math) fn sin_cos(x: Real) -> (Real, Real) {
    let (turns, mut r) = start_reduction(x);
    r -= turns.value * HALF_PI_PARTS[2];
    if HAS_FIVE_PARTS {
        r -= turns.value * HALF_PI_PARTS[3];
    }
    let r = limit(r - turns.value * LAST_PART);

    let square = r * r;
    let sin = r + r * square * sin_tail(square);
    let cos = 1.0 + square * cos_tail(square);

    let odd_turn = turns.low_bits << (Bits::BITS - 1);
    let half_turn = turns.low_bits << (Bits::BITS - 2);
    let (sin, cos) = if odd_turn != 0 { (cos, sin) } else { (sin, cos) };
    (flip_sign(sin, half_turn ^ x.to_bits()), flip_sign(cos, half_turn ^ odd_turn))
}

// Either needs both polynomials. Called on the same `x`, they share all but their last steps.
#[inline(always)]
pub(in crate::math) fn sin(x: Real) -> Real {
    sin_cos(x).0
}

#[inline(always)]
pub(in crate::math) fn cos(x: Real) -> Real {
    sin_cos(x).1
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
    let r = limit(r + (error - turns.value * LAST_PART));

    let square = r * r;
    let above = r + r * square * tan_above(square);
    let below = 1.0 + square * tan_below(square);

    let odd_turn = turns.low_bits << (Bits::BITS - 1);
    let (above, below) = if odd_turn != 0 { (below, above) } else { (above, below) };
    flip_sign(above / below, odd_turn ^ x.to_bits())
}
