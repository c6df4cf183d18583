//! Adding and removing rows.
//!
//! A row is moved or dropped only after the keys and slots are right again, as that may run user code.
#![forbid(unsafe_code)]

use core::convert::Infallible;

use slotmap::Key;

use super::SoaMap;
use crate::row::{Mut, Soa};

impl<T: Soa, K: Key> SoaMap<T, K> {
    /// Adds a row at the end, and returns its key. Amortised O(1).
    ///
    /// # Panics
    ///
    /// If the map would have more than 2³² - 2 rows.
    #[inline]
    pub fn insert(&mut self, row: T) -> K {
        self.insert_with_key(|_| row)
    }

    /// As [`insert`](Self::insert), for a row that holds its own key.
    #[inline]
    pub fn insert_with_key(&mut self, make: impl FnOnce(K) -> T) -> K {
        let Ok(key) = self.try_insert_with_key(|key| Ok::<T, Infallible>(make(key)));
        key
    }

    /// As [`insert_with_key`](Self::insert_with_key), but `make` may fail.
    ///
    /// # Errors
    ///
    /// That of `make`. Nothing is added then.
    #[inline]
    pub fn try_insert_with_key<E>(&mut self, make: impl FnOnce(K) -> Result<T, E>) -> Result<K, E> {
        self.reserve(1);
        self.slots.try_insert_with_key(|key| {
            self.rows.push(make(key)?);
            self.keys.push(key);
            Ok(self.keys.len() as u32 - 1)
        })
    }

    /// Takes out the row of `key`, unless the key is stale, and puts the last row in its place. O(1).
    #[inline]
    pub fn remove(&mut self, key: K) -> Option<T> {
        let index = self.slots.remove(key)?;
        Some(self.take(index))
    }

    /// As [`remove`](Self::remove), but keeps the key for [`reattach`](Self::reattach). Until then it
    /// finds nothing. A save or a clone of the map keeps the key detached too. O(1).
    #[inline]
    pub fn detach(&mut self, key: K) -> Option<T> {
        let index = self.slots.detach(key)?;
        Some(self.take(index))
    }

    /// Adds a row at the end, under a key that was [detached](Self::detach). Amortised O(1).
    ///
    /// # Panics
    ///
    /// If the key is not detached.
    pub fn reattach(&mut self, key: K, row: T) {
        self.reserve(1);
        self.slots.reattach(key, self.keys.len() as u32);
        self.keys.push(key);
        self.rows.push(row);
    }

    /// Takes out a row whose slot is gone.
    #[inline]
    fn take(&mut self, index: u32) -> T {
        self.keys.swap_remove(index as usize);
        if let Some(&moved) = self.keys.get(index as usize) {
            self.slots[moved] = index;
        }
        self.rows.swap_remove(index as usize)
    }

    /// Removes the rows for which `keep` is false, as [`remove`](Self::remove) does. O(n).
    pub fn retain(&mut self, mut keep: impl FnMut(K, Mut<'_, T>) -> bool) {
        let mut index = 0;
        while let Some(&key) = self.keys.get(index) {
            if keep(key, self.rows.at_mut(index)) {
                index += 1;
            } else {
                self.remove(key);
            }
        }
    }

    /// Removes all rows, and keeps the capacity. Their keys become stale. O(n).
    ///
    /// The rows are dropped from the first to the last, as in a `Vec`.
    pub fn clear(&mut self) {
        for key in self.keys.drain(..).rev() {
            self.slots.remove(key);
        }
        self.rows.clear();
    }
}
