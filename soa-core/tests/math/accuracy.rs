//! The documented bounds, on seeded samples.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use crate::format::{Format, exponent_of, power_of_two, same};
use crate::functions::Function;
use crate::inputs::Inputs;
use crate::oracle;
use crate::wide::Wide;

pub(crate) const MAX_ERROR: f64 = 4.0;
const TAKE_ANGLES: [Function; 6] = {
    use Function::*;
    [Sin, Cos, Tan, ApproxSin, ApproxCos, ApproxTan]
};

/// Checks one result against its bound. Gives its error in ULP, or 0 where the bound is not that.
pub(crate) fn check(function: Function, format: Format, x: f64, y: f64) -> f64 {
    let y = if function == Function::Powi { f64::from(y as i32) } else { y };
    let (found, expected) = (function.ours(format, x, y), function.std(format, x, y));
    let call =
        || format!("{function:?}({x:e}, {y:e}) in {format:?} is {found:e}, not {expected:e}");
    let is_special = |x: f64| x == 0.0 || !x.is_finite();

    let is_exact = function == Function::RemEuclid || expected.is_nan();
    if is_exact || is_special(x) || (function.takes_two() && is_special(y)) {
        assert!(same(found, expected), "{}", call());
        return 0.0;
    }
    if function == Function::ApproxRemEuclid {
        assert!(is_nearby_remainder(format, x, y, found), "{}", call());
        return 0.0;
    }
    if function.is_past_its_range(format, x) {
        assert!(is_right_past_its_range(function, format, x, found), "{}", call());
        return 0.0;
    }
    let (exact, scale) = oracle::evaluate(function.accurate(), x, y);
    let error = format.error(found, exact, scale);
    let ln_of_power = (y * x.abs().ln()).abs().min(745.0);
    let may_add = if (function, format) == (Function::ApproxPowf, Format::F64) {
        2.0 * ln_of_power
    } else {
        0.0
    };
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

/// Whether `found` is what `approx` promises for an argument past its accurate range.
pub(crate) fn is_right_past_its_range(
    function: Function,
    format: Format,
    x: f64,
    found: f64,
) -> bool {
    match function {
        Function::ApproxExp => {
            let (exact, smallest) =
                (x.exp(), format.pick(f32::MIN_POSITIVE.into(), f64::MIN_POSITIVE));
            (same(found, 0.0) && exact < smallest)
                || (found == f64::INFINITY && exact > 0.7 * format.max())
                || (found - exact).abs() <= MAX_ERROR * format.ulp(exact)
        }
        Function::ApproxSin | Function::ApproxCos if x.abs() > format.pick(1e6, 1e14) => {
            found.abs() <= 1.0
        }
        _ => is_of_nearby_angle(function, format, x, found),
    }
}

/// Whether `found` is the result for some angle within 2 ULP of `x`.
fn is_of_nearby_angle(function: Function, format: Format, x: f64, found: f64) -> bool {
    let function = function.accurate();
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
#[cfg_attr(miri, ignore = "too slow")]
fn small_sample() {
    print_largest_errors(5_000);
}

#[test]
#[ignore = "takes minutes in a release build"]
fn large_sample() {
    print_largest_errors(10_000_000);
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn angles_nearest_to_multiples_of_half_pi() {
    let single = (1..=6366).map(|turns| f64::from(turns) * FRAC_PI_2);
    let single =
        single.chain([21999384576.0, 7.729178919452904e28]).map(|angle| (Format::F32, angle));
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
        for function in TAKE_ANGLES {
            check(function, format, format.round(angle), 0.0);
        }
    }
}

/// The results are mpmath's, as a system's own library can be off by several ULP here.
#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn huge_angles_nearest_to_multiples_of_half_pi() {
    let hardest = [
        (3.576149729694266e39, [-1.0, -1.8208566377382172e-18, 5.4919205569206874e17]),
        (6.426511099577231e173, [-1.0, 2.4853662876185346e-18, -4.0235517999167635e17]),
        (9.312926614229972e204, [1.0, 3.256642416556317e-18, 3.0706472252407546e17]),
        (5.319372648326541e255, [1.0, -4.687165924254628e-19, -2.133485385753704e18]),
        (1.0638745296653083e256, [-9.374331848509255e-19, -1.0, 9.374331848509255e-19]),
        (2.1277490593306166e256, [1.874866369701851e-18, 1.0, 1.874866369701851e-18]),
        (1.3930726336834465e259, [-1.0, -3.147980759904577e-18, 3.1766394913745043e17]),
        (3.924293714572882e298, [1.0, 2.0149386674952238e-18, 4.962930217836868e17]),
    ];
    for (angle, results) in hardest {
        for (function, exact) in TAKE_ANGLES.into_iter().zip(results) {
            let error =
                Format::F64.error(function.ours(Format::F64, angle, 0.0), Wide::of(exact), 0);
            assert!(error <= 1.0, "{function:?}({angle:e}) is off by {error} ULP");
        }
    }
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn arguments_of_every_exponent() {
    for format in Format::BOTH {
        let (mut inputs, (lowest, highest)) = (Inputs::new(format), format.exponents());
        for exponent in lowest..=highest {
            for &function in Function::ALL.iter().filter(|function| !function.takes_two()) {
                for _ in 0..format.pick(16, 4) {
                    check(function, format, format.round(inputs.sized(exponent, exponent)), 0.0);
                }
            }
        }
    }
}

fn check_remainders_of_every_quotient(samples: u32) {
    for format in Format::BOTH {
        let (mut inputs, (lowest, highest)) = (Inputs::new(format), format.exponents());
        for gap in 0..=highest - lowest {
            for steps in (0..samples).map(|sample| (sample % 8) as i32) {
                let divisor = format.round(inputs.sized(lowest, highest - gap));
                let exponent = exponent_of(divisor);
                let dividend = format.round(inputs.sized(exponent + gap, exponent + gap));
                // Next to a power of two, a significand is at its smallest or its largest.
                let edge = format.step(power_of_two(exponent), steps - 4);
                check(Function::RemEuclid, format, dividend, divisor);
                check(Function::RemEuclid, format, dividend, edge);
            }
        }
    }
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn remainders_of_every_quotient() {
    check_remainders_of_every_quotient(8);
}

#[test]
#[ignore = "takes minutes in a release build"]
fn many_remainders_of_every_quotient() {
    check_remainders_of_every_quotient(20_000);
}
