//! The contract between the derive and the containers.
#![allow(unsafe_code)]

use crate::row::{Columns, ColumnsMut, HotMut, HotRef, Mut, Ref, Soa};
use crate::row::{Detour, Visit};

/// How far a crate is optimised. Only speed depends on it.
#[derive(Clone, Copy)]
pub enum OptLevel {
    /// Not at all.
    None,
    /// Calls are inlined, but no loop is vectorised.
    Scalar,
    /// Fully.
    Vectorising,
}

impl OptLevel {
    /// The best guess where no derived row tells more.
    pub(crate) const OF_LIBRARY: Self =
        if cfg!(unoptimised) { Self::None } else { Self::Vectorising };

    pub(crate) const fn or_of_library(level: Option<Self>) -> Self {
        if let Some(level) = level { level } else { Self::OF_LIBRARY }
    }

    pub(crate) const fn is_optimised(self) -> bool {
        !matches!(self, Self::None)
    }

    pub(crate) const fn vectorises(self) -> bool {
        matches!(self, Self::Vectorising)
    }
}

/// A raw pointer to each field of one row.
///
/// Each method that borrows, reads or writes needs every pointer to be aligned and valid for that,
/// for as long as the result lasts. None panics, or runs any code but a closure that it is given
/// and the conversions of a `Mirror`, which cannot unwind.
///
/// # Safety
///
/// Only the derive may implement this trait. The type holds raw pointers and nothing else, so it
/// may be zeroed.
#[allow(clippy::missing_safety_doc, reason = "stated once, above")]
pub unsafe trait Pointers: Copy + Detour {
    /// The struct that is pointed to.
    type Row: Soa;

    /// That of the struct's crate, which is usually the one that compiles its loops.
    const OPT_LEVEL: OptLevel = OptLevel::OF_LIBRARY;

    /// How many physical columns `zip` visits. A group is one, and so are a struct's cold fields.
    const COLUMNS: usize;

    /// Whether any of those holds a group or cold fields.
    const HAS_RECORDS: bool;

    /// Whether code that can supply every column could also write the row as a struct literal.
    const IS_OPEN: bool;

    /// The row `rows` further on, which must be within each column or just past its end.
    unsafe fn add(&self, rows: usize) -> Self;

    /// Shows `visit` each physical column of `self` and `other`, always in the same order, and
    /// returns pointers to the addresses that it answers.
    fn zip(&self, other: &Self, visit: &mut impl Visit) -> Self;

    /// Borrows the row.
    unsafe fn row<'a>(&self) -> Ref<'a, Self::Row>
    where
        Self::Row: 'a;

    /// Borrows the row exclusively.
    unsafe fn row_mut<'a>(&self) -> Mut<'a, Self::Row>
    where
        Self::Row: 'a;

    /// Borrows the hot fields.
    unsafe fn hot<'a>(&self) -> HotRef<'a, Self::Row>
    where
        Self::Row: 'a;

    /// Borrows the hot fields exclusively.
    unsafe fn hot_mut<'a>(&self) -> HotMut<'a, Self::Row>
    where
        Self::Row: 'a;

    /// Borrows `len` rows, from this one on.
    unsafe fn columns<'a>(&self, len: usize) -> Columns<'a, Self::Row>
    where
        Self::Row: 'a;

    /// Borrows `len` rows exclusively, from this one on.
    unsafe fn columns_mut<'a>(&self, len: usize) -> ColumnsMut<'a, Self::Row>
    where
        Self::Row: 'a;

    /// Puts the row together from a bitwise copy of each field.
    unsafe fn read(&self) -> Self::Row;

    /// As `read`, but builds the row in place, at `row`, which may be unaligned. LLVM can then remove
    /// the copies of any field that is stored back untouched.
    ///
    /// `ALIAS` is for a copy beside which the columns stay in use. No field is then moved as its own
    /// type, since moving a `Box` or a `&mut` invalidates the one in the column.
    unsafe fn read_into<const ALIAS: bool>(&self, row: *mut Self::Row);

    /// Copies each field of `row`, which may be unaligned, here. It drops nothing.
    unsafe fn write(&self, row: *const Self::Row);

    /// Runs `body` and then does `write`, even if `body` panics.
    unsafe fn write_after(&self, row: *const Self::Row, body: impl FnOnce());

    /// Runs `body` on the row with its small hot fields moved to the stack, and moves them back
    /// even if it panics. Needs exclusive access.
    unsafe fn staged(&self, body: impl FnOnce(&Self));
}

/// Whether the loops over `T` can count on an optimiser.
pub(crate) const fn is_optimised<T: Soa>() -> bool {
    T::__Pointers::OPT_LEVEL.is_optimised()
}
