//! The iterators. All go in the order of the rows, except that `drain` starts from the last.
#![forbid(unsafe_code)]

use alloc::vec;
use core::iter::{Copied, FusedIterator, Zip};
use core::slice;

use slotmap::Key;

use super::SoaMap;
use crate::checked::{IntoIter, Iter, IterMut};
use crate::row::{Mut, Ref, Soa};

type Keys<'a, K> = Copied<slice::Iter<'a, K>>;

impl<T: Soa, K: Key> SoaMap<T, K> {
    /// Iterates over each key with its row. O(1) a row.
    #[inline]
    pub fn iter(&self) -> Zip<Keys<'_, K>, Iter<'_, T>> {
        self.keys().zip(self.values())
    }

    /// As [`iter`](Self::iter), to change the rows. O(1) a row.
    #[inline]
    pub fn iter_mut(&mut self) -> Zip<Keys<'_, K>, IterMut<'_, T>> {
        self.keys.iter().copied().zip(self.rows.iter_mut())
    }

    /// Iterates over the keys. O(1) a row.
    #[inline]
    pub fn keys(&self) -> Keys<'_, K> {
        self.keys.iter().copied()
    }

    /// Iterates over the rows. O(1) a row.
    #[inline]
    pub fn values(&self) -> Iter<'_, T> {
        self.rows.iter()
    }

    /// As [`values`](Self::values), to change the rows. O(1) a row.
    #[inline]
    pub fn values_mut(&mut self) -> IterMut<'_, T> {
        self.rows.iter_mut()
    }

    /// Takes out each row, from the last, and yields it with its key. Dropping the iterator removes
    /// those that are left. O(n).
    pub fn drain(&mut self) -> impl ExactSizeIterator<Item = (K, T)> + FusedIterator {
        Drain(self)
    }
}

struct Drain<'a, T: Soa, K: Key>(&'a mut SoaMap<T, K>);

impl<T: Soa, K: Key> Iterator for Drain<'_, T, K> {
    type Item = (K, T);

    fn next(&mut self) -> Option<(K, T)> {
        let key = *self.0.keys.last()?;
        Some((key, self.0.remove(key)?))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl<T: Soa, K: Key> ExactSizeIterator for Drain<'_, T, K> {}
impl<T: Soa, K: Key> FusedIterator for Drain<'_, T, K> {}

impl<T: Soa, K: Key> Drop for Drain<'_, T, K> {
    fn drop(&mut self) {
        self.0.clear();
    }
}

impl<T: Soa, K: Key> IntoIterator for SoaMap<T, K> {
    type Item = (K, T);
    type IntoIter = Zip<vec::IntoIter<K>, IntoIter<T>>;

    fn into_iter(self) -> Self::IntoIter {
        self.keys.into_iter().zip(self.rows)
    }
}

impl<'a, T: Soa, K: Key> IntoIterator for &'a SoaMap<T, K> {
    type Item = (K, Ref<'a, T>);
    type IntoIter = Zip<Keys<'a, K>, Iter<'a, T>>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'a, T: Soa, K: Key> IntoIterator for &'a mut SoaMap<T, K> {
    type Item = (K, Mut<'a, T>);
    type IntoIter = Zip<Keys<'a, K>, IterMut<'a, T>>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter_mut()
    }
}
