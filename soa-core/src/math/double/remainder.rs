//! The exact remainder of two `f64`s. A product of two significands is kept as a sum of two floats.

use super::algorithms::bits::{
    ALL_WHOLE, EXPONENT_BIAS, EXPONENT_MASK, FRACTION_BITS, FRACTION_MASK, flip_sign,
    round_magnitude_if, round_small,
};

/// A positive number, scaled up if it was subnormal.
struct Normalised {
    /// A whole number of 53 bits.
    significand: f64,
    /// Only the differences between these matter.
    exponent: u64,
    /// What the significand is multiplied by, in turn, to give the number.
    scales: [f64; 2],
}

#[inline(always)]
fn normalise(x: f64) -> Normalised {
    let is_subnormal = x < f64::MIN_POSITIVE;
    let bits = (x * if is_subnormal { ALL_WHOLE } else { 1.0 }).to_bits();
    let unit = if is_subnormal { f64::EPSILON * f64::EPSILON } else { f64::EPSILON };
    Normalised {
        significand: f64::from_bits(bits & FRACTION_MASK | const { ALL_WHOLE.to_bits() }),
        exponent: (bits >> FRACTION_BITS) + if is_subnormal { 0 } else { FRACTION_BITS as u64 },
        scales: [unit, f64::from_bits(bits & EXPONENT_MASK)],
    }
}

/// `x` as a sum of two numbers of 26 bits.
#[inline(always)]
fn halves(x: f64) -> (f64, f64) {
    let high = f64::from_bits(x.to_bits().wrapping_add(1 << 26) & (u64::MAX << 27));
    (high, x - high)
}

/// `a * b`, and what rounding took from it, by Dekker's method.
#[inline(always)]
fn exact_product(a: f64, b: f64) -> (f64, f64) {
    let (product, (a_high, a_low), (b_high, b_low)) = (a * b, halves(a), halves(b));
    (product, (a_high * b_high - product) + a_high * b_low + a_low * b_high + a_low * b_low)
}

#[derive(Clone, Copy)]
struct Modulus {
    value: f64,
    inverse: f64,
}

impl Modulus {
    /// The residue of `high + low` that is nearest to zero. `high` is from 0 to about 2¹⁰⁴.
    #[inline(always)]
    fn reduce(self, (high, low): (f64, f64)) -> f64 {
        let quotient = round_magnitude_if(true, high * self.inverse).value;
        let (multiple, multiple_low) = exact_product(quotient, self.value);
        let (high, low) = (high - multiple, low - multiple_low);
        // The quotient may be off by one, and then the sum of these two would be rounded.
        (high - round_small((high + low) * self.inverse, 0).value * self.value) + low
    }

    #[inline(always)]
    fn square(self, x: f64) -> f64 {
        self.reduce(exact_product(x, x))
    }

    #[inline(always)]
    fn multiply(self, a: f64, b: f64) -> f64 {
        flip_sign(self.reduce(exact_product(a.abs(), b.abs())), a.to_bits() ^ b.to_bits())
    }
}

#[inline(always)]
fn power_of_two(exponent: u64) -> f64 {
    f64::from_bits((EXPONENT_BIAS + exponent) << FRACTION_BITS)
}

/// `size % period`, if both are finite and `0 < period <= size`.
#[inline(always)]
pub(super) fn positive_remainder(size: f64, period: f64) -> f64 {
    let (size, period) = (normalise(size), normalise(period));
    let modulus = Modulus { value: period.significand, inverse: 1.0 / period.significand };
    let shift = size.exponent.wrapping_sub(period.exponent) & 0xFFF;

    let power = modulus.reduce((power_of_two(shift / 32), 0.0));
    let power = modulus.square(modulus.square(modulus.square(power)));
    let power = modulus.square(modulus.square(power));
    let others = modulus.reduce((size.significand * power_of_two(shift % 32), 0.0));
    let rest = modulus.multiply(others, power);

    let rest = rest + if rest < 0.0 { modulus.value } else { 0.0 };
    rest * period.scales[0] * period.scales[1]
}
