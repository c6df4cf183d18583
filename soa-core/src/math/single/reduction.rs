//! Reduces an `f32` angle of any size, in integer arithmetic.

use core::f64::consts::FRAC_PI_2;

use super::Bits;
use super::algorithms::window::{factors, skip};

/// The angle that the last bit of the product's top word stands for.
const UNIT: f64 = FRAC_PI_2 / (1_u64 << 32) as f64;

#[inline(always)]
pub(super) fn four_words(words: [u32; 7], index: u32) -> [u32; 4] {
    let words = skip!(words, index & 2, [0 1 2 3 4]);
    skip!(words, index & 1, [0 1 2 3])
}

/// The nearest number of quarter turns, modulo 4, and the angle that is left.
#[inline(always)]
pub(super) fn reduce_large(angle: f32) -> (u32, f32) {
    let (significand, [first, second, third]) = factors(angle);
    let wide = significand as u64;
    // No `f32` is within 2⁻³⁰ of a quarter turn, so 62 bits after the point are enough.
    let lower = wide * second as u64 + ((wide * third as u64) >> 32);
    let (high, low) =
        (significand.wrapping_mul(first).wrapping_add((lower >> 32) as u32), lower as u32);

    let fraction = (high << 2) as i32 as f64 + (low >> 1) as i32 as f64 / (1 << 29) as f64;
    (high.wrapping_add(1 << 29) >> 30, (fraction * UNIT) as f32)
}
