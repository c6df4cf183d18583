//! `sin`, `cos` and `tan`: subtract the nearest multiple of π/2, and approximate what is left.

use core::hint::select_unpredictable;

use super::bits::flip_sign;
use super::coefficients::{cos_tail, sin_tail, tan_above, tan_below};
use super::reduction::reduce_large;
use super::window::SMALLEST_ANGLE;
use super::{Bits, Real};

/// The size of an angle, as quarter turns plus `r`, which is at most about π/4 from zero.
#[derive(Clone, Copy)]
pub(super) struct Reduced {
    /// Only the last two bits count.
    pub(super) turns: Bits,
    pub(super) r: Real,
    pub(super) square: Real,
}

impl Reduced {
    /// The sine after some more quarter turns, negated if the top bit of `sign` is set.
    /// For the same angle, the compiler shares the reduction and both polynomials between calls.
    #[inline(always)]
    fn shifted_sin(self, extra_turns: Bits, sign: Bits) -> Real {
        let Self { turns, r, square } = self;
        let quadrant = turns.wrapping_add(extra_turns);
        let (sine, cosine) = (r + r * square * sin_tail(square), 1.0 + square * cos_tail(square));
        let magnitude = select_unpredictable(quadrant & 1 == 1, cosine, sine);
        flip_sign(magnitude, sign ^ (quadrant << (Bits::BITS - 2)))
    }

    /// `angle` gives the sign.
    #[inline(always)]
    pub(super) fn sin(self, angle: Real) -> Real {
        self.shifted_sin(0, angle.to_bits())
    }

    #[inline(always)]
    pub(super) fn cos(self) -> Real {
        self.shifted_sin(1, 0)
    }

    /// `angle` gives the sign.
    #[inline(always)]
    pub(super) fn tan(self, angle: Real) -> Real {
        let Self { turns, r, square } = self;
        let above = r + r * square * tan_above(square);
        let below = 1.0 + square * tan_below(square);

        let odd_turn = turns << (Bits::BITS - 1);
        let (above, below) = if odd_turn != 0 { (below, above) } else { (above, below) };
        flip_sign(above / below, odd_turn ^ angle.to_bits())
    }
}

#[inline(always)]
fn reduce(x: Real) -> Reduced {
    let angle = x.abs();
    let (turns, rest) = reduce_large(angle);
    let is_small = angle < SMALLEST_ANGLE;
    // The product is NaN if the angle is not finite, and otherwise zero.
    let r = select_unpredictable(is_small, angle, rest + angle * 0.0);
    Reduced { turns: select_unpredictable(is_small, 0, turns), r, square: r * r }
}

#[inline(always)]
pub(in crate::math) fn sin(x: Real) -> Real {
    reduce(x).sin(x)
}

#[inline(always)]
pub(in crate::math) fn cos(x: Real) -> Real {
    reduce(x).cos()
}

#[inline(always)]
pub(in crate::math) fn sin_cos(x: Real) -> (Real, Real) {
    let reduced = reduce(x);
    (reduced.sin(x), reduced.cos())
}

#[inline(always)]
pub(in crate::math) fn tan(x: Real) -> Real {
    reduce(x).tan(x)
}
