//! Chooses between the `f32` and `f64` versions of each function.

use core::fmt::Debug;

use super::{double, single};

/// `f32` or `f64`.
#[doc(hidden)]
pub trait Float: Copy + PartialOrd + Debug + 'static + Sealed {}

impl Float for f32 {}
impl Float for f64 {}

macro_rules! dispatch {
    ($($method:ident = $function:ident($($argument:ident),*) -> $output:ty;)*) => {
        /// No function takes `self` or has the name of a float method, so none can hide one.
        pub trait Sealed: Sized {
            $(fn $method($($argument: Self),*) -> $output;)*
        }

        impl Sealed for f32 {$(
            #[inline(always)]
            fn $method($($argument: Self),*) -> $output {
                single::algorithms::$function($($argument),*)
            }
        )*}

        impl Sealed for f64 {$(
            #[inline(always)]
            fn $method($($argument: Self),*) -> $output {
                double::algorithms::$function($($argument),*)
            }
        )*}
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
}
