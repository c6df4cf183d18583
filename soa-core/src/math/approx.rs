//! Faster forms of some functions, which are accurate only on a stated range.
//!
//! This module has every function of [`math`](super), so that an import can be swapped.
//! `#[vectorize(approx)]` chooses it. Only these differ:
//!
//! | Function | Within 4 ULP | Past that |
//! |---|---|---|
//! | [`sin`], [`cos`], [`sin_cos`], [`from_angle`] | For angles up to 10⁴ in `f32` and 10⁹ in `f64` | The result is that of an angle within 2 ULP of the argument. Past 10⁶ in `f32` and 10¹⁴ in `f64`, it is only within [-1, 1] |
//! | [`tan`] | For the same angles | The result is that of an angle within 2 ULP of the argument |
//! | [`exp`] | From -87 to 88 in `f32`, and from -708 to 709 in `f64` | A result that would be subnormal can be 0, and one above 0.7 of the largest float can be infinity |
//! | [`powf`] | In `f32` | In `f64`, the bound grows by 2 ULP for each unit of `abs(ln(result))` |
//! | [`rem_euclid`] | Exact for whole numbers up to 2²⁴ in `f32` and 2⁵³ in `f64` | The result is that of a dividend within 1 ULP of the argument, and is in std's range |
//!
//! They too give the same bits on every processor, and treat zeros, infinities and NaN as std does.
//!
//! ```
//! use soa_core::math::{self, approx};
//!
//! assert!((approx::sin(100.0_f32) - math::sin(100.0_f32)).abs() < 1e-6);
//! // 0.1 is a little more than a tenth, so it fits into 0.5 only four times.
//! assert_eq!(math::rem_euclid(0.5_f32, 0.1), 0.099999994);
//! assert_eq!(approx::rem_euclid(0.5_f32, 0.1), 0.0);
//! ```

use super::Float;
#[doc(inline)]
pub use super::{
    acos, as_integers, asin, atan, atan2, cbrt, cosh, exp_m1, exp2, hypot, ln, ln_1p, log2, log10,
    powi, sinh, tanh,
};

/// The sine of `x` radians, for `|x|` up to 10⁴ in `f32` and 10⁹ in `f64`.
#[inline(always)]
#[must_use]
pub fn sin<F: Float>(x: F) -> F {
    F::approx_sin_of(x)
}

/// The cosine of `x` radians, on the range of [`sin`].
#[inline(always)]
#[must_use]
pub fn cos<F: Float>(x: F) -> F {
    F::approx_cos_of(x)
}

/// The sine and the cosine of `x` radians, with the same bits as [`sin`] and [`cos`].
#[inline(always)]
#[must_use]
pub fn sin_cos<F: Float>(x: F) -> (F, F) {
    F::approx_sin_cos_of(x)
}

/// The tangent of `x` radians, on the range of [`sin`].
#[inline(always)]
#[must_use]
pub fn tan<F: Float>(x: F) -> F {
    F::approx_tan_of(x)
}

/// The unit vector at `angle` radians from the x axis, on the range of [`sin`].
#[inline(always)]
#[must_use]
pub fn from_angle<V: From<[F; 2]>, F: Float>(angle: F) -> V {
    let (sin, cos) = sin_cos(angle);
    [cos, sin].into()
}

/// e to the power `x`, for `|x|` up to 87 in `f32` and 708 in `f64`.
#[inline(always)]
#[must_use]
pub fn exp<F: Float>(x: F) -> F {
    F::approx_exp_of(x)
}

/// `base` to the power `exponent`. In `f64`, its error grows with `abs(ln(result))`.
#[inline(always)]
#[must_use]
pub fn powf<F: Float>(base: F, exponent: F) -> F {
    F::approx_powf_of(base, exponent)
}

/// The remainder of `dividend / divisor` that is not negative, for a dividend within 1 ULP.
///
/// Next to a multiple of the divisor it can be 0 where std's is nearly the divisor. So it does not
/// pair with `div_euclid`.
#[inline(always)]
#[must_use]
pub fn rem_euclid<F: Float>(dividend: F, divisor: F) -> F {
    F::approx_rem_euclid_of(dividend, divisor)
}
