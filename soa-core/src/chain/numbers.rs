//! The values that sums, minima and maxima combine, and how.

use core::any::TypeId;
use core::iter::{Sum, empty};
use core::ops::Add;

use super::reductions::Reduction;

/// A float, an integer, or an array of them. It is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a float, an integer or an array of those",
    note = "write `*row.x` for a field, and `.to_array()` or `.into()` for a vector"
)]
pub trait Numbers: Combine {}

/// A float or an integer. It is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a float or an integer",
    note = "`map` each item to a number first, or write `copied()` if it is a reference to one",
    note = "for an array use `min_of` or `max_of`, and for any other key `argmin_by_key` or `argmax_by_key`"
)]
pub trait Number: Numbers {}

/// Each operation comes with the value that it leaves another as it is.
pub trait Combine: Copy {
    const IS_INTEGER: bool;
    const NO_SUM: Self;
    const NO_LEAST: Self;
    const NO_GREATEST: Self;

    fn plus(a: Self, b: Self) -> Self;
    fn least(a: Self, b: Self) -> Self;
    fn greatest(a: Self, b: Self) -> Self;
}

macro_rules! numbers {
    ($($number:ty),*: $is_integer:literal, $sum:expr, $least:expr, $greatest:expr) => {$(
        impl Number for $number {}
        impl Numbers for $number {}

        impl Combine for $number {
            const IS_INTEGER: bool = $is_integer;
            const NO_SUM: Self = $sum;
            const NO_LEAST: Self = $least;
            const NO_GREATEST: Self = $greatest;

            // `Add::add` checks for overflow if the user's crate does. `+` would follow this one.
            #[inline(always)]
            fn plus(a: Self, b: Self) -> Self {
                Add::add(a, b)
            }

            // LLVM vectorises a float's `min` here, but not a comparison and a choice.
            #[inline(always)]
            fn least(a: Self, b: Self) -> Self {
                a.min(b)
            }

            #[inline(always)]
            fn greatest(a: Self, b: Self) -> Self {
                a.max(b)
            }
        }
    )*};
}

numbers!(u8, u16, u32, u64, u128, usize: true, 0, Self::MAX, Self::MIN);
numbers!(i8, i16, i32, i64, i128, isize: true, 0, Self::MAX, Self::MIN);
numbers!(f32, f64: false, -0.0, Self::NAN, Self::NAN);

impl<S: Numbers, const N: usize> Numbers for [S; N] {}

macro_rules! by_element {
    ($($operation:ident),*) => {$(
        #[inline(always)]
        fn $operation(mut a: Self, b: Self) -> Self {
            for element in 0..N {
                a[element] = S::$operation(a[element], b[element]);
            }
            a
        }
    )*};
}

impl<S: Combine, const N: usize> Combine for [S; N] {
    const IS_INTEGER: bool = S::IS_INTEGER;
    const NO_SUM: Self = [S::NO_SUM; N];
    const NO_LEAST: Self = [S::NO_LEAST; N];
    const NO_GREATEST: Self = [S::NO_GREATEST; N];

    by_element!(plus, least, greatest);
}

/// How a chain's `sum` adds values of some type.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Addend {
    Unsigned,
    Signed,
    /// A float, or a type that may hold floats.
    Other,
}

impl Addend {
    #[inline(always)]
    pub(super) fn of<S>() -> Self {
        let id = typeid::of::<S>();
        macro_rules! is_any_of {
            ($($integer:ty),*) => { $(id == TypeId::of::<$integer>())||* };
        }
        if is_any_of!(u8, u16, u32, u64, u128, usize) {
            Self::Unsigned
        } else if is_any_of!(i8, i16, i32, i64, i128, isize) {
            Self::Signed
        } else {
            Self::Other
        }
    }
}

/// The reduction of a chain's `sum`.
pub(super) struct Total;

impl<S: Add<Output = S> + Sum> Reduction<S> for Total {
    const NEEDS_AN_ITEM: bool = false;

    #[inline(always)]
    fn neutral() -> S {
        empty::<S>().sum()
    }

    #[inline(always)]
    fn combine(a: S, b: S) -> S {
        a + b
    }

    #[inline(always)]
    fn is_in_order() -> bool {
        Addend::of::<S>() != Addend::Other
    }
}

macro_rules! reductions {
    ($($name:ident: $neutral:ident, $combine:ident, is_sum = $is_sum:literal;)*) => {$(
        pub(super) struct $name;

        impl<S: Combine> Reduction<S> for $name {
            const NEEDS_AN_ITEM: bool = !$is_sum;

            #[inline(always)]
            fn neutral() -> S {
                S::$neutral
            }

            #[inline(always)]
            fn combine(a: S, b: S) -> S {
                S::$combine(a, b)
            }

            // With overflow checks off, LLVM reorders an integer sum by itself.
            #[inline(always)]
            fn is_in_order() -> bool {
                $is_sum && S::IS_INTEGER
            }
        }
    )*};
}

reductions! {
    SumOf: NO_SUM, plus, is_sum = true;
    Least: NO_LEAST, least, is_sum = false;
    Greatest: NO_GREATEST, greatest, is_sum = false;
}
