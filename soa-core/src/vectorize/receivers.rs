//! Finds out whether a method call is to a float's own method, and wraps its receiver if so.

use core::marker::PhantomData;
use core::mem::ManuallyDrop;

use super::methods::{Math, NoMath, StdMethod, StdMethods};
use crate::math::Float;

/// A receiver that is a variable, a field or another place, and so must not be moved.
pub struct Place<'a, T: ?Sized>(pub &'a T);

/// A receiver that is a temporary.
pub struct Value<T>(pub (T,));

/// Copies a number, which can then be a field of a packed struct.
pub trait HoldNumber: Sized {
    /// The number.
    #[inline]
    fn __soa_hold(self) -> Value<Self> {
        Value((self,))
    }
}

macro_rules! numbers {
    ($($ty:ty),*) => { $(impl HoldNumber for $ty {})* };
}
numbers!(f32, f64, u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);

/// Borrows anything else. On a reference it borrows the pointee, as the user's own call does.
pub trait HoldOther {
    /// The reference.
    #[inline]
    fn __soa_hold(&self) -> Value<&Self> {
        Value((self,))
    }
}

impl<T: ?Sized> HoldOther for T {}

/// A receiver, with the types that the method returned when it was tried on references to a float.
pub struct Found<R, Results>(R, PhantomData<Results>);

/// No trait of the user's comes before the float's own method.
type OnlyStd<F> = (F, StdMethod, StdMethod);

/// Tells `let x = 2.0` from a float of a known type. Lookup finds only traits' methods on the first.
pub trait UntypedFloat: Sized {
    /// On a known type, std's method of this name comes first, and returns a float.
    fn next_up(self) -> StdMethod {
        StdMethod
    }
}

impl UntypedFloat for f32 {}
impl UntypedFloat for f64 {}
impl UntypedFloat for StdMethod {}

macro_rules! look_up {
    ($($wrapper:ty),*) => {$(
        impl<T: Receiver> $wrapper {
            /// `_calls` never runs. Only its type matters.
            #[inline]
            pub fn __soa_look_up<Results>(
                self,
                _calls: impl FnOnce(T::Outer, T::Inner, T::Float) -> Results,
            ) -> Found<Self, Results> {
                Found(self, PhantomData)
            }
        }
    )*};
}
look_up!(Place<'_, T>, Value<T>);

/// For a receiver that is no float.
pub trait OtherLookUp: Sized {
    /// Finds nothing.
    #[inline]
    fn __soa_look_up(
        self,
        _calls: impl FnOnce(StdMethod, StdMethod, StdMethod) -> OnlyStd<StdMethod>,
    ) -> Found<Self, ()> {
        Found(self, PhantomData)
    }
}

impl<T: ?Sized> OtherLookUp for Place<'_, T> {}
impl<T> OtherLookUp for Value<T> {}

impl<T: Receiver, F: Float> Found<Place<'_, T>, OnlyStd<F>> {
    /// Generated code dereferences the result, as it does the fallback's.
    #[inline]
    pub fn __soa_receiver<const APPROX: bool, const DEBUG: bool>(
        self,
    ) -> ManuallyDrop<Math<T::Float, APPROX, DEBUG>> {
        ManuallyDrop::new(Math(self.0.0.float()))
    }
}

impl<T: Receiver, F: Float> Found<Value<T>, OnlyStd<F>> {
    /// The float, with the methods of `math`.
    #[inline]
    pub fn __soa_receiver<const APPROX: bool, const DEBUG: bool>(
        self,
    ) -> Math<T::Float, APPROX, DEBUG> {
        Math(self.0.0.0.float())
    }

    /// The same. Its fallback differs.
    #[inline]
    pub fn __soa_math<const APPROX: bool, const DEBUG: bool>(
        self,
    ) -> Math<T::Float, APPROX, DEBUG> {
        self.__soa_receiver()
    }
}

/// Gives back a receiver whose method is not replaced.
pub trait OtherReceiver<R> {
    /// The same value, or a reference to the same place.
    fn __soa_receiver<const APPROX: bool, const DEBUG: bool>(self) -> R;
}

impl<'a, T: ?Sized, Results> OtherReceiver<&'a T> for Found<Place<'a, T>, Results> {
    #[inline]
    fn __soa_receiver<const APPROX: bool, const DEBUG: bool>(self) -> &'a T {
        self.0.0
    }
}

impl<T, Results> OtherReceiver<T> for Found<Value<T>, Results> {
    #[inline]
    fn __soa_receiver<const APPROX: bool, const DEBUG: bool>(self) -> T {
        self.0.0.0
    }
}

/// Says that the user's own call is to run.
pub trait OtherMath: Sized {
    /// A receiver for the call that does not run.
    #[inline]
    fn __soa_math<const APPROX: bool, const DEBUG: bool>(self) -> NoMath {
        NoMath
    }
}

impl<T, Results> OtherMath for Found<Value<T>, Results> {}

/// A float, or a reference to one.
pub trait Receiver {
    type Float: Float;
    /// The references, if any, on which a user's trait would be found before the float's method.
    type Outer;
    type Inner;

    fn float(&self) -> Self::Float;
}

// One impl for both, so that it applies before a literal's type is known.
impl<F: Float> Receiver for F {
    type Float = F;
    type Outer = StdMethod;
    type Inner = StdMethod;

    #[inline]
    fn float(&self) -> F {
        *self
    }
}

macro_rules! receivers {
    ($($float:ty),*) => {$(
        receivers!(@each $float:
            &$float => (Self, StdMethod),
            &mut $float => (Self, StdMethod),
            &&'a $float => (Self, &'a $float),
            &&'a mut $float => (Self, &'a mut $float)
        );
        impl StdMethods for &$float {}
        impl StdMethods for &mut $float {}
        impl StdMethods for &&$float {}
        impl StdMethods for &&mut $float {}
    )*};
    (@each $float:ty: $($receiver:ty => ($outer:ty, $inner:ty)),*) => {$(
        impl<'a> Receiver for $receiver {
            type Float = $float;
            type Outer = $outer;
            type Inner = $inner;

            #[inline]
            fn float(&self) -> $float {
                let float: &$float = self;
                *float
            }
        }
    )*};
}
receivers!(f32, f64);
