//! Moving rows around, each with its key.
#![forbid(unsafe_code)]

use alloc::vec::Vec;
use core::cmp::Ordering;

use slotmap::Key;

use super::SoaMap;
use crate::row::{Ref, Soa, SoaWhole, cloner, with_rows};
use crate::slice::sort::FloatKey;

/// Each key still names its row after these. A sort takes O(n log n), and may panic if the order is
/// not total. After any panic no row has moved.
impl<T: Soa, K: Key> SoaMap<T, K> {
    /// Sorts the rows stably by `T`'s own `Ord`.
    pub fn sort(&mut self)
    where
        T: SoaWhole + Ord,
    {
        match cloner::<T>() {
            Some(clone) => self.sort_by_key(clone),
            None => self.sort_by(|a, b| with_rows(a, b, T::cmp)),
        }
    }

    /// Sorts the rows stably.
    pub fn sort_by(&mut self, compare: impl for<'r> FnMut(Ref<'r, T>, Ref<'r, T>) -> Ordering) {
        self.permute(&self.rows.argsort_by(compare));
    }

    /// Sorts the rows stably by a key, which it computes once for each row.
    pub fn sort_by_key<O: Ord>(&mut self, key: impl FnMut(Ref<'_, T>) -> O) {
        self.permute(&self.rows.argsort_by_key(key));
    }

    /// Sorts the rows stably by an `f32` or an `f64`, in the order of `total_cmp`.
    pub fn sort_by_float_key<O: FloatKey>(&mut self, mut key: impl FnMut(Ref<'_, T>) -> O) {
        self.sort_by_key(move |row| key(row).to_ordered());
    }

    /// The same as [`sort_by_key`](Self::sort_by_key), which caches its keys too.
    pub fn sort_by_cached_key<O: Ord>(&mut self, key: impl FnMut(Ref<'_, T>) -> O) {
        self.sort_by_key(key);
    }

    /// As [`sort`](Self::sort), but equal rows may change their order.
    pub fn sort_unstable(&mut self)
    where
        T: SoaWhole + Ord,
    {
        self.sort();
    }

    /// As [`sort_by`](Self::sort_by), but equal rows may change their order.
    pub fn sort_unstable_by(
        &mut self,
        compare: impl for<'r> FnMut(Ref<'r, T>, Ref<'r, T>) -> Ordering,
    ) {
        self.sort_by(compare);
    }

    /// As [`sort_by_key`](Self::sort_by_key), but equal rows may change their order.
    pub fn sort_unstable_by_key<O: Ord>(&mut self, key: impl FnMut(Ref<'_, T>) -> O) {
        self.sort_by_key(key);
    }

    /// Makes row `k` the old row `order[k]`. O(n).
    ///
    /// # Panics
    ///
    /// Unless `order` is a permutation of `0..len()`.
    #[track_caller]
    pub fn permute(&mut self, order: &[usize]) {
        let mut keys = Vec::with_capacity(self.keys.len());
        self.rows.permute(order);
        self.move_keys(order.iter().copied(), &mut keys);
    }

    /// Lets the keys follow rows that have taken this order. `old_keys` is empty scratch memory.
    pub(crate) fn move_keys(&mut self, order: impl Iterator<Item = usize>, old_keys: &mut Vec<K>) {
        old_keys.extend_from_slice(&self.keys);
        for (index, old_index) in order.enumerate() {
            self.keys[index] = old_keys[old_index];
            self.slots[old_keys[old_index]] = index as u32;
        }
    }
}
