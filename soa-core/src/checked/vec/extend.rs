//! Adding many rows at once.

use core::ops::RangeBounds;

use super::PendingLen;
use crate::checked::{SoaSlice, SoaVec, resolve};
use crate::raw::row_ptr::RowPtr;
use crate::row::{RowRef, Soa, SoaClone};

impl<T: Soa> SoaVec<T> {
    /// Moves all of `other`'s rows to the end of this container, column by column. O(added).
    ///
    /// # Panics
    ///
    /// If growing takes more than `isize::MAX` bytes.
    #[doc = example!()]
    /// let (mut v, mut other) = (soa_vec![Hp(1)], soa_vec![Hp(2)]);
    /// v.append(&mut other);
    /// assert!(v == [Hp(1), Hp(2)] && other.is_empty());
    /// ```
    #[track_caller]
    pub fn append(&mut self, other: &mut Self) {
        self.reserve(other.len);
        let count = core::mem::take(&mut other.len);
        // SAFETY: there is room, and the rows have just left `other`.
        unsafe { self.append_bitwise(other.buffer.first(), count) }
    }

    /// Adds a copy of each of `rows`: column by column if `T` is `Copy`. O(added).
    ///
    /// # Panics
    ///
    /// If growing takes more than `isize::MAX` bytes.
    #[doc = example!()]
    /// let mut v = soa_vec![Hp(1)];
    /// v.extend_from_soa_slice(soa_vec![Hp(2), Hp(3)].slice(1..));
    /// assert_eq!(v, [Hp(1), Hp(3)]);
    /// ```
    #[track_caller]
    pub fn extend_from_soa_slice(&mut self, rows: SoaSlice<'_, T>)
    where
        T: SoaClone,
    {
        self.reserve(rows.len);
        if T::__BITWISE {
            // SAFETY: there is room, and a copy of a `Copy` row's bytes is a row.
            unsafe { self.append_bitwise(rows.first, rows.len) }
        } else {
            self.fill_spare(&mut rows.into_iter().map(|row| row.to_row()));
        }
    }

    /// Adds a copy of each of this container's own rows in `range`. O(added).
    ///
    /// # Panics
    ///
    /// If the range is out of bounds, or growing takes more than `isize::MAX` bytes.
    #[doc = example!()]
    /// let mut v = soa_vec![Hp(1), Hp(2)];
    /// v.extend_from_within(..1);
    /// assert_eq!(v, [Hp(1), Hp(2), Hp(1)]);
    /// ```
    #[track_caller]
    pub fn extend_from_within(&mut self, range: impl RangeBounds<usize>)
    where
        T: SoaClone,
    {
        let range = resolve(&range, self.len);
        self.reserve(range.len());
        // SAFETY: the rows are live. With room reserved they neither move nor change while the
        // slice exists, as only the spare capacity is written.
        let rows = unsafe { SoaSlice::from_raw(self.buffer.first().add(range.start), range.len()) };
        self.extend_from_soa_slice(rows);
    }

    /// # Safety
    ///
    /// There is room for `count` more rows, and those at `source` become this container's.
    #[inline]
    pub(super) unsafe fn append_bitwise(&mut self, source: RowPtr<T>, count: usize) {
        debug_assert!(count <= self.capacity() - self.len);
        // SAFETY: the caller's contract.
        unsafe { source.copy_to(&self.buffer.first().add(self.len), count) };
        self.len += count;
    }

    /// Adds rows until there is no room or no row, and says whether `rows` ran out.
    #[inline]
    fn fill_spare(&mut self, rows: &mut impl Iterator<Item = T>) -> bool {
        let (first, capacity) = (self.buffer.first(), self.capacity());
        let mut filled = PendingLen { len: self.len, target: &mut self.len };
        while filled.len < capacity {
            let Some(row) = rows.next() else { return true };
            // SAFETY: there is room at that place, which holds no row.
            unsafe { first.add(filled.len).write(row) };
            filled.len += 1;
        }
        false
    }
}

impl<T: Soa> Extend<T> for SoaVec<T> {
    /// The size hint only decides how much is reserved, so a wrong one does no harm.
    #[inline]
    #[track_caller]
    fn extend<I: IntoIterator<Item = T>>(&mut self, rows: I) {
        let mut rows = rows.into_iter();
        while !self.fill_spare(&mut rows) {
            let Some(row) = rows.next() else { return };
            self.reserve(rows.size_hint().0.saturating_add(1));
            self.push(row);
        }
    }
}
