//! Growing and shrinking, by way of `extend`, `truncate` and `pop`.

use core::iter::{repeat_n, repeat_with};

use crate::checked::SoaVec;
use crate::row::{Mut, Soa};

impl<T: Soa> SoaVec<T> {
    /// Truncates to `new_len`, or fills up to it with clones of `row`. O(the difference).
    ///
    /// # Panics
    ///
    /// If growing takes more than `isize::MAX` bytes.
    #[doc = example!()]
    /// let mut v = soa_vec![Hp(1)];
    /// v.resize(3, Hp(0));
    /// assert_eq!(v, [Hp(1), Hp(0), Hp(0)]);
    /// ```
    #[track_caller]
    pub fn resize(&mut self, new_len: usize, row: T)
    where
        T: Clone,
    {
        match new_len.checked_sub(self.len()) {
            Some(added) => self.extend(repeat_n(row, added)),
            None => self.truncate(new_len),
        }
    }

    /// Truncates to `new_len`, or fills up to it with what `make` returns. O(the difference).
    ///
    /// # Panics
    ///
    /// If growing takes more than `isize::MAX` bytes.
    #[doc = example!()]
    /// let mut v = soa_vec![Hp(1)];
    /// v.resize_with(2, || Hp(9));
    /// assert_eq!(v, [Hp(1), Hp(9)]);
    /// ```
    #[track_caller]
    pub fn resize_with(&mut self, new_len: usize, make: impl FnMut() -> T) {
        match new_len.checked_sub(self.len()) {
            Some(added) => self.extend(repeat_with(make).take(added)),
            None => self.truncate(new_len),
        }
    }

    /// Adds a clone of each of `rows`, made by `T`'s own `Clone`. O(added).
    ///
    /// # Panics
    ///
    /// If growing takes more than `isize::MAX` bytes.
    #[doc = example!()]
    /// let mut v = soa_vec![Hp(1)];
    /// v.extend_from_slice(&[Hp(2)]);
    /// assert_eq!(v, [Hp(1), Hp(2)]);
    /// ```
    #[track_caller]
    pub fn extend_from_slice(&mut self, rows: &[T])
    where
        T: Clone,
    {
        self.extend_plainly(rows.iter().cloned());
    }

    /// Removes the last row, if there is one and `predicate` says so. O(1).
    #[doc = example!()]
    /// let mut v = soa_vec![Hp(1), Hp(0)];
    /// assert_eq!(v.pop_if(|hp| *hp.0 == 0), Some(Hp(0)));
    /// assert_eq!(v.pop_if(|hp| *hp.0 == 0), None);
    /// ```
    pub fn pop_if(&mut self, predicate: impl FnOnce(Mut<'_, T>) -> bool) -> Option<T> {
        if predicate(self.last_mut()?) { self.pop() } else { None }
    }
}

impl<'a, T: Soa + Copy> Extend<&'a T> for SoaVec<T> {
    #[track_caller]
    fn extend<I: IntoIterator<Item = &'a T>>(&mut self, rows: I) {
        self.extend_plainly(rows.into_iter().copied());
    }
}

/// `soa_vec![row; count]`.
#[track_caller]
pub fn repeat<T: Soa + Clone>(row: T, count: usize) -> SoaVec<T> {
    let mut rows = SoaVec::with_capacity(count);
    rows.resize(count, row);
    rows
}
