//! Lets one test serve `f32` and `f64`. Values travel as `f64`, which holds both exactly.

use crate::wide::Wide;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Format {
    F32,
    F64,
}

impl Format {
    pub(crate) const BOTH: [Self; 2] = [Self::F32, Self::F64];

    pub(crate) fn pick<T>(self, single: T, double: T) -> T {
        if self == Self::F32 { single } else { double }
    }

    pub(crate) fn round(self, x: f64) -> f64 {
        self.pick(x as f32 as f64, x)
    }

    pub(crate) fn fraction_bits(self) -> i32 {
        self.pick(23, 52)
    }

    /// The exponents of the smallest subnormal number and of the largest finite one.
    pub(crate) fn exponents(self) -> (i32, i32) {
        self.pick((-149, 127), (-1074, 1023))
    }

    pub(crate) fn max(self) -> f64 {
        self.pick(f32::MAX as f64, f64::MAX)
    }

    /// The largest angle for which `approx` keeps the bound on the error.
    pub(crate) fn accurate_angle(self) -> f64 {
        self.pick(1e4, 1e9)
    }

    /// The float that is `steps` further from zero than `x`.
    pub(crate) fn step(self, x: f64, steps: i32) -> f64 {
        let single = f32::from_bits((x as f32).to_bits().wrapping_add_signed(steps));
        self.pick(single as f64, f64::from_bits(x.to_bits().wrapping_add_signed(steps.into())))
    }

    /// The distance between floats near `x`.
    pub(crate) fn ulp(self, x: f64) -> f64 {
        power_of_two((exponent_of(x) - self.fraction_bits()).max(self.exponents().0))
    }

    /// How many ULP `found` is from `exact * 2^scale`. The scale keeps `exact` clear of underflow.
    pub(crate) fn error(self, found: f64, exact: Wide, scale: i32) -> f64 {
        let rounded = self.round(times_power_of_two(exact.high, scale));
        if !found.is_finite() || !rounded.is_finite() || exact.high == 0.0 {
            return if same(found, rounded) { 0.0 } else { f64::INFINITY };
        }
        let unit = (exponent_of(exact.high) + scale - self.fraction_bits()).max(self.exponents().0);
        let in_units = |x: f64| times_power_of_two(x, scale - unit);
        (times_power_of_two(found, -unit) - in_units(exact.high) - in_units(exact.low)).abs()
    }
}

/// Equal bits, or both NaN.
pub(crate) fn same(a: f64, b: f64) -> bool {
    a.to_bits() == b.to_bits() || (a.is_nan() && b.is_nan())
}

pub(crate) fn exponent_of(x: f64) -> i32 {
    match (x.abs().to_bits() >> 52) as i32 {
        0 => -1011 - x.abs().to_bits().leading_zeros() as i32,
        biased => biased - 1023,
    }
}

pub(crate) fn power_of_two(exponent: i32) -> f64 {
    times_power_of_two(1.0, exponent)
}

pub(crate) fn times_power_of_two(x: f64, exponent: i32) -> f64 {
    let normal = |exponent: i32| f64::from_bits(((exponent + 1023) as u64) << 52);
    let exponent = exponent.clamp(-3000, 3000);
    let third = exponent / 3;
    x * normal(third) * normal(third) * normal(exponent - 2 * third)
}
