//! Reduces an `f64` angle of any size, in integer arithmetic. AVX2 multiplies only 32 bits by 32, so
//! numbers are cut into digits of 30 bits, whose products can be added with no overflow.

use super::Bits;
use super::algorithms::bits::ALL_WHOLE;
use super::algorithms::window::{factors, skip};
use super::coefficients::HALF_PI_PARTS;

const DIGIT_BITS: u32 = 30;
const DIGIT_MASK: u64 = (1 << DIGIT_BITS) - 1;
/// Two bits of the first digit count quarter turns.
const FIRST_BITS: u32 = DIGIT_BITS - 2;

/// π/2 as a sum. The product of a digit and the first part is exact.
const HALF_PI_HIGH: f64 = HALF_PI_PARTS[0];
const HALF_PI_LOW: f64 = HALF_PI_PARTS[1] + (HALF_PI_PARTS[2] + HALF_PI_PARTS[3]);

#[inline(always)]
pub(super) fn four_words(words: [u64; 19], index: u64) -> [u64; 4] {
    let words = skip!(words, index & 8, [0 1 2 3 4 5 6 7 8 9 10]);
    let words = skip!(words, index & 4, [0 1 2 3 4 5 6]);
    let words = skip!(words, index & 2, [0 1 2 3 4]);
    skip!(words, index & 1, [0 1 2 3])
}

/// The low `BITS` bits of `column`, less half their range, divided by 2 to the power `PLACE`.
/// AVX2 cannot convert a 64-bit integer, so the digit goes into the low bits of a float.
#[inline(always)]
fn signed_digit<const BITS: u32, const PLACE: u32>(column: u64) -> f64 {
    let base = const { ALL_WHOLE / (1_u128 << PLACE) as f64 };
    let half_range = const { (1_u64 << (BITS - 1)) as f64 / (1_u128 << PLACE) as f64 };
    f64::from_bits(base.to_bits() | (column & ((1 << BITS) - 1))) - (base + half_range)
}

/// The nearest number of quarter turns, modulo 4, and the angle that is left.
#[inline(always)]
pub(super) fn reduce_large(angle: f64) -> (u64, f64) {
    let (significand, [first, second, third]) = factors(angle);
    let (upper, lower) = (significand >> DIGIT_BITS, significand & DIGIT_MASK);
    let digits = [
        first >> 34,
        (first >> 4) & DIGIT_MASK,
        (first << 26 | second >> 38) & DIGIT_MASK,
        (second >> 8) & DIGIT_MASK,
        (second << 22 | third >> 42) & DIGIT_MASK,
        (third >> 12) & DIGIT_MASK,
    ];

    // No `f64` is within 2⁻⁶² of a quarter turn, so 118 bits after the point are enough. Each digit
    // gains half its range here and loses it as a float. So each is rounded, and none cancels another.
    const HALF: u64 = 1 << (DIGIT_BITS - 1);
    let fifth = lower * digits[4] + upper * digits[5] + HALF;
    let fourth = lower * digits[3] + upper * digits[4] + HALF + (fifth >> DIGIT_BITS);
    let third = lower * digits[2] + upper * digits[3] + HALF + (fourth >> DIGIT_BITS);
    let second = lower * digits[1] + upper * digits[2] + HALF + (third >> DIGIT_BITS);
    let first = lower * digits[0] + upper * digits[1] + (HALF >> 2) + (second >> DIGIT_BITS);

    let a = signed_digit::<FIRST_BITS, FIRST_BITS>(first);
    let b = signed_digit::<DIGIT_BITS, { FIRST_BITS + DIGIT_BITS }>(second);
    let c = signed_digit::<DIGIT_BITS, { FIRST_BITS + 2 * DIGIT_BITS }>(third);
    let d = signed_digit::<DIGIT_BITS, { FIRST_BITS + 3 * DIGIT_BITS }>(fourth);

    // The tangent magnifies an error in the angle, so only the last addition rounds by much.
    let head = a * HALF_PI_HIGH + b * HALF_PI_HIGH;
    let lost = (a * HALF_PI_HIGH - head) + b * HALF_PI_HIGH;
    let small = d * HALF_PI_HIGH + ((a + b) + (c + d)) * HALF_PI_LOW;
    (first >> FIRST_BITS, head + ((lost + c * HALF_PI_HIGH) + small))
}
