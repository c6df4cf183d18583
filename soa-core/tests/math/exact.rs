//! Results that have no error at all.

use soa_core::math::*;

use crate::format::{Format, power_of_two, same};
use crate::functions::Function::{self, *};
use crate::inputs::{Inputs, edges};

#[track_caller]
fn assert_exact(function: Function, format: Format, (x, y): (f64, f64), expected: f64) {
    let found = function.ours(format, x, y);
    assert!(same(found, expected), "{function:?}({x:e}, {y:e}) in {format:?} is {found:e}");
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn familiar_values() {
    use std::f64::consts::{FRAC_PI_2, PI};
    let cases = [
        (Cos, 0.0, 1.0),
        (Sin, FRAC_PI_2, 1.0),
        (Cos, PI, -1.0),
        (Asin, 1.0, FRAC_PI_2),
        (Acos, 1.0, 0.0),
        (Acos, -1.0, PI),
        (Exp, 0.0, 1.0),
        (Ln, 1.0, 0.0),
        (Tanh, 20.0, 1.0),
        (Cosh, 0.0, 1.0),
        (ExpM1, -50.0, -1.0),
        (Ln1p, -1.0, f64::NEG_INFINITY),
    ];
    for format in Format::BOTH {
        for (function, x, expected) in cases {
            assert_exact(function, format, (x, 0.0), format.round(expected));
        }
        assert_exact(Hypot, format, (3.0, -4.0), 5.0);
    }
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn powers_of_two() {
    for format in Format::BOTH {
        let (lowest, highest) = format.exponents();
        for exponent in lowest..=highest {
            let (power, exponent) = (power_of_two(exponent), f64::from(exponent));
            assert_exact(Exp2, format, (exponent, 0.0), power);
            assert_exact(Log2, format, (power, 0.0), exponent);
            assert_exact(Powf, format, (2.0, exponent), power);
            assert_exact(Powi, format, (2.0, exponent), power);
        }
    }
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn powers_of_ten() {
    for format in Format::BOTH {
        for exponent in format.pick(-37..=38, -307..=308) {
            let power: f64 = format!("1e{exponent}").parse().unwrap();
            assert_exact(Log10, format, (power, 0.0), f64::from(exponent));
        }
    }
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn whole_powers_of_small_whole_numbers() {
    for format in Format::BOTH {
        let limit = 2 << format.fraction_bits();
        for base in (-100_i64..=100).filter(|base| base.abs() > 1) {
            let powers = (0..).map(|exponent| (exponent, base.pow(exponent)));
            for (exponent, power) in powers.take_while(|(_, power)| power.abs() < limit) {
                assert_exact(Powf, format, (base as f64, exponent.into()), power as f64);
                assert_exact(Powi, format, (base as f64, exponent.into()), power as f64);
            }
        }
    }
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn roots_of_cubes() {
    for format in Format::BOTH {
        for root in (1..format.pick(256, 208_000)).map(f64::from) {
            for root in [root, -root / 1024.0] {
                assert_exact(Cbrt, format, (root * root * root, 0.0), root);
            }
        }
    }
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn whole_exponents_that_no_f32_holds() {
    for exponent in [i32::MAX, i32::MIN + 1, (1 << 24) + 1] {
        assert_eq!((powi(-1.0_f32, exponent), powi(-1.0_f64, exponent)), (-1.0, -1.0));
    }
    assert_eq!((powi(-1.0_f32, i32::MIN), powi(0.5_f32, i32::MIN)), (1.0, f32::INFINITY));
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn first_powers_and_squares() {
    for format in Format::BOTH {
        let mut inputs = Inputs::new(format);
        for (x, _) in (0..20_000).map(|_| inputs.for_function(Powf)) {
            assert_exact(Powf, format, (x, 1.0), x);
            assert_exact(Powf, format, (x, 2.0), format.round(x * x));
        }
    }
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn remainders_of_whole_numbers() {
    for format in Format::BOTH {
        let limit = power_of_two(format.fraction_bits() + 1);
        for small in (-200..200).map(f64::from) {
            for x in [small, limit.copysign(small) - small] {
                for y in (-20..=20).map(f64::from).chain([360.0, limit - 1.0]) {
                    assert_exact(RemEuclid, format, (x, y), x.rem_euclid(y));
                    assert_exact(ApproxRemEuclid, format, (x, y), x.rem_euclid(y));
                }
            }
        }
    }
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn sin_cos_has_the_bits_of_sin_and_cos() {
    let mut inputs = Inputs::new(Format::F64);
    for x in (0..5_000).map(|_| inputs.for_function(Sin).0).chain(edges(Format::F64)) {
        let widen = |(sin, cos): (f32, f32)| (f64::from(sin), f64::from(cos));
        for (format, [sine, cosine], pair) in [
            (Format::F32, [Sin, Cos], widen(sin_cos(x as f32))),
            (Format::F64, [Sin, Cos], sin_cos(x)),
            (Format::F32, [ApproxSin, ApproxCos], widen(approx::sin_cos(x as f32))),
            (Format::F64, [ApproxSin, ApproxCos], approx::sin_cos(x)),
        ] {
            assert_exact(sine, format, (x, 0.0), pair.0);
            assert_exact(cosine, format, (x, 0.0), pair.1);
        }
    }
}
