//! The documented bounds, on seeded samples.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use crate::format::{Format, same};
use crate::functions::Function;
use crate::inputs::Inputs;
use crate::oracle;

pub(crate) const MAX_ERROR: f64 = 4.0;

/// Checks one result against its bound. Gives its error in ULP, or 0 where the bound is not that.
pub(crate) fn check(function: Function, format: Format, x: f64, y: f64) -> f64 {
    let (found, expected) = (function.ours(format, x, y), function.std(format, x, y));
    let call =
        || format!("{function:?}({x:e}, {y:e}) in {format:?} is {found:e}, not {expected:e}");
    let is_special = |x: f64| x == 0.0 || !x.is_finite();

    if expected.is_nan() || is_special(x) || (function.takes_two() && is_special(y)) {
        assert!(same(found, expected), "{}", call());
        return 0.0;
    }
    if function == Function::RemEuclid {
        assert!(is_nearby_remainder(format, x, y, found), "{}", call());
        return 0.0;
    }
    if function.takes_angle() && x.abs() > format.accurate_angle() {
        assert!(is_of_nearby_angle(function, format, x, found), "{}", call());
        return 0.0;
    }
    let (exact, scale) = oracle::evaluate(function, x, y);
    let error = format.error(found, exact, scale);
    let ln_of_power = (y * x.abs().ln()).abs().min(745.0);
    let may_add = if function == Function::Powf { 2.0 * ln_of_power } else { 0.0 };
    assert!(error <= MAX_ERROR + may_add, "{}: {error} ULP", call());
    assert_eq!(found.is_sign_negative(), expected.is_sign_negative(), "{}", call());
    error
}

/// Whether `found` is in std's range, and is the remainder of a dividend within 1 ULP of `x`.
fn is_nearby_remainder(format: Format, x: f64, y: f64, found: f64) -> bool {
    let (expected, period) = (x.rem_euclid(y), y.abs());
    let distance = (found - expected).abs();
    // For a negative dividend, std and we both round once more, in adding the period.
    let rounding = if x < 0.0 { format.ulp(found.max(expected)) } else { 0.0 };
    let is_in_range = found >= 0.0 && (found < period || (found == period && x < 0.0));
    is_in_range && distance.min(period - distance) <= format.ulp(x) + rounding
}

/// Whether `found` is the result for some angle within 2 ULP of `x`.
pub(crate) fn is_of_nearby_angle(function: Function, format: Format, x: f64, found: f64) -> bool {
    let reach = 2.0 * format.ulp(x);
    if reach >= PI {
        return found.abs() <= if function == Function::Tan { f64::INFINITY } else { 1.0 };
    }
    let phase = x.sin().atan2(x.cos());
    let distance = |to: f64, period: f64| {
        let turns = (phase - to) / period;
        (turns - turns.round()).abs() * period
    };
    // The result is rounded too, which near a peak stands for a wide range of angles.
    let is_rounded =
        (found - function.std(Format::F64, x, 0.0)).abs() <= MAX_ERROR * format.ulp(found);
    match function {
        Function::Tan => distance(found.atan(), PI) <= reach,
        _ if found.is_nan() || found.abs() > 1.0 => false,
        _ => {
            let peak = if function == Function::Sin { FRAC_PI_2 } else { 0.0 };
            let sides = [peak - found.acos(), peak + found.acos()];
            is_rounded || sides.iter().any(|&side| distance(side, TAU) <= reach)
        }
    }
}

fn largest_error(function: Function, format: Format, samples: u32) -> f64 {
    let mut inputs = Inputs::new(format);
    let arguments = (0..samples).map(|_| inputs.for_function(function));
    arguments.map(|(x, y)| check(function, format, x, y)).fold(0.0, f64::max)
}

fn print_largest_errors(samples: u32) {
    for &function in Function::ALL {
        let [single, double] = Format::BOTH.map(|format| largest_error(function, format, samples));
        println!("{function:?}: {single:.3} ULP in f32, {double:.3} ULP in f64");
    }
}

#[test]
fn small_sample() {
    print_largest_errors(5_000);
}

#[test]
#[ignore = "takes minutes in a release build"]
fn large_sample() {
    print_largest_errors(10_000_000);
}

#[test]
fn angles_nearest_to_multiples_of_half_pi() {
    let single = (1..=6366).map(|turns| (Format::F32, f64::from(turns) * FRAC_PI_2));
    // These come from the continued fraction of π/2.
    let hardest = [
        45.553093477052,
        1698673.2849629424,
        3397346.5699258847,
        6794693.139851769,
        14461176.67027838,
        28922353.34055676,
        57844706.68111352,
        115689413.36222704,
        231378826.72445408,
        462757653.44890815,
        925515306.8978163,
    ];
    for (format, angle) in single.chain(hardest.map(|angle| (Format::F64, angle))) {
        for function in [Function::Sin, Function::Cos, Function::Tan] {
            check(function, format, format.round(angle), 0.0);
        }
    }
}

#[test]
fn angles_past_the_accurate_range() {
    for format in Format::BOTH {
        let mut inputs = Inputs::new(format);
        for _ in 0..20_000 {
            let angle = inputs.sized(format.pick(14, 30), format.fraction_bits() + 2);
            for function in [Function::Sin, Function::Cos, Function::Tan] {
                check(function, format, format.round(angle), 0.0);
            }
        }
    }
}
