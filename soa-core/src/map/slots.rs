//! The table from a key to its row. It hands out the keys that slotmap's maps would. Those hide the
//! order of their free slots, so a save of one could not say which key comes next.
#![forbid(unsafe_code)]

use alloc::collections::TryReserveError;
use alloc::vec::Vec;
use core::marker::PhantomData;
use core::ops::{Index, IndexMut};

use slotmap::{Key, KeyData};

/// The place of the slot that no key names. The list of free slots starts and ends there.
pub(super) const HEAD: u32 = 0;
/// The link of a slot that waits for `reattach`. No slot has this place: it is the null key's.
pub(super) const DETACHED: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Slot {
    /// That of the slot's key, which is odd, or an even number while it has no row.
    pub(super) version: u32,
    /// The row's index, or else the next free slot or `DETACHED`.
    pub(super) link: u32,
}

#[derive(Clone)]
pub(super) struct Slots<K> {
    /// Starts with the head, which has no row. A new slot starts from the head's version.
    pub(super) table: Vec<Slot>,
    /// The length of the list of free slots.
    free: usize,
    key: PhantomData<fn(K) -> K>,
}

pub(super) fn key_of<K: Key>(place: u32, version: u32) -> K {
    KeyData::from_ffi(u64::from(version) << 32 | u64::from(place)).into()
}

/// The place of a key's slot, and the key's version.
#[inline]
pub(super) fn parts_of(key: impl Key) -> (u32, u32) {
    let bits = key.data().as_ffi();
    (bits as u32, (bits >> 32) as u32)
}

impl<K: Key> Slots<K> {
    pub(super) fn with_capacity(capacity: usize) -> Self {
        let mut table = Vec::with_capacity(capacity.saturating_add(1));
        table.push(Slot { version: 0, link: HEAD });
        Self::from_table(table, 0)
    }

    /// The list that starts at the table's head must have `free` slots.
    pub(super) fn from_table(table: Vec<Slot>, free: usize) -> Self {
        Self { table, free, key: PhantomData }
    }

    /// How many more keys fit without allocating.
    pub(super) fn room(&self) -> usize {
        self.free + self.table.capacity() - self.table.len()
    }

    #[inline]
    pub(super) fn reserve(&mut self, additional: usize) {
        self.table.reserve(additional.saturating_sub(self.free));
    }

    pub(super) fn try_reserve(&mut self, additional: usize) -> Result<(), TryReserveError> {
        self.table.try_reserve(additional.saturating_sub(self.free))
    }

    #[inline]
    pub(super) fn contains_key(&self, key: K) -> bool {
        self.get(key).is_some()
    }

    #[inline]
    pub(super) fn get(&self, key: K) -> Option<&u32> {
        let (place, version) = parts_of(key);
        self.table.get(place as usize).filter(|slot| slot.version == version).map(|slot| &slot.link)
    }

    #[inline]
    fn slot_mut(&mut self, place: u32, version: u32) -> Option<&mut Slot> {
        self.table.get_mut(place as usize).filter(|slot| slot.version == version)
    }

    /// Gives the next key the index that `add_row` returns. Nothing changes if that fails or panics.
    #[inline]
    pub(super) fn try_insert_with_key<E>(
        &mut self,
        add_row: impl FnOnce(K) -> Result<u32, E>,
    ) -> Result<K, E> {
        let head = self.table[HEAD as usize];
        let (place, vacant) = match head.link {
            HEAD => {
                assert!(self.table.len() < DETACHED as usize, "the SoaMap is full");
                (self.table.len() as u32, head)
            }
            place => (place, self.table[place as usize]),
        };
        let version = vacant.version | 1;
        let key = key_of(place, version);
        let slot = Slot { version, link: add_row(key)? };
        if head.link == HEAD {
            self.table.push(slot);
        } else {
            self.table[place as usize] = slot;
            self.table[HEAD as usize].link = vacant.link;
            self.free -= 1;
        }
        Ok(key)
    }

    /// Makes the key stale, and gives the index that it had.
    #[inline]
    pub(super) fn remove(&mut self, key: K) -> Option<u32> {
        let index = self.vacate(key, self.table[HEAD as usize].link)?;
        self.table[HEAD as usize].link = parts_of(key).0;
        self.free += 1;
        Some(index)
    }

    /// As `remove`, but the slot is not free.
    #[inline]
    pub(super) fn detach(&mut self, key: K) -> Option<u32> {
        self.vacate(key, DETACHED)
    }

    #[inline]
    fn vacate(&mut self, key: K, link: u32) -> Option<u32> {
        let (place, version) = parts_of(key);
        let vacant = Slot { version: version.wrapping_add(1), link };
        Some(core::mem::replace(self.slot_mut(place, version)?, vacant).link)
    }

    pub(super) fn reattach(&mut self, key: K, index: u32) {
        let (place, version) = parts_of(key);
        let slot = self.slot_mut(place, version.wrapping_add(1)).filter(|it| it.link == DETACHED);
        *slot.expect("key is not detached") = Slot { version, link: index };
    }
}

impl<K: Key> Index<K> for Slots<K> {
    type Output = u32;

    #[inline]
    fn index(&self, key: K) -> &u32 {
        self.get(key).expect("each row's key has a slot")
    }
}

impl<K: Key> IndexMut<K> for Slots<K> {
    #[inline]
    fn index_mut(&mut self, key: K) -> &mut u32 {
        let (place, version) = parts_of(key);
        &mut self.slot_mut(place, version).expect("each row's key has a slot").link
    }
}
