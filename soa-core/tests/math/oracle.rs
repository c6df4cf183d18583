//! Each function to far more bits than an `f64` has, from Taylor series.

use std::f64::consts::{FRAC_PI_2, LN_2};

use crate::format::{Format, exponent_of, power_of_two, times_power_of_two};
use crate::functions::Function;
use crate::wide::Wide;

const ONE: Wide = Wide::of(1.0);
const TWO: Wide = Wide::of(2.0);
const WIDE_LN_2: Wide = Wide { high: LN_2, low: 2.3190468138462996e-17 };
const HALF_PI: [f64; 4] =
    [FRAC_PI_2, 6.123233995736766e-17, -1.4973849048591698e-33, 5.562271104316826e-50];
/// `HALF_PI` is too short for more. std's results serve there, and add half a ULP to an error.
const LARGEST_ANGLE: f64 = 1e12;

/// `value * 2^scale`, for finite arguments that are in the domain and not zero.
pub(crate) fn evaluate(function: Function, x: f64, y: f64) -> (Wide, i32) {
    let wide = Wide::of(x);
    let value = match function {
        Function::Sin => sin_cos(x).0,
        Function::Cos => sin_cos(x).1,
        Function::Tan if x.abs() > LARGEST_ANGLE => Wide::of(x.tan()),
        Function::Tan => sin_cos(x).0 / sin_cos(x).1,
        Function::Asin => angle(wide, ((ONE - wide) * (ONE + wide)).sqrt()),
        Function::Acos => angle(((ONE - wide) * (ONE + wide)).sqrt(), wide),
        Function::Atan => return atan2(x, 1.0),
        Function::Atan2 => return atan2(x, y),
        Function::Exp => return exp(wide),
        Function::Exp2 => return exp(Wide::of(x.clamp(-2e3, 2e3)) * WIDE_LN_2),
        Function::Ln => ln(x),
        Function::Log2 => ln(x) / WIDE_LN_2,
        Function::Log10 => ln(x) / ln(10.0),
        Function::Powf => {
            let (size, scale) = exp(ln(x.abs()) * Wide::of(y.clamp(-1e30, 1e30)));
            return (if x < 0.0 && y % 2.0 != 0.0 { -size } else { size }, scale);
        }
        Function::Tanh => tanh(x),
        Function::Hypot => {
            let scale = exponent_of(x).max(exponent_of(y));
            let [x, y] = [x, y].map(|side| Wide::of(times_power_of_two(side, -scale)));
            return ((x * x + y * y).sqrt(), scale);
        }
        _ => unreachable!("std's `%` is exact, and `approx` has no function of its own"),
    };
    (value, 0)
}

fn sin_cos(x: f64) -> (Wide, Wide) {
    if x.abs() > LARGEST_ANGLE {
        return (Wide::of(x.sin()), Wide::of(x.cos()));
    }
    let turns = (x / FRAC_PI_2).round();
    let r = HALF_PI.iter().fold(Wide::of(x), |r, &part| {
        let product = Wide::product(turns, part);
        r - Wide::of(product.high) - Wide::of(product.low)
    });
    let (mut sin, mut cos) = (ONE, ONE);
    for n in (1..=11).rev().map(|i| f64::from(2 * i)) {
        sin = ONE - sin * r * r / Wide::of(n * (n + 1.0));
        cos = ONE - cos * r * r / Wide::of(n * (n - 1.0));
    }
    let sin = sin * r;
    [(sin, cos), (cos, -sin), (-sin, -cos), (-cos, sin)][turns.rem_euclid(4.0) as usize]
}

/// std's angle, corrected by the tangent of the angle that is left.
fn angle(y: Wide, x: Wide) -> Wide {
    let guess = y.high.atan2(x.high);
    let (sin, cos) = sin_cos(guess);
    Wide::of(guess) + (y * cos - x * sin) / (x * cos + y * sin)
}

fn atan2(y: f64, x: f64) -> (Wide, i32) {
    let unit = |side: f64, exponent: i32| Wide::of(times_power_of_two(side, -exponent));
    let (y_exponent, x_exponent) = (exponent_of(y), exponent_of(x));
    if x > 0.0 && y_exponent < x_exponent - 100 {
        return (unit(y, y_exponent) / unit(x, x_exponent), y_exponent - x_exponent);
    }
    let larger = y_exponent.max(x_exponent);
    (angle(unit(y, larger), unit(x, larger)), 0)
}

/// `exp(r) - 1` for `|r| <= 0.5`.
fn small_exp_m1(r: Wide) -> Wide {
    r * (2..=22).rev().fold(ONE, |sum, n| ONE + sum * r / Wide::of(f64::from(n)))
}

fn exp(x: Wide) -> (Wide, i32) {
    let x = if x.high.abs() > 1e3 { Wide::of(1e3_f64.copysign(x.high)) } else { x };
    let scale = (x.high / LN_2).round();
    (ONE + small_exp_m1(x - WIDE_LN_2 * Wide::of(scale)), scale as i32)
}

/// std's logarithm of the significand, corrected by one of Newton's steps.
fn ln(x: f64) -> Wide {
    let exponent = x.log2().round();
    let significand = times_power_of_two(x, -exponent as i32);
    let guess = Wide::of(significand.ln());
    let correction = (Wide::of(significand - 1.0) - small_exp_m1(guess)) / Wide::of(significand);
    WIDE_LN_2 * Wide::of(exponent) + (guess + correction)
}

fn tanh(x: f64) -> Wide {
    let twice = Wide::of(2.0 * x.clamp(-50.0, 50.0));
    let exp_m1 = if x.abs() < 0.25 {
        small_exp_m1(twice)
    } else {
        let (value, scale) = exp(twice);
        value * Wide::of(power_of_two(scale)) - ONE
    };
    exp_m1 / (exp_m1 + TWO)
}

#[test]
fn the_oracle_agrees_with_mpmath() {
    let cases = [
        (Function::Cos, 14461176.67027838, 0.0, [-1.6985038298986004e-18, 3.029174338658756e-36]),
        (Function::Cos, 45.553093477052, 0.0, [-6.189806365883577e-19, 5.558005016244944e-36]),
        (Function::Tan, 1e9, 0.0, [0.6514522021451413, -3.5032817954825616e-17]),
        (Function::Asin, 0.999, 0.0, [1.526071239626163, 7.84631528833658e-17]),
        (Function::Acos, 0.999, 0.0, [0.044725087168733454, -3.3530251181836818e-18]),
        (Function::Atan, 3.0, 0.0, [1.2490457723982544, -2.196203799612311e-18]),
        (Function::Exp, 20.5, 0.0, [799902177.4755054, 5.468433516540899e-08]),
        (Function::Ln, 1.001, 0.0, [0.0009995003330834232, -6.782451268011377e-20]),
        (Function::Log10, 7.0, 0.0, [0.8450980400142568, 1.7965820250441286e-17]),
        (Function::Tanh, 0.2, 0.0, [0.197375320224904, 6.334792292201447e-18]),
        (Function::Powf, 1.7, 33.3, [47200769.82952171, -2.485293320117473e-09]),
    ];
    for (function, x, y, [high, low]) in cases {
        let (value, scale) = evaluate(function, x, y);
        let difference = value * Wide::of(power_of_two(scale)) - Wide { high, low };
        assert!(difference.high.abs() < 1e-6 * Format::F64.ulp(high), "{function:?}");
    }
}
