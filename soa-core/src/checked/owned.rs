//! Rows that are on their way out of a container.

use core::marker::PhantomData;
use core::ops::Range;

use crate::checked::{SoaSlice, SoaSliceMut};
use crate::raw::memory::buffer::Buffer;
use crate::raw::row_ptr::RowPtr;
use crate::row::Soa;

/// Owns a range of rows, and borrows their memory. It yields them, and drops those that are left.
pub(crate) struct OwnedRows<'a, T: Soa> {
    first: RowPtr<T>,
    /// Invariant: these rows are live, and nothing else reaches them.
    indices: Range<usize>,
    rows: PhantomData<T>,
    memory: PhantomData<&'a ()>,
}

impl<T: Soa> OwnedRows<'_, T> {
    /// # Safety
    ///
    /// The caller gives up the rows at `indices`, and keeps their memory for as long as the result, or
    /// any part that is split off it, exists.
    #[inline]
    pub(super) unsafe fn new(first: RowPtr<T>, indices: Range<usize>) -> Self {
        debug_assert!(indices.start <= indices.end);
        Self { first, indices, rows: PhantomData, memory: PhantomData }
    }

    pub(crate) fn as_slice(&self) -> SoaSlice<'_, T> {
        // SAFETY: the invariant, and the result borrows `self`.
        unsafe { SoaSlice::from_raw(self.first.add(self.indices.start), self.indices.len()) }
    }

    pub(crate) fn as_mut_slice(&mut self) -> SoaSliceMut<'_, T> {
        // SAFETY: the invariant, and the result borrows `self` exclusively.
        unsafe { SoaSliceMut::from_raw(self.first.add(self.indices.start), self.indices.len()) }
    }

    /// Takes the first `count` rows, or all if there are fewer.
    #[inline]
    pub(crate) fn split_off_front(&mut self, count: usize) -> Self {
        let start = self.indices.start;
        self.indices.start += count.min(self.indices.len());
        // SAFETY: those rows have just left `self`.
        unsafe { Self::new(self.first, start..self.indices.start) }
    }

    /// Drops the rows that are left, and lets go of their memory.
    #[inline]
    pub(crate) fn clear(&mut self) {
        // SAFETY: there are no rows, and an empty buffer's pointers own nothing.
        drop(core::mem::replace(self, unsafe { Self::new(Buffer::new().first(), 0..0) }));
    }
}

impl<T: Soa> Iterator for OwnedRows<'_, T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        // SAFETY: the index has just left the range, so its row is read once.
        self.indices.next().map(|index| unsafe { self.first.add(index).read() })
    }

    #[inline]
    fn nth(&mut self, skipped: usize) -> Option<T> {
        drop(self.split_off_front(skipped));
        self.next()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indices.size_hint()
    }
}

impl<T: Soa> DoubleEndedIterator for OwnedRows<'_, T> {
    #[inline]
    fn next_back(&mut self) -> Option<T> {
        // SAFETY: the index has just left the range, so its row is read once.
        self.indices.next_back().map(|index| unsafe { self.first.add(index).read() })
    }

    #[inline]
    fn nth_back(&mut self, skipped: usize) -> Option<T> {
        let end = self.indices.end;
        self.indices.end -= skipped.min(self.indices.len());
        // SAFETY: those rows have just left `self`, and are dropped at once.
        drop(unsafe { Self::new(self.first, self.indices.end..end) });
        self.next_back()
    }
}

impl<T: Soa> ExactSizeIterator for OwnedRows<'_, T> {}

impl<T: Soa> Drop for OwnedRows<'_, T> {
    #[inline]
    fn drop(&mut self) {
        // SAFETY: the invariant.
        unsafe { self.first.add(self.indices.start).drop_rows(self.indices.len()) }
    }
}
