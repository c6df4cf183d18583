//! `SoaSlice`, and the few operations that its other methods are built from.

use core::marker::PhantomData;
use core::ops::Range;

use crate::error::LengthMismatch;
use crate::raw::memory::buffer::Buffer;
use crate::raw::row_ptr::RowPtr;
use crate::row::{Columns, ColumnsView, Lengths, Pointers, Soa};

/// A shared range of rows: what `&'a [T]` is to `Vec<T>`.
///
/// It is `Copy`, and what it returns lives for `'a`, not for the borrow of the slice.
#[doc = example!()]
/// fn total(rows: SoaSlice<'_, Hp>) -> i32 {
///     rows.columns().0.iter().sum()
/// }
/// let v = soa_vec![Hp(1), Hp(2), Hp(3)];
/// assert_eq!((total(v.as_slice()), total(v.slice(1..))), (6, 5));
/// ```
pub struct SoaSlice<'a, T: Soa> {
    /// Invariant: `len` live rows start here, and may be read for `'a`.
    pub(super) first: RowPtr<T>,
    pub(super) len: usize,
    borrow: PhantomData<&'a T>,
}

impl<'a, T: Soa> SoaSlice<'a, T> {
    /// # Safety
    ///
    /// The invariant on the fields.
    #[inline(always)]
    pub(super) unsafe fn from_raw(first: RowPtr<T>, len: usize) -> Self {
        Self { first, len, borrow: PhantomData }
    }

    /// Views any slices as rows: someone else's buffers, or the columns of a flattened field. It
    /// copies nothing.
    ///
    /// It does not compile for a row with a cold or grouped field. Nor does it where the slices
    /// would not vouch for the whole row: one that is `#[non_exhaustive]`, or has no column. The
    /// same goes for each flattened field.
    ///
    /// # Errors
    ///
    /// If the slices are not all of one length.
    ///
    /// # Examples
    ///
    /// ```
    /// # use soa_core::prelude::*;
    /// #[derive(Soa)]
    /// struct Point { x: f32, y: f32 }
    ///
    /// let points = SoaSlice::from_columns(PointColumns { x: &[1.0, 2.0], y: &[3.0, 4.0] })?;
    /// assert_eq!(*points.at(1).y, 4.0);
    /// assert!(SoaSlice::from_columns(PointColumns { x: &[1.0], y: &[] }).is_err());
    /// # Ok::<(), soa_core::LengthMismatch>(())
    /// ```
    pub fn from_columns(
        mut columns: impl ColumnsView<'a, Row = T>,
    ) -> Result<Self, LengthMismatch> {
        const { assert_plain_columns::<T>() };
        let (first, len) = gather_columns(|lengths| columns.__pointers(lengths))?;
        // SAFETY: each pointer starts a slice of `len` values that is borrowed for `'a`.
        Ok(unsafe { Self::from_raw(first, len) })
    }

    length_methods!();

    /// The same rows, as a copy of this slice. O(1).
    #[doc = example!()]
    /// assert_eq!(soa_vec![Hp(1)].slice(..).as_slice(), [Hp(1)]);
    /// ```
    #[inline(always)]
    pub fn as_slice(&self) -> Self {
        *self
    }

    #[inline]
    pub(crate) fn into_columns(self) -> Columns<'a, T> {
        // SAFETY: the invariant.
        unsafe { self.first.0.columns(self.len) }
    }

    /// Panics unless `range` is in bounds, which callers have checked with a better message.
    #[inline]
    pub(crate) fn narrow(self, range: Range<usize>) -> Self {
        assert!(range.start <= range.end && range.end <= self.len);
        // SAFETY: those rows are some of this slice's.
        unsafe { Self::from_raw(self.first.add(range.start), range.end - range.start) }
    }

    /// The row at `index`. Unlike the public ways it is always inlined.
    #[inline(always)]
    pub(crate) fn copy_of(&self, index: usize) -> T
    where
        T: Copy,
    {
        assert!(index < self.len);
        // SAFETY: the index is in bounds, and the row is `Copy`.
        unsafe { self.first.add(index).read() }
    }

    #[inline]
    pub(crate) fn split(self, mid: usize) -> Option<(Self, Self)> {
        (mid <= self.len).then(|| (self.narrow(0..mid), self.narrow(mid..self.len)))
    }
}

/// Call it in a `const` block of the public method, so that the error points at the user's call.
pub(super) const fn assert_plain_columns<T: Soa>() {
    assert!(T::__Pointers::COLUMNS != 0, "`from_columns` needs a row with a column");
    assert!(
        !T::__Pointers::HAS_RECORDS,
        "`from_columns` needs a row with no `cold` or `group` field, at any depth"
    );
    assert!(
        T::__Pointers::IS_OPEN,
        "`from_columns` would forge a sealed row: it needs one that is not `#[non_exhaustive]`, \
         and has no flattened field without a column, at any depth"
    );
}

/// The start and the common length of the slices that `pointers` is given.
#[inline]
pub(super) fn gather_columns<T: Soa>(
    pointers: impl FnOnce(&mut Lengths) -> T::__Pointers,
) -> Result<(RowPtr<T>, usize), LengthMismatch> {
    let mut lengths = Lengths::NONE;
    let first = RowPtr(pointers(&mut lengths));
    Ok((first, lengths.common().ok_or(LengthMismatch)?))
}

impl<T: Soa> Copy for SoaSlice<'_, T> {}

impl<T: Soa> Clone for SoaSlice<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Soa> Default for SoaSlice<'_, T> {
    fn default() -> Self {
        // SAFETY: there are no rows, and an empty buffer's pointers are aligned and own nothing.
        unsafe { Self::from_raw(Buffer::new().first(), 0) }
    }
}
