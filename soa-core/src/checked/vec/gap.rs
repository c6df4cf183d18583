//! A container with a hole in it: what every method that removes rows from the middle works on.

mod retain;

use core::ops::Range;

use super::super::owned::OwnedRows;
use crate::checked::SoaVec;
use crate::raw::row_ptr::RowPtr;
use crate::row::{Mut, Pointers, Soa};

/// Dropping it closes the hole. Until then the container's length covers only rows before the hole,
/// so leaking it leaks rows and does no more.
pub(crate) struct Gap<'a, T: Soa> {
    container: &'a mut SoaVec<T>,
    first: RowPtr<T>,
    /// Invariant: `container.len <= kept <= next <= end <= capacity`. The rows in `..kept` and
    /// `next..end` are live, and those between are not this container's.
    kept: usize,
    next: usize,
    end: usize,
}

impl<'a, T: Soa> Gap<'a, T> {
    /// Opens a hole of no rows before row `at`.
    #[inline]
    pub(crate) fn open(container: &'a mut SoaVec<T>, at: usize) -> Self {
        let (first, end) = (container.buffer.first(), container.len);
        assert!(at <= end);
        container.shorten_before_user_code(at);
        Self { container, first, kept: at, next: at, end }
    }

    /// Opens a hole at `range`, and returns the rows that were there.
    ///
    /// # Safety
    ///
    /// The rows are dropped, or are all taken, before the gap is used or dropped.
    #[inline]
    pub(super) unsafe fn around(
        container: &'a mut SoaVec<T>,
        range: Range<usize>,
    ) -> (OwnedRows<'a, T>, Self) {
        let mut gap = Self::open(container, range.start);
        assert!(range.start <= range.end && range.end <= gap.end);
        gap.next = range.end;
        // SAFETY: the rows are in the hole, which stays as it is while they last.
        (unsafe { OwnedRows::new(gap.first, range) }, gap)
    }

    #[inline]
    fn debug_check(&self) {
        let Self { container, kept, next, end, .. } = self;
        debug_assert!([container.len, *kept, *next, *end, container.capacity()].is_sorted());
    }

    /// The index that the row after the hole had when the gap was opened.
    #[inline]
    pub(crate) fn position(&self) -> usize {
        self.next
    }

    /// The row after the hole.
    #[inline]
    pub(crate) fn peek(&mut self) -> Option<Mut<'_, T>> {
        // SAFETY: the row is live, and the result borrows `self` exclusively.
        (self.next < self.end).then(|| unsafe { self.first.add(self.next).0.row_mut() })
    }

    /// The rows after and before the hole.
    #[inline]
    pub(crate) fn peek_both(&mut self) -> Option<(Mut<'_, T>, Mut<'_, T>)> {
        let previous = self.kept.checked_sub(1).filter(|_| self.next < self.end)?;
        // SAFETY: both rows are live, they differ, and the result borrows `self` exclusively.
        Some(unsafe {
            (self.first.add(self.next).0.row_mut(), self.first.add(previous).0.row_mut())
        })
    }

    /// Moves the row after the hole, if there is one, to before it.
    #[inline]
    pub(crate) fn keep(&mut self) {
        if self.next < self.end {
            if self.kept != self.next {
                // SAFETY: the source is live, and the target is in the hole.
                unsafe { self.first.add(self.next).copy_to(&self.first.add(self.kept), 1) };
            }
            self.kept += 1;
            self.next += 1;
        }
    }

    /// Takes the row after the hole.
    #[inline]
    pub(crate) fn take(&mut self) -> Option<T> {
        (self.next < self.end).then(|| {
            self.next += 1;
            // SAFETY: the row was live, and is now in the hole.
            unsafe { self.first.add(self.next - 1).read() }
        })
    }

    /// Fills the hole from `rows`, and widens it if they are more than it holds.
    pub(crate) fn fill(&mut self, rows: &mut impl Iterator<Item = T>) {
        while self.kept < self.next {
            let Some(row) = rows.next() else { return };
            // SAFETY: that place is in the hole.
            unsafe { self.first.add(self.kept).write(row) };
            self.kept += 1;
        }
        // Collected first, so that the tail moves once however the size hint lies.
        let mut more = SoaVec::new();
        more.extend(rows);
        // With no hole left the container is whole, so it can grow the usual way.
        self.container.len = self.end;
        self.container.reserve(more.len);
        self.container.shorten_before_user_code(self.kept);
        self.first = self.container.buffer.first();
        let count = core::mem::take(&mut more.len);
        // SAFETY: there is room for `count` more rows. The shift opens a hole of that many, and
        // the rows that fill it have just left `more`.
        unsafe {
            let hole = self.first.add(self.kept);
            hole.copy_to(&hole.add(count), self.end - self.next);
            more.buffer.first().copy_to(&hole, count);
        }
        self.kept += count;
        self.next += count;
        self.end += count;
    }
}

impl<T: Soa> Drop for Gap<'_, T> {
    #[inline]
    fn drop(&mut self) {
        self.debug_check();
        let tail = self.end - self.next;
        if self.kept != self.next && tail != 0 {
            // SAFETY: the invariant.
            unsafe { self.first.add(self.next).copy_to(&self.first.add(self.kept), tail) };
        }
        self.container.len = self.kept + tail;
    }
}
