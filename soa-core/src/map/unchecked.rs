//! The public methods that are `unsafe`.
#![allow(unsafe_code)]

use slotmap::Key;

use super::SoaMap;
use crate::row::{Mut, Ref, Soa};

impl<T: Soa, K: Key> SoaMap<T, K> {
    /// As [`get`](Self::get), with no check of the key. O(1).
    ///
    /// # Safety
    ///
    /// `key` names a row of this map.
    #[inline]
    pub unsafe fn get_unchecked(&self, key: K) -> Ref<'_, T> {
        // SAFETY: the caller's contract.
        unsafe { self.get(key).unwrap_unchecked() }
    }

    /// As [`get_mut`](Self::get_mut), with no check of the key. O(1).
    ///
    /// # Safety
    ///
    /// `key` names a row of this map.
    #[inline]
    pub unsafe fn get_unchecked_mut(&mut self, key: K) -> Mut<'_, T> {
        // SAFETY: the caller's contract.
        unsafe { self.get_mut(key).unwrap_unchecked() }
    }

    /// As [`get_disjoint_mut`](Self::get_disjoint_mut), with no check of the keys.
    ///
    /// # Safety
    ///
    /// Each key names a different row of this map.
    #[inline]
    pub unsafe fn get_disjoint_unchecked_mut<const N: usize>(
        &mut self,
        keys: [K; N],
    ) -> [Mut<'_, T>; N] {
        // SAFETY: the caller's contract.
        unsafe { self.get_disjoint_mut(keys).unwrap_unchecked() }
    }
}
