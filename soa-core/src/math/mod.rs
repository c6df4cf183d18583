#![doc = include_str!("../../docs/math.md")]
#![forbid(unsafe_code)]

pub mod approx;
mod double;
pub(crate) mod float;
mod single;
pub(crate) mod vectors;

// Exported from the root, so that `use soa_core::math::*` cannot clash with another crate's `Float`.
pub(crate) use self::float::Float;
pub(crate) use self::single::algorithms::sqrt::sqrt as sqrt_f32;
pub use self::vectors::{as_integers, from_angle};

/// The sine of `x` radians.
#[inline(always)]
#[must_use]
pub fn sin<F: Float>(x: F) -> F {
    F::sin_of(x)
}

/// The cosine of `x` radians.
#[inline(always)]
#[must_use]
pub fn cos<F: Float>(x: F) -> F {
    F::cos_of(x)
}

/// The sine and the cosine of `x` radians, with the same bits as [`sin`] and [`cos`].
#[inline(always)]
#[must_use]
pub fn sin_cos<F: Float>(x: F) -> (F, F) {
    F::sin_cos_of(x)
}

/// The tangent of `x` radians.
#[inline(always)]
#[must_use]
pub fn tan<F: Float>(x: F) -> F {
    F::tan_of(x)
}

/// The arcsine of `x`, in [-π/2, π/2]. It is NaN if `x` is outside [-1, 1].
#[inline(always)]
#[must_use]
pub fn asin<F: Float>(x: F) -> F {
    F::asin_of(x)
}

/// The arccosine of `x`, in [0, π]. It is NaN if `x` is outside [-1, 1].
#[inline(always)]
#[must_use]
pub fn acos<F: Float>(x: F) -> F {
    F::acos_of(x)
}

/// The arctangent of `x`, in [-π/2, π/2].
#[inline(always)]
#[must_use]
pub fn atan<F: Float>(x: F) -> F {
    F::atan_of(x)
}

/// The angle of the point (`x`, `y`), in [-π, π]. `y` comes first, as in `y.atan2(x)`.
#[inline(always)]
#[must_use]
pub fn atan2<F: Float>(y: F, x: F) -> F {
    F::atan2_of(y, x)
}

/// e to the power `x`.
#[inline(always)]
#[must_use]
pub fn exp<F: Float>(x: F) -> F {
    F::exp_of(x)
}

/// 2 to the power `x`. It is exact if `x` is a whole number.
#[inline(always)]
#[must_use]
pub fn exp2<F: Float>(x: F) -> F {
    F::exp2_of(x)
}

/// `exp(x) - 1`, which is accurate even if `x` is near zero.
#[inline(always)]
#[must_use]
pub fn exp_m1<F: Float>(x: F) -> F {
    F::exp_m1_of(x)
}

/// The natural logarithm of `x`. It is -∞ if `x` is zero, and NaN if `x` is negative.
#[inline(always)]
#[must_use]
pub fn ln<F: Float>(x: F) -> F {
    F::ln_of(x)
}

/// `ln(1 + x)`, which is accurate even if `x` is near zero.
#[inline(always)]
#[must_use]
pub fn ln_1p<F: Float>(x: F) -> F {
    F::ln_1p_of(x)
}

/// The base-2 logarithm of `x`. It is exact if `x` is a power of two.
#[inline(always)]
#[must_use]
pub fn log2<F: Float>(x: F) -> F {
    F::log2_of(x)
}

/// The base-10 logarithm of `x`. It is exact if `x` is a power of ten.
#[inline(always)]
#[must_use]
pub fn log10<F: Float>(x: F) -> F {
    F::log10_of(x)
}

/// `base` to the power `exponent`. A negative `base` needs a whole `exponent`, or the result is NaN.
#[inline(always)]
#[must_use]
pub fn powf<F: Float>(base: F, exponent: F) -> F {
    F::powf_of(base, exponent)
}

/// `base` to a whole power.
///
/// Unlike that of std's method, its error does not grow with the exponent. It costs as much as
/// [`powf`], unless the exponent is a constant from -1 to 4. For other constants, std's method
/// is faster, and vectorises too.
#[inline(always)]
#[must_use]
pub fn powi<F: Float>(base: F, exponent: i32) -> F {
    F::powi_of(base, exponent)
}

/// The cube root of `x`, which has the sign of `x`. It is exact if the root is a float.
#[inline(always)]
#[must_use]
pub fn cbrt<F: Float>(x: F) -> F {
    F::cbrt_of(x)
}

/// The hyperbolic sine of `x`.
#[inline(always)]
#[must_use]
pub fn sinh<F: Float>(x: F) -> F {
    F::sinh_of(x)
}

/// The hyperbolic cosine of `x`.
#[inline(always)]
#[must_use]
pub fn cosh<F: Float>(x: F) -> F {
    F::cosh_of(x)
}

/// The hyperbolic tangent of `x`, in [-1, 1].
#[inline(always)]
#[must_use]
pub fn tanh<F: Float>(x: F) -> F {
    F::tanh_of(x)
}

/// The length of the vector (`x`, `y`). It overflows or underflows only if the result does.
#[inline(always)]
#[must_use]
pub fn hypot<F: Float>(x: F, y: F) -> F {
    F::hypot_of(x, y)
}

/// The remainder of `dividend / divisor` that is not negative.
///
/// It has the bits of std's method. So rounding can make it equal `|divisor|` if `dividend` is negative.
#[inline(always)]
#[must_use]
pub fn rem_euclid<F: Float>(dividend: F, divisor: F) -> F {
    F::rem_euclid_of(dividend, divisor)
}
