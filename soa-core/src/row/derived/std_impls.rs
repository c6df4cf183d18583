//! What the derive implements in order that a row be `SoaClone`, `SoaDebug` and so on.
//!
//! Those are blanket impls over these, so that soa-core can mark them `do_not_recommend`. Generated
//! code cannot: `#[diagnostic::..]` does not resolve under `#![no_implicit_prelude]`.
//!
//! Each method needs its pointers to be those of a live row that may be read.
#![allow(unsafe_code)]
#![allow(clippy::missing_safety_doc, reason = "stated once, above")]

use core::fmt::{self, Debug, Formatter};

use crate::row::Soa;

/// Copies a row out.
///
/// # Safety
///
/// `__BITWISE` is true only for a `Copy` row.
pub unsafe trait CloneRow: Soa {
    /// Whether copying the bytes clones the row.
    const __BITWISE: bool;

    /// A clone of the row.
    unsafe fn __clone(row: &Self::__Pointers) -> Self;
}

/// `CloneRow::__clone`, if that is the only way to a whole row.
pub type Cloner<T> = Option<unsafe fn(&<T as Soa>::__Pointers) -> T>;

/// Shows a row to its own impls.
///
/// # Safety
///
/// `__CLONER` is `None` only for a row that keeps the contract of `AliasRow`.
pub unsafe trait WholeRow: Soa {
    /// How to get the row, unless a bitwise copy will do.
    const __CLONER: Cloner<Self>;
}

/// Prints a row. Only the derive may implement it.
pub unsafe trait FormatRow: Soa {
    /// As `Debug::fmt`.
    unsafe fn __fmt(row: &Self::__Pointers, out: &mut Formatter<'_>) -> fmt::Result
    where
        Self: Debug;
}

/// Compares a row. Only the derive may implement it.
pub unsafe trait CompareRow: Soa {
    /// As `==`, with another row in columns.
    unsafe fn __eq(row: &Self::__Pointers, other: &Self::__Pointers) -> bool
    where
        Self: PartialEq;

    /// As `==`, with a struct.
    unsafe fn __eq_value(row: &Self::__Pointers, other: &Self) -> bool
    where
        Self: PartialEq;
}

/// Implemented for each row that lists `Clone`, which conflicts with the impl below if the row
/// implements `Drop`. The compiler prints the name, so the name is the advice.
pub trait RowImplementsDropSoRemoveCloneFromThisList {}

#[expect(drop_bounds, reason = "an impl of `Drop` itself is what is looked for")]
impl<T: Drop> RowImplementsDropSoRemoveCloneFromThisList for T {}
