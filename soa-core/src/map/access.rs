//! Reaching rows by key, and all of them as a slice.
#![forbid(unsafe_code)]

use slotmap::Key;

use super::SoaMap;
use crate::checked::SoaSlice;
use crate::row::{Columns, ColumnsMut, Mut, Ref, Soa};

const STALE: &str = "the key is stale: its row is not in the SoaMap";

impl<T: Soa, K: Key> SoaMap<T, K> {
    /// Whether `key` names a row. O(1).
    #[inline]
    pub fn contains_key(&self, key: K) -> bool {
        self.slots.contains_key(key)
    }

    /// Where the row of `key` is in [`as_slice`](Self::as_slice), until a row is removed or the rows
    /// are sorted. O(1).
    #[inline]
    pub fn index_of(&self, key: K) -> Option<usize> {
        self.slots.get(key).map(|&index| index as usize)
    }

    /// The row of `key`, or `None` if the key is stale. O(1).
    #[inline]
    pub fn get(&self, key: K) -> Option<Ref<'_, T>> {
        self.rows.get(self.index_of(key)?)
    }

    /// As [`get`](Self::get), to change the row. O(1).
    #[inline]
    pub fn get_mut(&mut self, key: K) -> Option<Mut<'_, T>> {
        self.rows.get_mut(self.index_of(key)?)
    }

    /// The row of `key`: what `&map[key]` is for a `DenseSlotMap`. O(1).
    ///
    /// # Panics
    ///
    /// If the key is stale.
    #[inline]
    #[track_caller]
    pub fn at(&self, key: K) -> Ref<'_, T> {
        self.get(key).expect(STALE)
    }

    /// As [`at`](Self::at), to change the row. O(1).
    ///
    /// # Panics
    ///
    /// If the key is stale.
    #[inline]
    #[track_caller]
    pub fn at_mut(&mut self, key: K) -> Mut<'_, T> {
        self.get_mut(key).expect(STALE)
    }

    /// Several rows at once, or `None` if a key is stale or comes twice. O(N²).
    pub fn get_disjoint_mut<const N: usize>(&mut self, keys: [K; N]) -> Option<[Mut<'_, T>; N]> {
        let indices = keys.map(|key| self.index_of(key).unwrap_or(usize::MAX));
        self.rows.get_disjoint_mut(indices).ok()
    }

    /// All the rows. Row `i` belongs to the `i`-th of the [`keys`](Self::keys). O(1).
    ///
    /// There is no mutable slice, because sorting one would move values between keys.
    #[inline]
    pub fn as_slice(&self) -> SoaSlice<'_, T> {
        self.rows.as_slice()
    }

    /// Each field's values, in the order of the [`keys`](Self::keys). O(1).
    #[inline]
    pub fn columns(&self) -> Columns<'_, T> {
        self.rows.columns()
    }

    /// As [`columns`](Self::columns), to change the values. O(1).
    #[inline]
    pub fn columns_mut(&mut self) -> ColumnsMut<'_, T> {
        self.rows.columns_mut()
    }

    /// The key of each row, in the rows' order. O(1).
    #[inline]
    pub fn keys_as_slice(&self) -> &[K] {
        &self.keys
    }

    /// The same as [`as_slice`](Self::as_slice), under `DenseSlotMap`'s name for it.
    #[inline]
    pub fn values_as_slice(&self) -> SoaSlice<'_, T> {
        self.as_slice()
    }

    /// The keys and the rows, in the same order. O(1).
    #[inline]
    pub fn as_slices(&self) -> (&[K], SoaSlice<'_, T>) {
        (&self.keys, self.rows.as_slice())
    }
}
