//! The fast loops, and the other methods that lend rows to a closure.
#![forbid(unsafe_code)]

use alloc::vec::Vec;

use slotmap::Key;

use super::SoaMap;
use crate::chain::{Chain, Keyed, Rows, RowsMut, ViewsMut};
#[cfg(doc)]
use crate::checked::SoaVec;
use crate::checked::{SoaSlice, SoaSliceMut};
use crate::row::{Mut, Soa, SoaAsRow};

impl<T: Soa, K: Key> SoaMap<T, K> {
    /// Starts a [chain](crate::chain) of `&T`s, as [`SoaVec::rows`] does.
    /// [`with_keys`](Chain::with_keys) adds each row's key.
    #[inline(always)]
    pub fn rows(&self) -> Chain<Keyed<'_, K, Rows<'_, T>>>
    where
        T: SoaAsRow,
    {
        self.rows.rows().keyed(&self.keys)
    }

    /// Starts a [chain](crate::chain) of `&mut T`s, as [`SoaVec::rows_mut`] does.
    #[inline(always)]
    pub fn rows_mut(&mut self) -> Chain<Keyed<'_, K, RowsMut<'_, T>>> {
        self.rows.rows_mut().keyed(&self.keys)
    }

    /// Starts a [chain](crate::chain) of [`Ref`](crate::Ref)s, as [`SoaVec::views`] does.
    #[inline(always)]
    pub fn views(&self) -> Chain<Keyed<'_, K, SoaSlice<'_, T>>> {
        self.rows.views().keyed(&self.keys)
    }

    /// Starts a [chain](crate::chain) of [`Mut`]s, as [`SoaVec::views_mut`] does.
    #[inline(always)]
    pub fn views_mut(&mut self) -> Chain<Keyed<'_, K, ViewsMut<'_, T>>> {
        self.rows.views_mut().keyed(&self.keys)
    }

    /// [`SoaVec::update`], on every row. O(n).
    #[inline]
    pub fn update(&mut self, change: impl FnMut(&mut T)) {
        self.rows.update(change);
    }

    /// [`SoaVec::for_each_mut`], on every row. O(n).
    #[inline]
    pub fn for_each_mut(&mut self, visit: impl FnMut(Mut<'_, T>)) {
        self.rows.for_each_mut(visit);
    }

    /// [`SoaVec::update_against`], on every row. O(n × others).
    #[inline]
    pub fn update_against<U: Soa + Copy>(
        &mut self,
        others: SoaSlice<'_, U>,
        meet: impl FnMut(&mut T, &U),
    ) {
        self.rows.update_against(others, meet);
    }

    /// Runs `keep` as [`update`](Self::update) does, and then removes the rows for which it was
    /// false, as [`remove`](Self::remove) does. O(n). If `keep` panics, none is removed.
    ///
    /// The rows that stay may end in another order than after [`retain`](Self::retain).
    #[inline]
    pub fn update_retain(&mut self, mut keep: impl FnMut(&mut T) -> bool) {
        let stale: Vec<K> = (self.rows_mut().with_keys())
            .filter_map(
                #[inline(always)]
                move |(key, row)| (!keep(row)).then_some(key),
            )
            .collect();
        for key in stale {
            self.remove(key);
        }
    }

    /// `body` must leave each row in its place, or the keys must follow.
    #[inline(always)]
    pub(crate) fn lending<R>(&mut self, body: impl FnOnce(SoaSliceMut<'_, T>) -> R) -> R {
        self.rows.lending(body)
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
