//! Normal numbers, by the method of Box and Muller (1958).
//!
//! It has its own series, and not those of `math`, because replays depend on every bit.

use core::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_4, LN_2};

use crate::math::sqrt_f32;

const TWO_TO_MINUS_31: f32 = 1.0 / (1_u32 << 31) as f32;

/// Two independent standard normals from 64 random bits.
#[inline(always)]
pub(super) fn pair(radius_bits: u32, angle_bits: u32) -> (f32, f32) {
    let above_zero = ((radius_bits >> 1).cast_signed() as f32 + 0.5) * TWO_TO_MINUS_31;
    let radius = sqrt_f32(-2.0 * ln(above_zero));
    // An angle within a quarter of the circle. The two low bits choose the quarter.
    let (sin, cos) =
        sin_cos((angle_bits & !3).cast_signed() as f32 * (FRAC_PI_4 * TWO_TO_MINUS_31));
    let radius = f32::from_bits(radius.to_bits() ^ angle_bits << 31);
    let (x, y) = if angle_bits & 2 == 0 { (cos, sin) } else { (sin, cos) };
    (radius * x, radius * y)
}

/// For a positive, normal `x`.
#[inline(always)]
fn ln(x: f32) -> f32 {
    let exponent = x.to_bits().wrapping_sub(FRAC_1_SQRT_2.to_bits()).cast_signed() >> 23;
    let near_one = f32::from_bits(x.to_bits().wrapping_sub((exponent << 23).cast_unsigned()));
    let ratio = (near_one - 1.0) / (near_one + 1.0);
    let square = ratio * ratio;
    let series = 2.0 + square * (2.0 / 3.0 + square * (2.0 / 5.0 + square * (2.0 / 7.0)));
    ratio * series + exponent as f32 * LN_2
}

/// For an angle within π/4 of 0.
#[inline(always)]
fn sin_cos(angle: f32) -> (f32, f32) {
    let square = angle * angle;
    let sin = 1.0 + square * (-1.0 / 6.0 + square * (1.0 / 120.0 + square * (-1.0 / 5040.0)));
    let cos = 1.0 / 24.0 + square * (-1.0 / 720.0 + square * (1.0 / 40320.0));
    (angle * sin, 1.0 + square * (-0.5 + square * cos))
}

#[cfg(test)]
mod tests {
    use std::f64::consts::FRAC_PI_4;

    #[test]
    fn it_is_the_transform_of_box_and_muller() {
        let steps =
            (0..if cfg!(miri) { 50 } else { 50_000 }).map(|n: u32| n.wrapping_mul(0x9e37_79b9));
        for bits in steps.chain([0, 1, 2, u32::MAX]) {
            let (radius_bits, angle_bits) = (bits >> (bits % 32), bits.rotate_left(9) & !3);
            let share = f64::from((radius_bits >> 1) as f32 + 0.5) / f64::from(1_u32 << 31);
            let angle = f64::from(angle_bits.cast_signed()) / f64::from(1_u32 << 31) * FRAC_PI_4;
            let radius = (-2.0 * share.ln()).sqrt();
            let (x, y) = super::pair(radius_bits, angle_bits);
            let errors = [f64::from(x) - radius * angle.cos(), f64::from(y) - radius * angle.sin()];
            assert!(errors.iter().all(|error| error.abs() <= 1e-6 * radius), "{bits}: {errors:?}");
        }
    }
}
