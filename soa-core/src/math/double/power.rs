//! `powf` magnifies the error of its logarithm, so for `f64` it keeps that as a sum of two floats.

use core::f64::consts::LOG2_E;

use super::algorithms::bits::clamp;
use super::algorithms::exponential::{EXP_LIMIT, nearest_exponent, scale};
use super::algorithms::logarithm::split;
use super::coefficients::{LN_2_PARTS, exp_tail, ln_tail, long_ln_tail};

/// The first 26 significant bits of `x`. The product of two such numbers is exact.
#[inline(always)]
fn upper_half(x: f64) -> f64 {
    f64::from_bits(x.to_bits() & (u64::MAX << 27))
}

/// For `r = excess / (excess + 2)` and its first bits `r_high`, twice what those lack.
#[inline(always)]
fn twice_the_rest(excess: f64, r: f64, r_high: f64) -> f64 {
    let excess_high = upper_half(excess);
    let remainder =
        (excess - 2.0 * r_high) - r_high * excess_high - r_high * (excess - excess_high);
    // `1 - r` is `2 / (excess + 2)`.
    remainder * (1.0 - r)
}

/// `ln(x)` to about 64 bits, as a sum whose first part has 26 significant bits.
#[inline(always)]
fn ln_in_parts(x: f64) -> (f64, f64) {
    let (exponent, significand) = split(x);
    let excess = significand - 1.0;
    let r = excess / (significand + 1.0);
    // With 17 significant bits, it has an exact cube.
    let r_high = f64::from_bits(r.to_bits() & (u64::MAX << 36));
    let rest = twice_the_rest(excess, r, r_high);

    // The series is `2r + 2r³/3 + ..`, and its first two terms need more than one float each.
    let (square, twice_cube) = (r * r, 2.0 * r_high * (r_high * r_high));
    let cubic = upper_half(twice_cube * (1.0 / 3.0));
    let cubic_rest = (twice_cube - 3.0 * cubic) + rest * (square + r_high * (r + r_high));
    let tail = r * (square * square) * long_ln_tail(square);
    let small = (rest + cubic_rest * (1.0 / 3.0) + exponent * LN_2_PARTS[1]) + tail;

    let (large, medium) = (exponent * LN_2_PARTS[0], 2.0 * r_high);
    let high = upper_half(large + medium + cubic + small);
    (high, (large - high) + medium + cubic + small)
}

/// The same to about 58 bits.
#[inline(always)]
fn approx_ln_in_parts(x: f64) -> (f64, f64) {
    let (exponent, significand) = split(x);
    let excess = significand - 1.0;
    let r = excess / (significand + 1.0);
    let (r_high, square) = (upper_half(r), r * r);
    let rest = twice_the_rest(excess, r, r_high);

    let small = rest + exponent * LN_2_PARTS[1] + r * square * ln_tail(square);
    let (large, medium) = (exponent * LN_2_PARTS[0], 2.0 * r_high);
    let high = upper_half(large + medium + small);
    (high, (large - high) + medium + small)
}

/// `exp(high + low)`, where `low` is far smaller than `high`.
#[inline(always)]
fn exp_of_parts(high: f64, low: f64) -> f64 {
    let low = if high.abs() < EXP_LIMIT { low } else { 0.0 };
    let high = clamp(high, -EXP_LIMIT, EXP_LIMIT);
    let exponent = nearest_exponent((high + low) * LOG2_E);
    let r_high = high - exponent.value * LN_2_PARTS[0];
    let r_low = low - exponent.value * LN_2_PARTS[1];
    let r = r_high + r_low;

    // Only the last addition rounds by much, so that results such as 10³ come out exact.
    let head = 1.0 + r;
    let lost = (1.0 - head) + r_high + r_low;
    scale(head + (lost + r * r * exp_tail(r)), exponent)
}

#[inline(always)]
fn exp_of_product((ln_high, ln_low): (f64, f64), exponent: f64) -> f64 {
    let exponent_high = upper_half(exponent);
    exp_of_parts(exponent_high * ln_high, (exponent - exponent_high) * ln_high + exponent * ln_low)
}

/// `base` to the power `exponent`, if both are finite and `base` is positive.
#[inline(always)]
pub(super) fn positive_power(base: f64, exponent: f64) -> f64 {
    exp_of_product(ln_in_parts(base), exponent)
}

#[inline(always)]
pub(super) fn whole_power(base: f64, exponent: i32) -> f64 {
    positive_power(base, exponent.into())
}

#[inline(always)]
pub(super) fn approx_positive_power(base: f64, exponent: f64) -> f64 {
    exp_of_product(approx_ln_in_parts(base), exponent)
}
