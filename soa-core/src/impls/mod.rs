//! Other crates' traits, for the three containers.
#![forbid(unsafe_code)]

/// Expands `$each!(Container)` for the three containers, with the row type called `T`.
macro_rules! for_each_container {
    ($each:ident) => {
        $each!(crate::checked::SoaVec<T>);
        $each!(crate::checked::SoaSlice<'_, T>);
        $each!(crate::checked::SoaSliceMut<'_, T>);
    };
}

mod cmp;
mod fmt;
mod index;
#[cfg(feature = "serde")]
mod serde;
