//! Builds a map from keys and rows that were stored apart from it.
#![forbid(unsafe_code)]

use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};

use slotmap::Key;

use super::SoaMap;
use super::slots::{DETACHED, HEAD, Slot, Slots, parts_of};
use crate::checked::SoaVec;
use crate::row::Soa;

/// How far the versions of new keys start above those that were given. The versions of removed rows
/// are not known, and a new key must not equal one of theirs.
const VERSION_GAP: u32 = 1 << 20;

impl<T: Soa, K: Key> SoaMap<T, K> {
    /// A map in which each of `keys` names the row at its own index. Time and memory grow with the
    /// most rows that the keys' first map ever held.
    ///
    /// Later rows get other keys than that map would have given them. Its stale keys stay stale,
    /// unless one's slot was reused 500,000 times more often than that of any key here. To carry on
    /// exactly where a map left off, save it through serde.
    ///
    /// # Errors
    ///
    /// If there is not one key for each row, or if one map could not have held all the keys at once.
    ///
    /// # Examples
    ///
    /// ```
    /// # use soa_core::{SoaMap, prelude::*};
    /// # #[derive(Soa, Clone, Copy)] struct Unit { hp: i32 }
    /// let mut units = SoaMap::new();
    /// let key = units.insert(Unit { hp: 9 });
    ///
    /// let (keys, rows) = units.into_iter().unzip();
    /// let units = SoaMap::from_keys_and_rows(keys, rows)?;
    /// assert_eq!(*units.at(key).hp, 9);
    /// # Ok::<(), soa_core::InvalidKeys>(())
    /// ```
    pub fn from_keys_and_rows(keys: Vec<K>, rows: SoaVec<T>) -> Result<Self, InvalidKeys> {
        if keys.len() != rows.len() {
            return Err(InvalidKeys(Cause::Count { keys: keys.len(), rows: rows.len() }));
        }
        Ok(Self { slots: slots_for(&keys).map_err(InvalidKeys)?, rows, keys })
    }
}

fn slots_for<K: Key>(keys: &[K]) -> Result<Slots<K>, Cause> {
    let parts = || keys.iter().map(|&key| parts_of(key));
    if let Some(row) = parts().position(|(place, _)| place == HEAD || place == DETACHED) {
        return Err(Cause::Null { row });
    }
    let len = parts().map(|(place, _)| place as usize).max().unwrap_or(0) + 1;
    let newest = parts().map(|(_, version)| version).max().unwrap_or(1);
    let vacant = Slot { version: (newest - 1).wrapping_add(VERSION_GAP), link: HEAD };

    let mut table = Vec::new();
    table.try_reserve_exact(len).map_err(|_| Cause::Memory { slots: len })?;
    table.resize(len, vacant);
    for (row, (place, version)) in parts().enumerate() {
        let slot = &mut table[place as usize];
        if slot.version != vacant.version {
            return Err(Cause::Shared { first: slot.link as usize, second: row });
        }
        *slot = Slot { version, link: row as u32 };
    }
    let mut next = HEAD;
    for (place, slot) in table.iter_mut().enumerate().rev() {
        if slot.version == vacant.version {
            slot.link = core::mem::replace(&mut next, place as u32);
        }
    }
    Ok(Slots::from_table(table, len - 1 - keys.len()))
}

/// The error of [`SoaMap::from_keys_and_rows`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InvalidKeys(Cause);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Cause {
    Count { keys: usize, rows: usize },
    Null { row: usize },
    Shared { first: usize, second: usize },
    Memory { slots: usize },
}

impl Display for InvalidKeys {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self.0 {
            Cause::Count { keys, rows } => write!(out, "there are {keys} keys for {rows} rows"),
            Cause::Null { row } => write!(out, "the key of row {row} is null, or came from no map"),
            Cause::Shared { first, second } => {
                write!(out, "the keys of rows {first} and {second} have the same slot")
            }
            Cause::Memory { slots } => {
                write!(out, "the keys need {slots} slots, which do not fit in memory")
            }
        }
    }
}

impl core::error::Error for InvalidKeys {}
