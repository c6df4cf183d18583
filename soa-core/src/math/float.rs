//! Chooses between the `f32` and `f64` versions of each function.

use core::fmt::Debug;
use core::ops::{Add, Div, Mul, Neg, Sub};

use super::{double, single};

/// `f32` or `f64`: what the functions of [`math`](crate::math) and a [`Grid`](crate::Grid) take. It
/// is sealed.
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
pub trait Float:
    Copy
    + PartialOrd
    + Debug
    + Send
    + Sync
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
    + 'static
    + Sealed
    + Conversions
{
}

/// As in `Sealed`, no function takes `self`.
pub trait Conversions {
    // Not `ZERO` and `ONE`, which would clash with those of a user's other bound.
    const NOUGHT: Self;
    const UNITY: Self;

    fn widen(value: Self) -> f64;
    fn narrow(value: f64) -> Self;
    fn has_same_bits(a: Self, b: Self) -> bool;
}

macro_rules! floats {
    ($($float:ty)*) => {$(
        impl Float for $float {}

        impl Conversions for $float {
            const NOUGHT: Self = 0.0;
            const UNITY: Self = 1.0;

            #[inline(always)]
            fn widen(value: Self) -> f64 {
                value.into()
            }

            #[inline(always)]
            fn narrow(value: f64) -> Self {
                value as Self
            }

            #[inline(always)]
            fn has_same_bits(a: Self, b: Self) -> bool {
                a.to_bits() == b.to_bits()
            }
        }
    )*};
}

floats!(f32 f64);

macro_rules! dispatch {
    ($($method:ident = $function:ident($($argument:ident: $ty:ty),*) -> $output:ty;)*) => {
        /// No function takes `self` or has the name of a float method, so none can hide one.
        pub trait Sealed: Sized {
            const NOT_A_NUMBER: Self;
            $(fn $method($($argument: $ty),*) -> $output;)*
        }

        dispatch!(@for f32 in single: $($method = $function($($argument: $ty),*) -> $output;)*);
        dispatch!(@for f64 in double: $($method = $function($($argument: $ty),*) -> $output;)*);
    };
    (@for $float:ident in $module:ident:
        $($method:ident = $function:ident($($argument:ident: $ty:ty),*) -> $output:ty;)*
    ) => {
        impl Sealed for $float {
            // With every bit set, choosing it takes only an `or`.
            const NOT_A_NUMBER: Self = Self::from_bits(!0);
            $(
                // Without an optimiser, each inlined call would add kilobytes to its caller's frame.
                #[cfg_attr(not(unoptimised), inline(always))]
                fn $method($($argument: $ty),*) -> $output {
                    $module::algorithms::$function($($argument),*)
                }
            )*
        }
    };
}

dispatch! {
    sin_of = sin(x: Self) -> Self;
    cos_of = cos(x: Self) -> Self;
    sin_cos_of = sin_cos(x: Self) -> (Self, Self);
    tan_of = tan(x: Self) -> Self;
    asin_of = asin(x: Self) -> Self;
    acos_of = acos(x: Self) -> Self;
    atan_of = atan(x: Self) -> Self;
    atan2_of = atan2(y: Self, x: Self) -> Self;
    exp_of = exp(x: Self) -> Self;
    exp2_of = exp2(x: Self) -> Self;
    exp_m1_of = exp_m1(x: Self) -> Self;
    ln_1p_of = ln_1p(x: Self) -> Self;
    ln_of = ln(x: Self) -> Self;
    log2_of = log2(x: Self) -> Self;
    log10_of = log10(x: Self) -> Self;
    powf_of = powf(base: Self, exponent: Self) -> Self;
    powi_of = powi(base: Self, exponent: i32) -> Self;
    cbrt_of = cbrt(x: Self) -> Self;
    sinh_of = sinh(x: Self) -> Self;
    cosh_of = cosh(x: Self) -> Self;
    tanh_of = tanh(x: Self) -> Self;
    hypot_of = hypot(x: Self, y: Self) -> Self;
    rem_euclid_of = rem_euclid(dividend: Self, divisor: Self) -> Self;
    sqrt_of = sqrt_of_any(x: Self) -> Self;
    approx_exp_of = approx_exp(x: Self) -> Self;
    approx_sin_of = approx_sin(x: Self) -> Self;
    approx_cos_of = approx_cos(x: Self) -> Self;
    approx_sin_cos_of = approx_sin_cos(x: Self) -> (Self, Self);
    approx_tan_of = approx_tan(x: Self) -> Self;
    approx_powf_of = approx_powf(base: Self, exponent: Self) -> Self;
    approx_rem_euclid_of = approx_rem_euclid(dividend: Self, divisor: Self) -> Self;
}
