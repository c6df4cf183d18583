//! `as` from a float to an integer. LLVM converts one lane at a time where Rust's `as` saturates,
//! so these bring the value into range first.
#![allow(unsafe_code)]

use core::any::TypeId;
use core::mem::transmute_copy;

/// The operand of a cast.
#[derive(Clone, Copy)]
pub enum Operand {
    F32(f32),
    F64(f64),
    Other,
}

/// Copies `operand` if it is a float. It has no bound, as its type may be inferred only later.
#[inline]
pub fn read_float<const ON: bool, T>(operand: &T) -> Operand {
    // SAFETY: each copy is between equal types.
    unsafe {
        if is::<ON, T, f32>() {
            Operand::F32(transmute_copy(operand))
        } else if is::<ON, T, f64>() {
            Operand::F64(transmute_copy(operand))
        } else {
            Operand::Other
        }
    }
}

/// Whether `T` is `Number`, which has no lifetime. In scalar code `as` is faster, so no type is
/// unless `ON`.
#[inline(always)]
fn is<const ON: bool, T, Number: 'static>() -> bool {
    (const { ON && size_of::<T>() == size_of::<Number>() })
        && typeid::of::<T>() == TypeId::of::<Number>()
}

trait Saturate<F> {
    /// What `value as Self` gives.
    fn saturate(value: F) -> Self;
}

macro_rules! integers {
    ($($integer:ty),*) => {
        /// Gives `by_as`, which is the cast of `operand`. From a float to an integer of at most 64
        /// bits it computes that anew, so the optimiser drops the `as`.
        #[inline]
        pub fn cast<const ON: bool, I>(operand: Operand, by_as: I) -> I {
            $(if is::<ON, I, $integer>() {
                let integer = match operand {
                    Operand::F32(value) => <$integer>::saturate(value),
                    Operand::F64(value) => <$integer>::saturate(value),
                    Operand::Other => return by_as,
                };
                // SAFETY: the types are equal.
                return unsafe { transmute_copy(&integer) };
            })*
            by_as
        }

        $(
            integers!(@from f32 => $integer);
            integers!(@from f64 => $integer);
        )*
    };
    (@from $float:ty => $integer:ty) => {
        impl Saturate<$float> for $integer {
            #[inline]
            fn saturate(value: $float) -> Self {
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
                if LOST != 0 && value > HIGHEST { Self::MAX } else { converted }
            }
        }
    };
}
integers!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);
