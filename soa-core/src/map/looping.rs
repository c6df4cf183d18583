//! The fast loops, and the other methods that lend rows to a closure.
#![forbid(unsafe_code)]

use alloc::vec;

use slotmap::Key;

use super::SoaMap;
use crate::raw::simd::marks::for_each_marked;
use crate::row::{Mut, Soa};

impl<T: Soa, K: Key> SoaMap<T, K> {
    /// [`SoaVec::update`](crate::SoaVec::update), on every row. O(n).
    #[inline]
    pub fn update(&mut self, change: impl FnMut(&mut T)) {
        self.rows.update(change);
    }

    /// [`SoaVec::for_each_mut`](crate::SoaVec::for_each_mut), on every row. O(n).
    #[inline]
    pub fn for_each_mut(&mut self, visit: impl FnMut(Mut<'_, T>)) {
        self.rows.for_each_mut(visit);
    }

    /// Runs `keep` as [`update`](Self::update) does, and then removes the rows for which it was
    /// false, as [`remove`](Self::remove) does. O(n). If `keep` panics, none is removed.
    ///
    /// The rows that stay may end in another order than after [`retain`](Self::retain).
    #[inline]
    pub fn update_retain(&mut self, mut keep: impl FnMut(&mut T) -> bool) {
        let mut rejected = vec![false; self.len()];
        self.rows.update_zip(
            &mut rejected,
            #[inline(always)]
            move |row, rejected| *rejected = !keep(row),
        );
        let mut stale = vec![];
        for_each_marked(&rejected, |index| stale.push(self.keys[index]));
        for key in stale {
            self.remove(key);
        }
    }

    /// Lends the row of `key` as a real `&mut T`, or returns `None` if the key is stale. O(1).
    #[inline]
    pub fn update_at<R>(&mut self, key: K, change: impl FnOnce(&mut T) -> R) -> Option<R> {
        Some(self.rows.update_at(self.index_of(key)?, change))
    }

    /// Lends two rows as real `&mut T`s, or returns `None` if a key is stale or they are the same.
    /// O(1).
    #[inline]
    pub fn update_pair<R>(
        &mut self,
        a: K,
        b: K,
        change: impl FnOnce(&mut T, &mut T) -> R,
    ) -> Option<R> {
        let (a, b) = (self.index_of(a)?, self.index_of(b)?);
        (a != b).then(|| self.rows.update_pair(a, b, change))
    }
}
