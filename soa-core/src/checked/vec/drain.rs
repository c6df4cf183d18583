//! Taking a range of rows out.

use core::ops::RangeBounds;

use super::super::owned::OwnedRows;
use super::gap::Gap;
use crate::checked::{SoaSlice, SoaVec, resolve};
use crate::row::Soa;

/// The iterator of [`SoaVec::drain`].
pub struct Drain<'a, T: Soa> {
    /// Invariant: before `gap`, so that it is dropped first, even if a row panics.
    rows: OwnedRows<'a, T>,
    gap: Gap<'a, T>,
}

impl<T: Soa> SoaVec<T> {
    /// Takes out the rows in `range`, and yields them. Dropping the iterator drops those that are
    /// left, and shifts the later rows down. O(n - start). Leaking it leaks the rows from `start`
    /// on.
    ///
    /// # Panics
    ///
    /// If the range is out of bounds, or starts after it ends.
    #[doc = example!()]
    /// let mut v = soa_vec![Hp(1), Hp(2), Hp(3)];
    /// assert!(v.drain(..2).eq([Hp(1), Hp(2)]));
    /// assert_eq!(v, [Hp(3)]);
    /// ```
    #[track_caller]
    pub fn drain(&mut self, range: impl RangeBounds<usize>) -> Drain<'_, T> {
        let range = resolve(&range, self.len);
        // SAFETY: the order of the fields, and `replace_with`, end the rows before the gap is used.
        let (rows, gap) = unsafe { Gap::around(self, range) };
        Drain { rows, gap }
    }
}

impl<T: Soa> Drain<'_, T> {
    /// The rows that are left. O(1).
    pub fn as_slice(&self) -> SoaSlice<'_, T> {
        self.rows.as_slice()
    }

    /// Drops the rows that are left, and puts `replacement` where the range was.
    pub(crate) fn replace_with(&mut self, replacement: &mut impl Iterator<Item = T>) {
        self.rows.clear();
        self.gap.fill(replacement);
    }
}

forwarding_iterator!(impl[T: Soa] Drain<'_, T>, yields T, from rows);
opaque_debug!(impl[T: Soa] Drain<'_, T>);
