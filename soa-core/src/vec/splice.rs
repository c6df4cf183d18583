//! Replacing a range of rows.

use core::ops::RangeBounds;

use crate::checked::{Drain, SoaVec};
use crate::row::Soa;

/// The iterator of [`SoaVec::splice`].
pub struct Splice<'a, I: Iterator<Item: Soa>> {
    drain: Drain<'a, I::Item>,
    replacement: I,
}

impl<T: Soa> SoaVec<T> {
    /// Takes out the rows in `range`, and yields them. Dropping the iterator puts `replacement` in
    /// their place, whatever its length. O(n - start + added).
    ///
    /// # Panics
    ///
    /// If the range is out of bounds, or starts after it ends.
    #[doc = example!()]
    /// let mut v = soa_vec![Hp(1), Hp(2)];
    /// assert!(v.splice(..1, [Hp(7), Hp(8)]).eq([Hp(1)]));
    /// assert_eq!(v, [Hp(7), Hp(8), Hp(2)]);
    /// ```
    #[track_caller]
    pub fn splice<I: IntoIterator<Item = T>>(
        &mut self,
        range: impl RangeBounds<usize>,
        replacement: I,
    ) -> Splice<'_, I::IntoIter> {
        Splice { drain: self.drain(range), replacement: replacement.into_iter() }
    }
}

impl<I: Iterator<Item: Soa>> Drop for Splice<'_, I> {
    fn drop(&mut self) {
        self.drain.replace_with(&mut self.replacement);
    }
}

forwarding_iterator!(impl[I: Iterator<Item: Soa>] Splice<'_, I>, yields I::Item, from drain);
opaque_debug!(impl[I: Iterator<Item: Soa>] Splice<'_, I>);
