//! Chooses between the `f32` and `f64` versions of each function.

use core::fmt::Debug;

use super::{double, single};

/// `f32` or `f64`: what the functions of [`math`](crate::math) take. It is sealed.
///
/// # Examples
///
/// ```
/// use soa_core::{Float, math};
///
/// fn to_polar<F: Float>(x: F, y: F) -> (F, F) {
///     (math::hypot(x, y), math::atan2(y, x))
/// }
///
/// assert_eq!(to_polar(2.0_f32, 0.0), (2.0, 0.0));
/// ```
pub trait Float: Copy + PartialOrd + Debug + 'static + Sealed {}

impl Float for f32 {}
impl Float for f64 {}

macro_rules! dispatch {
    ($($method:ident = $function:ident($($argument:ident),*) -> $output:ty;)*) => {
        /// No function takes `self` or has the name of a float method, so none can hide one.
        pub trait Sealed: Sized {
            const NOT_A_NUMBER: Self;
            $(fn $method($($argument: Self),*) -> $output;)*
        }

        dispatch!(@for f32 in single: $($method = $function($($argument),*) -> $output;)*);
        dispatch!(@for f64 in double: $($method = $function($($argument),*) -> $output;)*);
    };
    (@for $float:ident in $module:ident:
        $($method:ident = $function:ident($($argument:ident),*) -> $output:ty;)*
    ) => {
        impl Sealed for $float {
            const NOT_A_NUMBER: Self = Self::NAN;
            $(
                // Without an optimiser, each inlined call would add kilobytes to its caller's frame.
                #[cfg_attr(not(unoptimised), inline(always))]
                fn $method($($argument: Self),*) -> $output {
                    $module::algorithms::$function($($argument),*)
                }
            )*
        }
    };
}

dispatch! {
    sin_of = sin(x) -> Self;
    cos_of = cos(x) -> Self;
    sin_cos_of = sin_cos(x) -> (Self, Self);
    tan_of = tan(x) -> Self;
    asin_of = asin(x) -> Self;
    acos_of = acos(x) -> Self;
    atan_of = atan(x) -> Self;
    atan2_of = atan2(y, x) -> Self;
    exp_of = exp(x) -> Self;
    exp2_of = exp2(x) -> Self;
    ln_of = ln(x) -> Self;
    log2_of = log2(x) -> Self;
    log10_of = log10(x) -> Self;
    powf_of = powf(base, exponent) -> Self;
    tanh_of = tanh(x) -> Self;
    hypot_of = hypot(x, y) -> Self;
    rem_euclid_of = rem_euclid(dividend, divisor) -> Self;
    approx_sin_of = approx_sin(x) -> Self;
    approx_cos_of = approx_cos(x) -> Self;
    approx_sin_cos_of = approx_sin_cos(x) -> (Self, Self);
    approx_tan_of = approx_tan(x) -> Self;
    approx_powf_of = approx_powf(base, exponent) -> Self;
    approx_rem_euclid_of = approx_rem_euclid(dividend, divisor) -> Self;
}
