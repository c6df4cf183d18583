//! `tan` for angles of a moderate size, from which π/2 is subtracted in parts.

use super::Real;
use super::bits::{ALL_WHOLE, Whole, clamp, round_magnitude_if};
use super::coefficients::{HALF_PI_PARTS, MAX_REDUCED_ANGLE};
use super::consts::{FRAC_2_PI, FRAC_PI_2};
use super::trig::Reduced;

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
fn limit(turns: Whole, r: Real) -> Reduced {
    const MAX_SQUARE: Real = MAX_REDUCED_ANGLE * MAX_REDUCED_ANGLE;
    let square = r * r;
    let square = if square > MAX_SQUARE { MAX_SQUARE } else { square };
    Reduced { turns: turns.low_bits, r: clamp(r, -MAX_REDUCED_ANGLE, MAX_REDUCED_ANGLE), square }
}

/// `a - b`, and what rounding took from it.
#[inline(always)]
fn subtract_with_error(a: Real, b: Real) -> (Real, Real) {
    let difference = a - b;
    (difference, (a - difference) - b)
}

#[inline(always)]
pub(in crate::math) fn approx_tan(x: Real) -> Real {
    // The tangent magnifies an error in the angle, so this reduction rounds only once.
    let (turns, r) = start_reduction(x);
    let (mut r, mut error) = subtract_with_error(r, turns.value * HALF_PI_PARTS[2]);
    if HAS_FIVE_PARTS {
        let (rest, next_error) = subtract_with_error(r, turns.value * HALF_PI_PARTS[3]);
        (r, error) = (rest, error + next_error);
    }
    limit(turns, r + (error - turns.value * LAST_PART)).tan(x)
}
