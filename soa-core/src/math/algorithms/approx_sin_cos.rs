//! `sin` and `cos` for angles of a moderate size, with few operations that wait for one another.

use core::hint::select_unpredictable;

use super::bits::{ALL_WHOLE, EXPONENT_MASK, SIGN_MASK, flip_sign, round_small};
use super::coefficients::{HALF_PI_PARTS, whole_cos, whole_sin};
use super::consts::FRAC_2_PI;
use super::{Bits, Real, SignedBits};

/// From here on, the reduction can leave an angle for which the polynomials are not within [-1, 1].
const HUGE: Real = ALL_WHOLE / 8.0;

/// Whether `x` is finite and at least `HUGE` in size.
#[inline(always)]
fn is_huge(x: Real) -> bool {
    // This carries the exponent of infinity and NaN into the sign, so one comparison will do.
    const CARRY: Bits = SIGN_MASK - EXPONENT_MASK;
    (x.abs().to_bits() + CARRY) as SignedBits >= const { (HUGE.to_bits() + CARRY) as SignedBits }
}

/// `x` less some quarter turns.
#[inline(always)]
fn subtract_turns(x: Real, turns: Real) -> Real {
    const LAST: Real = HALF_PI_PARTS[HALF_PI_PARTS.len() - 1];
    let mut r = x - turns * HALF_PI_PARTS[0] - turns * HALF_PI_PARTS[1] - turns * HALF_PI_PARTS[2];
    if HALF_PI_PARTS.len() == 5 {
        r -= turns * HALF_PI_PARTS[3];
    }
    // With no turns, each product has to be +0, or an angle of -0 would lose its sign.
    r - if LAST < 0.0 { (0.0 - turns) * -LAST } else { turns * LAST }
}

/// For the same angle, the compiler shares all but the last step between calls.
#[inline(always)]
pub(in crate::math) fn approx_sin_cos(x: Real) -> (Real, Real) {
    let turns = round_small(x * FRAC_2_PI, 0);
    let r = select_unpredictable(is_huge(x), 0.0, subtract_turns(x, turns.value));
    let square = r * r;

    // From one quadrant to the next, the results are (s, c), (c, -s), (-s, -c) and (-c, s).
    let quadrant = turns.low_bits << (Bits::BITS - 2);
    let sine = flip_sign(r, quadrant.wrapping_add(SIGN_MASK >> 1)) * whole_sin(square);
    let cosine = flip_sign(whole_cos(square), quadrant);
    let is_odd = turns.low_bits & 1 == 1;
    (select_unpredictable(is_odd, cosine, sine), select_unpredictable(is_odd, sine, cosine))
}

#[inline(always)]
pub(in crate::math) fn approx_sin(x: Real) -> Real {
    approx_sin_cos(x).0
}

#[inline(always)]
pub(in crate::math) fn approx_cos(x: Real) -> Real {
    approx_sin_cos(x).1
}
