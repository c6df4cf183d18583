//! `as` from a float to an integer. LLVM converts one lane at a time where Rust's `as` saturates,
//! so these bring the value into range first.
#![allow(unsafe_code)]

/// The operand of a cast to an integer.
pub struct Cast<'a, T>(pub &'a T);

impl<T: Primitive> Cast<'_, T> {
    /// What `as` gives, if the operand is a float and `I` an integer of at most 64 bits.
    #[inline(always)]
    pub fn __soa_from_float<I: Target>(self) -> Option<I> {
        self.0.float_to_integer()
    }
}

/// Leaves the cast of an enum or a function to `as`.
pub trait OtherCast: Sized {
    /// Always `None`.
    #[inline(always)]
    fn __soa_from_float<I>(self) -> Option<I> {
        None
    }
}

impl<T> OtherCast for Cast<'_, T> {}

/// Integers have it too, because lookup picks the inherent method for a type not yet inferred.
#[diagnostic::on_unimplemented(
    message = "`#[vectorize]` must know the type of this operand before the cast",
    note = "give the variable or the closure's parameter its type, `{Self}`"
)]
pub trait Primitive {
    #[inline(always)]
    fn float_to_integer<I: Target>(&self) -> Option<I> {
        None
    }
}

macro_rules! not_floats {
    ($($ty:ty),*) => { $(impl Primitive for $ty {})* };
}
not_floats!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize, bool, char);
impl<T: ?Sized> Primitive for *const T {}
impl<T: ?Sized> Primitive for *mut T {}

impl Primitive for f32 {
    #[inline(always)]
    fn float_to_integer<I: Target>(&self) -> Option<I> {
        I::from_f32(*self)
    }
}

impl Primitive for f64 {
    #[inline(always)]
    fn float_to_integer<I: Target>(&self) -> Option<I> {
        I::from_f64(*self)
    }
}

/// What a primitive can be cast to. An alias may stand for any of them.
pub trait Target: Sized {
    #[inline(always)]
    fn from_f32(_: f32) -> Option<Self> {
        None
    }

    #[inline(always)]
    fn from_f64(_: f64) -> Option<Self> {
        None
    }
}

macro_rules! other_targets {
    ($($ty:ty),*) => { $(impl Target for $ty {})* };
}
other_targets!(f32, f64, u128, i128, bool, char);
impl<T: ?Sized> Target for *const T {}
impl<T: ?Sized> Target for *mut T {}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl Target for $integer {
            integers!(@method from_f32: f32 => $integer);
            integers!(@method from_f64: f64 => $integer);
        }
    )*};
    (@method $name:ident: $float:ty => $integer:ty) => {
        #[inline(always)]
        fn $name(value: $float) -> Option<Self> {
            /// The low bits of `MAX` that the float has no room for.
            const LOST: u32 = <$integer>::MAX.count_ones().saturating_sub(<$float>::MANTISSA_DIGITS);
            const LOWEST: $float = <$integer>::MIN as $float;
            const HIGHEST: $float = (<$integer>::MAX >> LOST << LOST) as $float;

            // NaN fails the comparison, so it becomes `LOWEST`, which is right if that is zero.
            let number = if LOWEST != 0.0 && value.is_nan() { 0.0 } else { value };
            let raised = if number > LOWEST { number } else { LOWEST };
            let inside = if raised < HIGHEST { raised } else { HIGHEST };
            // SAFETY: the value is no NaN, and lies between two exact values of the integer.
            let converted = unsafe { inside.to_int_unchecked() };
            Some(if LOST != 0 && value > HIGHEST { Self::MAX } else { converted })
        }
    };
}
integers!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);
