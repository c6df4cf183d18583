//! Turns a float, or a reference to one, into a receiver whose methods are those of `math`.

use core::mem::ManuallyDrop;

use crate::math::{self, Float};

/// A receiver that is a variable, a field or another place, and so must not be moved.
pub struct Place<'a, T: ?Sized>(pub &'a T);

/// A receiver that is a temporary.
pub struct Value<T>(pub (T,));

impl<T: Receiver> Place<'_, T> {
    /// Generated code dereferences the result, as it does the fallback's.
    #[inline(always)]
    pub fn __soa_receiver<A: IsStdMethod, B: IsStdMethod>(
        self,
        _lookup: impl FnOnce(T::Outer, T::Inner, T::Float) -> (A, B),
    ) -> ManuallyDrop<Fast<T::Float>> {
        ManuallyDrop::new(Fast(self.0.float()))
    }
}

impl<T: Receiver> Value<T> {
    /// `_lookup` never runs. It fails to compile if the call means a trait's method, not std's.
    #[inline(always)]
    pub fn __soa_receiver<A: IsStdMethod, B: IsStdMethod>(
        self,
        _lookup: impl FnOnce(T::Outer, T::Inner, T::Float) -> (A, B),
    ) -> Fast<T::Float> {
        Fast(self.0.0.float())
    }
}

type NoLookup = fn(StdMethod, StdMethod, StdMethod) -> (StdMethod, StdMethod);

/// Gives back a place that holds no float.
pub trait OtherPlace<'a, T: ?Sized> {
    /// The same place. It is shared, so a method that changes or moves it fails to compile.
    fn __soa_receiver(self, _lookup: NoLookup) -> &'a T;
}

impl<'a, T: ?Sized> OtherPlace<'a, T> for Place<'a, T> {
    #[inline(always)]
    fn __soa_receiver(self, _lookup: NoLookup) -> &'a T {
        self.0
    }
}

/// Gives back a temporary that is no float.
pub trait OtherValue<T> {
    /// The same value.
    fn __soa_receiver(self, _lookup: NoLookup) -> T;
}

impl<T> OtherValue<T> for Value<T> {
    #[inline(always)]
    fn __soa_receiver(self, _lookup: NoLookup) -> T {
        self.0.0
    }
}

/// A float, or a reference to one.
pub trait Receiver {
    type Float: Float;
    /// The references, if any, on which a user's trait would be found before the float's method.
    type Outer;
    type Inner;

    fn float(&self) -> Self::Float;
}

macro_rules! receivers {
    ($($float:ty),*) => {$(
        receivers!(@each $float:
            $float => (StdMethod, StdMethod),
            &$float => (Self, StdMethod),
            &mut $float => (Self, StdMethod),
            &&'a $float => (Self, &'a $float),
            &&'a mut $float => (Self, &'a mut $float)
        );
        impl StdMethods for &$float {}
        impl StdMethods for &mut $float {}
        impl StdMethods for &&$float {}
        impl StdMethods for &&mut $float {}
        impl NoStdMethods for $float {}
    )*};
    (@each $float:ty: $($receiver:ty => ($outer:ty, $inner:ty)),*) => {$(
        impl<'a> Receiver for $receiver {
            type Float = $float;
            type Outer = $outer;
            type Inner = $inner;

            #[inline(always)]
            fn float(&self) -> $float {
                let float: &$float = self;
                *float
            }
        }
    )*};
}
receivers!(f32, f64);

/// What looking a method up finds when no trait of the user's comes before the float's own method.
#[derive(Clone, Copy)]
pub struct StdMethod;

#[diagnostic::on_unimplemented(
    message = "this calls a trait's method on a reference to a float",
    label = "`#[vectorize]` would replace it with the float's own method of that name",
    note = "call it by its path, as in `Trait::method(x)`"
)]
pub trait IsStdMethod {}

impl IsStdMethod for StdMethod {}

/// A float whose methods vectorise.
#[derive(Clone, Copy)]
pub struct Fast<F>(F);

macro_rules! methods {
    ($($function:path: $name:ident($($argument:ident),*) -> $output:ty;)*) => {
        impl<F: Float> Fast<F> {$(
            #[inline(always)]
            #[must_use]
            #[track_caller]
            pub fn $name(self, $($argument: F),*) -> $output {
                $function(self.0, $($argument),*)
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
    };
}

methods! {
    math::sin: sin() -> F;
    math::cos: cos() -> F;
    math::sin_cos: sin_cos() -> (F, F);
    math::tan: tan() -> F;
    math::asin: asin() -> F;
    math::acos: acos() -> F;
    math::atan: atan() -> F;
    math::atan2: atan2(other) -> F;
    math::exp: exp() -> F;
    math::exp2: exp2() -> F;
    math::ln: ln() -> F;
    math::log2: log2() -> F;
    math::log10: log10() -> F;
    math::powf: powf(exponent) -> F;
    math::tanh: tanh() -> F;
    math::hypot: hypot(other) -> F;
    math::rem_euclid: rem_euclid(divisor) -> F;
    clamp: clamp(min, max) -> F;
}

/// std's `clamp`, without the panic that would be an exit from the loop.
#[inline(always)]
#[must_use]
#[track_caller]
pub fn clamp<F: Float>(value: F, min: F, max: F) -> F {
    debug_assert!(min <= max, "min > max, or either was NaN. min = {min:?}, max = {max:?}");
    let raised = if value < min { min } else { value };
    if raised > max { max } else { raised }
}

/// Compiles only if what the user `_wrote` is the function `_of_std`, and not a namesake.
#[inline(always)]
pub fn instead_of<S, R>(_wrote: S, _of_std: S, replacement: R) -> R {
    replacement
}
