//! Carries a type from one place in generated code to another, before there is a value of it.

use core::marker::PhantomData;

use super::methods::Choice;

/// Stands for a type that is inferred later.
pub struct Inferred<T>(PhantomData<T>);

/// A type about which nothing is known yet.
#[inline]
#[must_use]
pub fn inferred<T>() -> Inferred<T> {
    Inferred(PhantomData)
}

impl<T> Inferred<T> {
    /// Gives `value` back. Its type is the one.
    #[inline]
    pub fn of(self, value: T) -> T {
        value
    }

    /// Whether the type is that of a float whose method is replaced.
    #[inline]
    #[must_use]
    pub fn is_math(&self) -> bool
    where
        T: Choice,
    {
        T::IS_MATH
    }
}
