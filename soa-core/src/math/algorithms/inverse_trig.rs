//! `asin`, `acos`, `atan` and `atan2`.

use super::Real;
use super::bits::flip_sign;
use super::coefficients::{asin_tail, atan_tail};
use super::consts::{FRAC_PI_2, PI};
use super::sqrt::sqrt;

/// `asin(size)` up to 0.5. Past there, where that is too steep to fit, `acos(size) / 2`.
#[inline(always)]
fn reduced_asin(size: Real) -> Real {
    let (near_zero, near_one) = (size * size, 0.5 - 0.5 * size);
    let root = sqrt(near_one);
    // Each is the smaller of its pair on its own side of 0.5. A NaN root is kept.
    let square = if near_zero < near_one { near_zero } else { near_one };
    let r = if size < root { size } else { root };
    r + r * square * asin_tail(square)
}

#[inline(always)]
pub(in crate::math) fn asin(x: Real) -> Real {
    let angle = reduced_asin(x.abs());
    let steep = FRAC_PI_2 - (angle + angle);
    flip_sign(if x.abs() > 0.5 { steep } else { angle }, x.to_bits())
}

#[inline(always)]
pub(in crate::math) fn acos(x: Real) -> Real {
    let angle = flip_sign(reduced_asin(x.abs()), x.to_bits());
    let steep = (angle + angle) + if x < 0.0 { PI } else { 0.0 };
    let shallow = FRAC_PI_2 - angle;
    if x.abs() > 0.5 { steep } else { shallow }
}

/// The angle in the first quadrant, from the shorter side divided by the longer.
#[inline(always)]
fn first_quadrant(ratio: Real, is_steep: bool) -> Real {
    let square = ratio * ratio;
    let angle = ratio + ratio * square * atan_tail(square);
    (angle - if is_steep { FRAC_PI_2 } else { 0.0 }).abs()
}

#[inline(always)]
pub(in crate::math) fn atan(x: Real) -> Real {
    let size = x.abs();
    let inverse = 1.0 / size;
    let ratio = if inverse < size { inverse } else { size };
    flip_sign(first_quadrant(ratio, size > 1.0), x.to_bits())
}

#[inline(always)]
pub(in crate::math) fn atan2(y: Real, x: Real) -> Real {
    let (height, width) = (y.abs(), x.abs());
    // If either is NaN, one of these is.
    let shorter = if width < height { width } else { height };
    let longer = if height > width { height } else { width };
    let quotient = shorter / longer;
    // Two zeros or two infinities have no quotient.
    let if_equal = if longer == 0.0 { 0.0 } else { 1.0 };
    let ratio = if height == width { if_equal } else { quotient };

    let angle = first_quadrant(ratio, height > width);
    let zero_or_pi = FRAC_PI_2 - FRAC_PI_2.copysign(x);
    (angle - zero_or_pi).copysign(y)
}
