//! The float methods that are replaced, on each type that generated code calls them on.

use core::marker::PhantomData;

use crate::math::{self, Float};

/// A float whose methods vectorise. `DEBUG` says that the user's crate has debug assertions.
#[derive(Clone, Copy)]
pub struct Math<F, const APPROX: bool, const DEBUG: bool>(pub(super) F);

/// The methods of `Math` as functions, which take the float itself.
pub struct Functions<F, const APPROX: bool, const DEBUG: bool>(PhantomData<F>);

/// Takes the place of [`Math`] in a branch that never runs. Its methods fit any types.
pub struct NoMath;

/// [`Math`] or [`NoMath`].
pub trait Choice {
    const IS_MATH: bool;
}

impl<F, const APPROX: bool, const DEBUG: bool> Choice for Math<F, APPROX, DEBUG> {
    const IS_MATH: bool = true;
}

impl Choice for NoMath {
    const IS_MATH: bool = false;
}

/// What looking a method up finds when no trait of the user's comes before the float's own method.
#[derive(Clone, Copy)]
pub struct StdMethod;

macro_rules! functions {
    ($($name:ident($($argument:ident: $ty:ty),*) -> $output:ty;)*) => {
        impl<F: Float, const APPROX: bool, const DEBUG: bool> Functions<F, APPROX, DEBUG> {$(
            #[doc = concat!("`math::", stringify!($name), "`, or its namesake in `approx`.")]
            #[inline(always)]
            #[must_use]
            pub fn $name(x: F, $($argument: $ty),*) -> $output {
                /// In a crate that is not optimised, this keeps the frame apart from the user's.
                #[inline]
                fn unforced<F: Float, const APPROX: bool>(x: F, $($argument: $ty),*) -> $output {
                    Functions::<F, APPROX, false>::$name(x, $($argument),*)
                }

                if DEBUG {
                    unforced::<F, APPROX>(x, $($argument),*)
                } else if APPROX {
                    math::approx::$name(x, $($argument),*)
                } else {
                    math::$name(x, $($argument),*)
                }
            }
        )*}

        methods! {
            $($name($($argument: $ty),*) -> $output;)*
            #[track_caller]
            clamp(min: F, max: F) -> F;
        }
    };
}

macro_rules! methods {
    ($($(#[$attribute:meta])? $name:ident($($argument:ident: $ty:ty),*) -> $output:ty;)*) => {
        impl<F: Float, const APPROX: bool, const DEBUG: bool> Math<F, APPROX, DEBUG> {$(
            #[inline(always)]
            #[must_use]
            $(#[$attribute])?
            pub fn $name(self, $($argument: $ty),*) -> $output {
                Functions::<F, APPROX, DEBUG>::$name(self.0, $($argument),*)
            }
        )*}

        #[allow(unused_variables, reason = "only the signatures matter")]
        impl NoMath {$(
            #[inline]
            pub fn $name<R>(self, $($argument: impl Sized),*) -> R {
                unreachable!()
            }
        )*}

        #[allow(unused_variables, reason = "only the signatures matter")]
        impl StdMethod {$(
            pub fn $name(self, $($argument: impl Sized),*) -> Self {
                self
            }
        )*}

        /// `&mut self` on a reference is the last thing that lookup tries before the float itself.
        #[allow(missing_docs, unused_variables, reason = "each stands for the method of its name")]
        pub trait StdMethods {$(
            fn $name(&mut self, $($argument: impl Sized),*) -> StdMethod {
                StdMethod
            }
        )*}

        /// Without std, a float gets these methods from a trait such as `num_traits::Float`. Looking
        /// the method up keeps that import in use, and finds this trait if there is no other.
        #[allow(missing_docs, unused_variables, reason = "each stands for the method of its name")]
        pub trait NoStdMethods {$(
            fn $name(&mut self, $($argument: impl Sized),*) {}
        )*}

        /// Lookup tries `&self` after a trait of the user's, which takes `self`.
        #[cfg(not(feature = "std"))]
        #[allow(missing_docs, reason = "each stands for the method of its name")]
        pub trait MissingMethods<F: Float>: core::borrow::Borrow<F> {$(
            #[inline(always)]
            fn $name(&self, $($argument: $ty),*) -> $output {
                Functions::<F, false, false>::$name(*self.borrow(), $($argument),*)
            }
        )*}
    };
}

functions! {
    sin() -> F;
    cos() -> F;
    sin_cos() -> (F, F);
    tan() -> F;
    asin() -> F;
    acos() -> F;
    atan() -> F;
    atan2(other: F) -> F;
    exp() -> F;
    exp2() -> F;
    exp_m1() -> F;
    ln() -> F;
    ln_1p() -> F;
    log2() -> F;
    log10() -> F;
    powf(exponent: F) -> F;
    powi(exponent: i32) -> F;
    cbrt() -> F;
    sinh() -> F;
    cosh() -> F;
    tanh() -> F;
    hypot(other: F) -> F;
    rem_euclid(divisor: F) -> F;
}

impl NoStdMethods for f32 {}
impl NoStdMethods for f64 {}
#[cfg(not(feature = "std"))]
impl<F: Float> MissingMethods<F> for F {}

impl<F: Float, const APPROX: bool, const DEBUG: bool> Functions<F, APPROX, DEBUG> {
    /// std's `clamp`. Its panic would be an exit from the loop, so only `DEBUG` has that.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn clamp(value: F, min: F, max: F) -> F {
        if DEBUG {
            assert!(min <= max, "min > max, or either was NaN. min = {min:?}, max = {max:?}");
        }
        let raised = if value < min { min } else { value };
        let inside = if raised > max { max } else { raised };
        if min <= max { inside } else { F::NOT_A_NUMBER }
    }
}
