//! Every `f32`, against std's `f64` functions.

use crate::accuracy::{MAX_ERROR, is_right_past_its_range};
use crate::format::{Format, same};
use crate::functions::{Function, with_inlined};

const BLOCK: usize = 1 << 10;

fn error(found: f32, exact: f64) -> f64 {
    let rounded = exact as f32;
    if !rounded.is_finite() || rounded == 0.0 || found == 0.0 {
        return if same(found.into(), rounded.into()) { 0.0 } else { f64::INFINITY };
    }
    let power_of_two = f64::from_bits(exact.to_bits() & f64::INFINITY.to_bits());
    let ulp = power_of_two.max(f32::MIN_POSITIVE.into()) * f64::from(f32::EPSILON);
    (f64::from(found) - exact).abs() / ulp
}

/// `function(-x)`, from `exact = function(x)` if that saves a call.
fn mirrored(function: Function, x: f64, exact: f64) -> f64 {
    use Function::*;
    match function.accurate() {
        Sin | Tan | Asin | Atan | Tanh | Sinh | Cbrt => -exact,
        Cos | Cosh => exact,
        Exp | Exp2 => 1.0 / exact,
        Ln | Log2 | Log10 if x > 0.0 => f64::NAN,
        Acos if x > 1.0 => f64::NAN,
        _ => function.std(Format::F64, -x, 0.0),
    }
}

fn largest_error(function: Function) -> f64 {
    let mut largest = 0.0;
    for first in (0..1_u32 << 31).step_by(BLOCK) {
        let inputs: [f32; BLOCK] = std::array::from_fn(|i| f32::from_bits(first + i as u32));
        let (mut positive, mut negative) = (inputs, inputs.map(|x| -x));
        for results in [&mut positive, &mut negative] {
            with_inlined!(f: f32 = function, results.iter_mut().for_each(|x| *x = f(*x, 0.0)));
        }
        for (i, x) in inputs.into_iter().map(f64::from).enumerate() {
            if function.is_past_its_range(Format::F32, -x) && x.is_finite() {
                for (x, found) in [(x, positive[i]), (-x, negative[i])] {
                    let is_near = is_right_past_its_range(function, Format::F32, x, found.into());
                    assert!(is_near, "{function:?}({x:e}) is {found:e}");
                }
                continue;
            }
            let exact = function.std(Format::F64, x, 0.0);
            for error in
                [error(positive[i], exact), error(negative[i], mirrored(function, x, exact))]
            {
                assert!(error <= MAX_ERROR, "{function:?}(±{x:e}) is off by {error} ULP");
                if error > largest {
                    largest = error;
                }
            }
        }
    }
    largest
}

#[test]
#[ignore = "takes minutes in a release build"]
fn every_f32() {
    for &function in Function::ALL.iter().filter(|function| !function.takes_two()) {
        println!("{function:?}: {:.3} ULP in f32", largest_error(function));
    }
}
