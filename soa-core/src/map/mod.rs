//! `SoaMap`, with the `slotmap` feature.

mod access;
mod editing;
mod iterating;
mod looping;
mod ordering;
mod rebuilding;
#[cfg(feature = "serde")]
mod saved_slots;
#[cfg(feature = "serde")]
mod serde;
mod slots;
mod unchecked;

use alloc::vec::Vec;
use core::fmt::{self, Debug, Formatter};

use slotmap::{DefaultKey, Key};

pub use self::rebuilding::InvalidKeys;
use self::slots::Slots;
use crate::checked::SoaVec;
use crate::error::TryReserveError;
use crate::row::{DebugRow, Soa, SoaClone, SoaDebug, SoaPartialEq, rows_equal};

/// Rows in columns, each with a key that keeps naming it while others come and go: slotmap's
/// `DenseSlotMap`, with views where that has references.
///
/// It uses slotmap's keys, so `new_key_type!` and `SecondaryMap` work with it. The key of a removed
/// row is *stale*, and finds nothing. Rows stay dense, so loops run as fast as on a [`SoaVec`].
/// Removing a row moves the last one into its place. Keys survive every method, and a panic in any
/// closure.
///
/// ```
/// use slotmap::DefaultKey;
/// use soa_core::{SoaMap, prelude::*};
///
/// #[derive(Soa)]
/// struct Unit { hp: i32, target: Option<DefaultKey> }
///
/// let mut units = SoaMap::new();
/// let prey = units.insert(Unit { hp: 1, target: None });
/// let hunter = units.insert(Unit { hp: 9, target: Some(prey) });
///
/// units.update_pair(hunter, prey, |_, prey| prey.hp -= 3);
/// units.update_retain(|unit| unit.hp > 0);
/// let target = units.at(hunter).target.unwrap();
/// assert!(units.get(target).is_none());
/// ```
///
/// With the `serde` feature it is saved as a struct of two sequences, `slots` and `rows`. A reloaded
/// map has the same keys, detached ones too, and the same order of rows. It hands out the keys that
/// the saved one would have, so a replay can start from a save.
pub struct SoaMap<T: Soa, K: Key = DefaultKey> {
    rows: SoaVec<T>,
    /// Invariant: the key of each row.
    keys: Vec<K>,
    /// Invariant: the index of each row, and nothing else.
    slots: Slots<K>,
}

impl<T: Soa> SoaMap<T> {
    /// An empty map with the default type of key.
    #[must_use]
    pub fn new() -> Self {
        Self::with_key()
    }

    /// As [`new`](Self::new), with room for `capacity` rows.
    #[must_use]
    pub fn with_capacity(capacity: usize) -> Self {
        Self::with_capacity_and_key(capacity)
    }
}

impl<T: Soa, K: Key> SoaMap<T, K> {
    /// An empty map with a type of key of your own.
    ///
    /// # Examples
    ///
    /// ```
    /// # use soa_core::{SoaMap, prelude::*};
    /// # #[derive(Soa)] struct Unit(i32);
    /// slotmap::new_key_type! { struct UnitKey; }
    ///
    /// let mut units: SoaMap<Unit, UnitKey> = SoaMap::with_key();
    /// let key: UnitKey = units.insert(Unit(9));
    /// ```
    #[must_use]
    pub fn with_key() -> Self {
        Self::with_capacity_and_key(0)
    }

    /// As [`with_key`](Self::with_key), with room for `capacity` rows.
    #[must_use]
    pub fn with_capacity_and_key(capacity: usize) -> Self {
        Self {
            rows: SoaVec::with_capacity(capacity),
            keys: Vec::with_capacity(capacity),
            slots: Slots::with_capacity(capacity),
        }
    }

    /// The number of rows. O(1).
    #[inline]
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Whether there are no rows. O(1).
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// How many rows fit without allocating. O(1).
    pub fn capacity(&self) -> usize {
        self.rows.capacity().min(self.keys.capacity()).min(self.len() + self.slots.room())
    }

    /// Makes room for `additional` more rows. O(n) when it grows.
    ///
    /// # Panics
    ///
    /// If that takes more than `isize::MAX` bytes.
    #[track_caller]
    pub fn reserve(&mut self, additional: usize) {
        self.rows.reserve(additional);
        self.keys.reserve(additional);
        self.slots.reserve(additional);
    }

    /// As [`reserve`](Self::reserve), but returns a failure. O(n) when it grows.
    ///
    /// # Errors
    ///
    /// If the size overflows or the allocator refuses. The rows and keys are as they were.
    pub fn try_reserve(&mut self, additional: usize) -> Result<(), TryReserveError> {
        self.rows.try_reserve(additional)?;
        let reserved =
            self.keys.try_reserve(additional).and_then(|()| self.slots.try_reserve(additional));
        reserved.map_err(|_| TryReserveError::for_array::<K>(self.len().saturating_add(additional)))
    }

    /// Gives back the room that no row uses. O(n).
    ///
    /// The slot of each removed row stays, at 8 bytes, so that its key stays stale.
    pub fn shrink_to_fit(&mut self) {
        self.rows.shrink_to_fit();
        self.keys.shrink_to_fit();
        self.slots.table.shrink_to_fit();
    }
}

impl<T: Soa, K: Key> Default for SoaMap<T, K> {
    fn default() -> Self {
        Self::with_key()
    }
}

impl<T: SoaClone, K: Key> Clone for SoaMap<T, K> {
    fn clone(&self) -> Self {
        Self { rows: self.rows.clone(), keys: self.keys.clone(), slots: self.slots.clone() }
    }
}

/// Two maps are equal if they have the same keys and each names equal rows, in whatever order.
impl<T: SoaPartialEq + PartialEq, K: Key> PartialEq for SoaMap<T, K> {
    fn eq(&self, other: &Self) -> bool {
        let is_in_other = |(key, row)| other.get(key).is_some_and(|it| rows_equal::<T>(row, it));
        self.len() == other.len() && self.iter().all(is_in_other)
    }
}

impl<T: SoaPartialEq + Eq, K: Key> Eq for SoaMap<T, K> {}

impl<T: SoaDebug + Debug, K: Key> Debug for SoaMap<T, K> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.debug_map().entries(self.iter().map(|(key, row)| (key, DebugRow::<T>(row)))).finish()
    }
}
