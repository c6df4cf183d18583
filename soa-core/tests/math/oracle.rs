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
        Function::Powf | Function::Powi => {
            let (size, scale) = exp(ln(x.abs()) * Wide::of(y.clamp(-1e30, 1e30)));
            return (if x < 0.0 && y % 2.0 != 0.0 { -size } else { size }, scale);
        }
        Function::Tanh => tanh(x),
        // Here each is `x` to 200 bits, and `Wide` would lose bits to underflow.
        Function::ExpM1 | Function::Ln1p | Function::Sinh if x.abs() < 1e-60 => {
            return (Wide::of(times_power_of_two(x, 200)), -200);
        }
        Function::ExpM1 if x > 100.0 => return exp(wide),
        Function::ExpM1 => exp_m1(x.max(-100.0)),
        Function::Ln1p => ln_1p(x),
        Function::Sinh | Function::Cosh if x.abs() > 100.0 => {
            let (size, scale) = exp(Wide::of(x.abs()));
            return (if function == Function::Sinh && x < 0.0 { -size } else { size }, scale - 1);
        }
        Function::Sinh => (exp_m1(x) - exp_m1(-x)) / TWO,
        Function::Cosh => (exp_m1(x) + exp_m1(-x)) / TWO + ONE,
        Function::Cbrt => {
            let (size, scale) = exp(ln(x.abs()) / Wide::of(3.0));
            return (if x < 0.0 { -size } else { size }, scale);
        }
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

/// For `|x| <= 100`.
fn exp_m1(x: f64) -> Wide {
    if x.abs() < 0.5 {
        return small_exp_m1(Wide::of(x));
    }
    let (value, scale) = exp(Wide::of(x));
    value * Wide::of(power_of_two(scale)) - ONE
}

/// Near zero it is std's result, corrected by one of Newton's steps.
fn ln_1p(x: f64) -> Wide {
    let sum = Wide::sum(1.0, x);
    if x == -1.0 {
        Wide::of(f64::NEG_INFINITY)
    } else if x.abs() < 0.25 {
        let guess = Wide::of(x.ln_1p());
        guess + (Wide::of(x) - small_exp_m1(guess)) / sum
    } else {
        ln(sum.high) + Wide::of(sum.low / sum.high)
    }
}

fn tanh(x: f64) -> Wide {
    let exp_m1 = exp_m1(2.0 * x.clamp(-50.0, 50.0));
    exp_m1 / (exp_m1 + TWO)
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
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
        (Function::Cbrt, 10.0, 0.0, [2.154434690031884, -9.273902111110189e-17]),
        (Function::ExpM1, 0.7, 0.0, [1.0137527074704764, 2.146216942738339e-17]),
        (Function::Ln1p, 0.001, 0.0, [0.0009995003330835331, 3.8971025988294614e-20]),
        (Function::Ln1p, 0.3, 0.0, [0.26236426446749106, -1.6067257209028454e-17]),
        (Function::Sinh, 0.1, 0.0, [0.10016675001984403, 3.3613961287681504e-18]),
        (Function::Cosh, 2.5, 0.0, [6.132289479663686, 3.560067179782552e-16]),
        (Function::Powf, 1.7, 33.3, [47200769.82952171, -2.485293320117473e-09]),
    ];
    for (function, x, y, [high, low]) in cases {
        let (value, scale) = evaluate(function, x, y);
        let difference = value * Wide::of(power_of_two(scale)) - Wide { high, low };
        assert!(difference.high.abs() < 1e-6 * Format::F64.ulp(high), "{function:?}");
    }
}
