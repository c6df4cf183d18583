//! Seeded arguments. They come from exact operations alone, so they are the same everywhere.

use std::f64::consts::{FRAC_PI_2, LN_2};

use crate::format::{Format, exponent_of, times_power_of_two};
use crate::functions::Function;

pub(crate) struct Inputs {
    format: Format,
    state: u64,
}

impl Inputs {
    pub(crate) fn new(format: Format) -> Self {
        Self { format, state: 1 }
    }

    /// Finite arguments, most of them where `function` is defined and has a finite result.
    pub(crate) fn for_function(&mut self, function: Function) -> (f64, f64) {
        let (x, y) = self.unrounded(function.accurate());
        let finite = |x: f64| self.format.round(x.clamp(-self.format.max(), self.format.max()));
        (finite(x), finite(y))
    }

    fn unrounded(&mut self, function: Function) -> (f64, f64) {
        use Function::*;
        let (lowest, highest) = self.format.exponents();
        let precision = self.format.fraction_bits();
        let x = match (function, self.below(4)) {
            (_, 0) => return (self.sized(lowest, highest), self.sized(lowest, highest)),
            (Sin | Cos | Tan, 1) => self.up_to(7.0),
            (Sin | Cos | Tan, 2) => self.up_to(self.format.accurate_angle()),
            (Sin | Cos | Tan, _) => {
                let turns = self.sized(0, self.format.pick(12, 29)).trunc();
                turns * FRAC_PI_2 + self.sized(-precision, -1)
            }
            (Asin | Acos, 1) => self.near_one().copysign(self.up_to(1.0)),
            (Asin | Acos, _) => self.up_to(1.0),
            (Exp | ExpM1 | Sinh | Cosh, 1) => self.up_to(f64::from(2 - lowest) * LN_2),
            (Exp2, 1) => self.up_to(f64::from(2 - lowest)),
            (Ln1p, 1) => self.near_one() - 2.0,
            (ExpM1 | Sinh | Cosh | Ln1p, 2) => self.sized(-precision - 2, 6),
            (ExpM1 | Sinh | Cosh | Ln1p, _) => self.up_to(1.5),
            (Cbrt, _) => self.sized(-3, 3),
            (Powi, 1) => return (self.up_to(4.0), self.up_to(8.0).trunc()),
            (Powi, _) => {
                let (base, exponent) = self.power_of_any_size();
                return (base.copysign(self.up_to(1.0)), exponent.trunc());
            }
            (Atan | Tanh, 1) => self.sized(-precision, 6),
            (Atan | Exp | Exp2 | Tanh, _) => self.up_to(2.0),
            (Ln | Log2 | Log10, 1) => self.near_one(),
            (Ln | Log2 | Log10, _) => self.sized(-2, 1).abs(),
            (Atan2 | Hypot | RemEuclid, 1) => {
                let exponent = exponent_of(self.sized(lowest, highest));
                return (self.sized(exponent, exponent + 2), self.sized(exponent, exponent + 2));
            }
            (RemEuclid, 2) => {
                let divisor = self.format.round(self.sized(-4, 4));
                return (divisor * self.sized(0, precision + 2).trunc(), divisor);
            }
            (Atan2 | Hypot | RemEuclid, _) => return (self.sized(-4, 12), self.sized(-4, 12)),
            (Powf, 1) => return (self.up_to(4.0), self.up_to(40.0).trunc()),
            (Powf, 2) => return (self.sized(-3, 3).abs(), self.sized(-3, 3)),
            (Powf, _) => return self.power_of_any_size(),
            _ => unreachable!("{function:?} takes the arguments of its accurate form"),
        };
        (x, 0.0)
    }

    fn power_of_any_size(&mut self) -> (f64, f64) {
        let (lowest, highest) = self.format.exponents();
        let base = if self.below(2) == 0 { self.near_one() } else { self.sized(lowest, highest) };
        let is_near_one = (0.5..2.0).contains(&base);
        let rough_log2 = if is_near_one { base - 1.0 } else { f64::from(exponent_of(base)) + 0.5 };
        (base.abs(), self.up_to(f64::from(lowest)) / rough_log2)
    }

    fn near_one(&mut self) -> f64 {
        1.0 + self.sized(-self.format.fraction_bits(), -2)
    }

    /// Either sign, and any exponent from `lowest` to `highest`.
    pub(crate) fn sized(&mut self, lowest: i32, highest: i32) -> f64 {
        let exponent = lowest + self.below((highest - lowest + 1) as u64) as i32;
        let fraction = self.up_to(1.0);
        times_power_of_two(fraction + fraction.signum(), exponent)
    }

    /// Uniform between `-limit` and `limit`.
    fn up_to(&mut self, limit: f64) -> f64 {
        times_power_of_two(self.next() as i64 as f64, -63) * limit
    }

    fn below(&mut self, limit: u64) -> u64 {
        self.next() % limit
    }

    fn next(&mut self) -> u64 {
        self.state = self.state.wrapping_add(1);
        scramble(scramble(self.state))
    }
}

/// A bijection in which each bit of `x` affects many others.
pub(crate) fn scramble(x: u64) -> u64 {
    // The fraction of the golden ratio.
    let product = (x ^ (x >> 31)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ (product >> 29)
}

/// Zeros, infinities, NaN, the ends of each range, and numbers at which some function changes.
pub(crate) fn edges(format: Format) -> Vec<f64> {
    let (lowest, highest) = format.exponents();
    let precision = format.fraction_bits();
    let exponents = [lowest + 1, lowest + precision, -1, 0, 1, precision, precision + 1, highest];
    let powers = exponents.map(|exponent| times_power_of_two(1.0, exponent));
    let limits = [highest + 1, -lowest, 1 - lowest].map(f64::from);
    let around = powers.into_iter().chain(limits).chain(limits.map(|limit| limit * LN_2));
    around
        .flat_map(|x| [-1, 0, 1].map(|steps| format.step(x, steps)))
        .chain([0.0, 2.5, 3.0, 4.0, 20.0, format.max(), f64::INFINITY, f64::NAN])
        .flat_map(|x| [x, -x])
        .collect()
}
