//! Taking out the rows that pass a test.

use core::ops::RangeBounds;

use crate::checked::{Gap, SoaVec, resolve};
use crate::row::{Mut, Soa};

/// The iterator of [`SoaVec::extract_if`].
#[must_use = "iterators are lazy: use `retain_mut` to remove rows without looking at them"]
pub struct ExtractIf<'a, T: Soa, F> {
    gap: Gap<'a, T>,
    end: usize,
    extract: F,
}

impl<T: Soa> SoaVec<T> {
    /// Yields the rows in `range` for which `extract` is true, and takes them out. Those that the
    /// iterator has not reached when it is dropped stay. O(n - start).
    ///
    /// # Panics
    ///
    /// If the range is out of bounds, or starts after it ends.
    #[doc = example!()]
    /// let mut v = soa_vec![Hp(0), Hp(1), Hp(-2)];
    /// assert!(v.extract_if(.., |hp| *hp.0 <= 0).eq([Hp(0), Hp(-2)]));
    /// assert_eq!(v, [Hp(1)]);
    /// ```
    #[track_caller]
    pub fn extract_if<F: FnMut(Mut<'_, T>) -> bool>(
        &mut self,
        range: impl RangeBounds<usize>,
        extract: F,
    ) -> ExtractIf<'_, T, F> {
        let range = resolve(&range, self.len());
        ExtractIf { gap: Gap::open(self, range.start), end: range.end, extract }
    }
}

impl<T: Soa, F: FnMut(Mut<'_, T>) -> bool> Iterator for ExtractIf<'_, T, F> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        while self.gap.position() < self.end {
            if (self.extract)(self.gap.peek()?) {
                return self.gap.take();
            }
            self.gap.keep();
        }
        None
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, Some(self.end - self.gap.position()))
    }
}

opaque_debug!(impl[T: Soa, F] ExtractIf<'_, T, F>);
