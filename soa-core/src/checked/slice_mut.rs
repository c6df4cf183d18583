//! `SoaSliceMut`, and the few operations that its other methods are built from.

use core::marker::PhantomData;
use core::ops::{Range, RangeBounds};

use super::index::resolve;
use super::slice::{assert_plain_columns, gather_columns};
use crate::checked::SoaSlice;
use crate::error::LengthMismatch;
use crate::raw::memory::buffer::Buffer;
use crate::raw::row_ptr::RowPtr;
use crate::raw::shifts;
use crate::row::{ColumnsMut, ColumnsViewMut, Pointers, Soa, check_index};

/// An exclusive range of rows: what `&'a mut [T]` is to `Vec<T>`.
///
/// Unlike a reference it moves when it is passed on, so pass [`reborrow`](Self::reborrow) to keep
/// it. The `into_` methods consume it, and return something that keeps `'a`.
#[doc = example!()]
/// fn heal(mut rows: SoaSliceMut<'_, Hp>) {
///     rows.for_each_mut(|hp| *hp.0 += 10);
/// }
/// let mut v = soa_vec![Hp(1), Hp(2)];
/// heal(v.slice_mut(1..));
/// assert_eq!(v, [Hp(1), Hp(12)]);
/// ```
pub struct SoaSliceMut<'a, T: Soa> {
    /// Invariant: `len` live rows start here, and nothing else reaches them for `'a`.
    pub(super) first: RowPtr<T>,
    pub(super) len: usize,
    borrow: PhantomData<&'a mut T>,
}

impl<'a, T: Soa> SoaSliceMut<'a, T> {
    /// # Safety
    ///
    /// The invariant on the fields.
    #[inline(always)]
    pub(super) unsafe fn from_raw(first: RowPtr<T>, len: usize) -> Self {
        Self { first, len, borrow: PhantomData }
    }

    /// Views any mutable slices as rows, as [`SoaSlice::from_columns`] does shared ones.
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
    /// struct Entry { key: u32, name: char }
    ///
    /// let (mut key, mut name) = ([2, 1], ['b', 'a']);
    /// let mut entries = SoaSliceMut::from_columns(EntryColumnsMut { key: &mut key, name: &mut name })?;
    /// entries.sort_by_key(|entry| *entry.key);
    /// assert_eq!(name, ['a', 'b']);
    /// # Ok::<(), soa_core::LengthMismatch>(())
    /// ```
    pub fn from_columns(columns: impl ColumnsViewMut<'a, Row = T>) -> Result<Self, LengthMismatch> {
        const { assert_plain_columns::<T>() };
        // The user may have given the view a `Drop`, which must not write through it after this.
        let mut columns = core::mem::ManuallyDrop::new(columns);
        let (first, len) = gather_columns(|lengths| columns.__pointers(lengths))?;
        // SAFETY: each pointer starts a slice of `len` values that is borrowed exclusively for
        // `'a`.
        Ok(unsafe { Self::from_raw(first, len) })
    }

    length_methods!();

    /// A shared slice of the same rows. O(1).
    #[doc = example!()]
    /// assert_eq!(soa_vec![Hp(1)].slice_mut(..).as_slice(), [Hp(1)]);
    /// ```
    #[inline(always)]
    pub fn as_slice(&self) -> SoaSlice<'_, T> {
        // SAFETY: the result borrows `self`.
        unsafe { SoaSlice::from_raw(self.first, self.len) }
    }

    /// The same as [`reborrow`](Self::reborrow), under the name that `SoaVec` has for it. O(1).
    #[doc = example!()]
    /// assert_eq!(soa_vec![Hp(1)].slice_mut(..).as_mut_slice(), [Hp(1)]);
    /// ```
    #[inline(always)]
    pub fn as_mut_slice(&mut self) -> SoaSliceMut<'_, T> {
        // SAFETY: the result borrows `self` exclusively.
        unsafe { SoaSliceMut::from_raw(self.first, self.len) }
    }

    /// A shorter-lived slice to pass on, which leaves this one usable afterwards. O(1).
    #[doc = example!()]
    /// let mut v = soa_vec![Hp(1)];
    /// let mut rows = v.as_mut_slice();
    /// for hp in rows.reborrow() { *hp.0 += 1 }
    /// assert_eq!(rows, [Hp(2)]);
    /// ```
    #[inline(always)]
    pub fn reborrow(&mut self) -> SoaSliceMut<'_, T> {
        self.as_mut_slice()
    }

    /// The rows before `mid` and the rest, both for `'a`. O(1).
    ///
    /// # Panics
    ///
    /// If `mid > len`.
    #[doc = example!()]
    /// let mut v = soa_vec![Hp(1), Hp(2)];
    /// let (left, right) = v.as_mut_slice().into_split_at(1);
    /// assert!(left == [Hp(1)] && right == [Hp(2)]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn into_split_at(self, mid: usize) -> (Self, Self) {
        self.split(mid).expect("mid > len")
    }

    /// The rows in `range`, for `'a`. O(1).
    ///
    /// # Panics
    ///
    /// If the range is out of bounds, or starts after it ends.
    #[doc = example!()]
    /// assert_eq!(soa_vec![Hp(1), Hp(2)].as_mut_slice().into_slice(1..), [Hp(2)]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn into_slice(self, range: impl RangeBounds<usize>) -> Self {
        let Range { start, end } = resolve(&range, self.len);
        // SAFETY: those rows are some of this slice's, which is given up.
        unsafe { Self::from_raw(self.first.add(start), end - start) }
    }

    /// A shared slice of the same rows, for `'a`. O(1).
    #[doc = example!()]
    /// assert_eq!(soa_vec![Hp(1)].as_mut_slice().into_shared(), [Hp(1)]);
    /// ```
    #[inline]
    pub fn into_shared(self) -> SoaSlice<'a, T> {
        // SAFETY: `self` is given up, so nothing writes to the rows for `'a`.
        unsafe { SoaSlice::from_raw(self.first, self.len) }
    }

    /// The columns, for `'a`. O(1).
    #[doc = example!()]
    /// assert_eq!(soa_vec![Hp(1), Hp(2)].as_mut_slice().into_columns().0, [1, 2]);
    /// ```
    #[inline]
    pub fn into_columns(self) -> ColumnsMut<'a, T> {
        // SAFETY: the invariant, and `self` is given up.
        unsafe { self.first.0.columns_mut(self.len) }
    }

    #[inline]
    pub(crate) fn split(self, mid: usize) -> Option<(Self, Self)> {
        let rest = self.len.checked_sub(mid)?;
        // SAFETY: the two share this slice's rows between them, and `self` is given up.
        Some(unsafe {
            (Self::from_raw(self.first, mid), Self::from_raw(self.first.add(mid), rest))
        })
    }

    /// Runs `body`, which takes rows out of their columns for a while. Unlike `SoaVec::lending`
    /// it cannot tell the rows' owner: see the limits in docs/safety.md.
    #[inline(always)]
    pub(crate) fn lending<R>(&mut self, body: impl FnOnce(SoaSliceMut<'_, T>) -> R) -> R {
        body(self.as_mut_slice())
    }
}

impl<T: Soa> Default for SoaSliceMut<'_, T> {
    fn default() -> Self {
        // SAFETY: there are no rows, and an empty buffer's pointers are aligned and own nothing.
        unsafe { Self::from_raw(Buffer::new().first(), 0) }
    }
}

#[inline]
#[track_caller]
pub(crate) fn swap<T: Soa>(rows: SoaSliceMut<'_, T>, a: usize, b: usize) {
    check_index(a, rows.len);
    check_index(b, rows.len);
    if a != b {
        // SAFETY: the two rows differ, and are in bounds.
        unsafe { rows.first.add(a).swap_nonoverlapping(&rows.first.add(b), 1) }
    }
}

#[track_caller]
pub(crate) fn swap_all<T: Soa>(rows: SoaSliceMut<'_, T>, other: SoaSliceMut<'_, T>) {
    assert!(rows.len == other.len, "destination and source slices have different lengths");
    // SAFETY: two exclusive slices do not overlap, and these have one length.
    unsafe { rows.first.swap_nonoverlapping(&other.first, rows.len) }
}

pub(crate) fn reverse<T: Soa>(rows: SoaSliceMut<'_, T>) {
    // SAFETY: the slice's invariant.
    unsafe { shifts::reverse(rows.first, rows.len) }
}

#[track_caller]
pub(crate) fn rotate_left<T: Soa>(rows: SoaSliceMut<'_, T>, mid: usize) {
    assert!(mid <= rows.len, "cannot rotate {} rows by {mid}", rows.len);
    // SAFETY: the slice's invariant, and `mid` is in bounds.
    unsafe { rows.first.rotate_left(rows.len, mid) }
}
