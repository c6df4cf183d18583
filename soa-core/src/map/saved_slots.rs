//! The saved form of the slots: that of slotmap's `SlotMap`, where a slot with no row has no value.
//!
//! Such a slot links to the nearest one below it that has no row either, and the head links to the
//! last. Only a slot with another link saves it as its value. So one reader serves for saves with and
//! without links, even in a format that cannot tell whether a field is there.
#![forbid(unsafe_code)]

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use serde::ser::{Serialize, Serializer};
use slotmap::Key;

use super::slots::{DETACHED, HEAD, Slot, Slots, key_of};

#[derive(serde::Serialize, serde::Deserialize)]
#[serde(rename = "SerdeSlot")]
pub(super) struct SavedSlot {
    value: Option<u32>,
    version: u32,
}

impl Slot {
    fn has_row(self) -> bool {
        self.version % 2 == 1
    }
}

/// Gives each slot of a table in turn the link that it has if it saves none.
struct ImpliedLinks {
    previous: u32,
}

impl ImpliedLinks {
    fn new(mut versions: impl DoubleEndedIterator<Item = u32> + ExactSizeIterator) -> Self {
        let last = versions.rposition(|version| version % 2 == 0);
        Self { previous: last.map_or(HEAD, |place| place as u32) }
    }

    fn next(&mut self, place: usize, version: u32) -> Option<u32> {
        version.is_multiple_of(2).then(|| core::mem::replace(&mut self.previous, place as u32))
    }
}

impl<K> Serialize for Slots<K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut implied = ImpliedLinks::new(self.table.iter().map(|slot| slot.version));
        serializer.collect_seq(self.table.iter().enumerate().map(|(place, slot)| SavedSlot {
            value: (implied.next(place, slot.version) != Some(slot.link)).then_some(slot.link),
            version: slot.version,
        }))
    }
}

/// Gives the slots and the key of each of `len` rows, or says what is damaged.
pub(super) fn load<K: Key>(
    saved: Vec<SavedSlot>,
    len: usize,
) -> Result<(Slots<K>, Vec<K>), String> {
    if saved.len() > DETACHED as usize {
        return Err("it has more slots than keys can name".into());
    }
    let mut implied = ImpliedLinks::new(saved.iter().map(|slot| slot.version));
    let slots = saved.into_iter().enumerate().map(|(place, SavedSlot { value, version })| {
        let link = value.or(implied.next(place, version));
        let link = link.ok_or_else(|| format!("slot {place} has a key, but names no row"))?;
        Ok(Slot { version, link })
    });
    let table = slots.collect::<Result<Vec<Slot>, String>>()?;
    if table.first().is_none_or(|head| head.has_row()) {
        return Err("its first slot is missing or has a key".into());
    }
    let (keys, free) = (keys_of_rows(&table, len)?, count_free(&table)?);
    Ok((Slots::from_table(table, free), keys))
}

fn keys_of_rows<K: Key>(table: &[Slot], len: usize) -> Result<Vec<K>, String> {
    let with_rows = table.iter().enumerate().filter(|(_, slot)| slot.has_row());
    let count = with_rows.clone().count();
    if count != len {
        return Err(format!("it has {count} keys for {len} rows"));
    }
    let mut keys = vec![K::null(); len];
    for (place, &Slot { version, link: index }) in with_rows {
        match keys.get_mut(index as usize) {
            Some(key) if key.is_null() => *key = key_of(place as u32, version),
            Some(_) => return Err(format!("two keys name row {index}")),
            None => return Err(format!("a key names row {index}, but it has {len} rows")),
        }
    }
    Ok(keys)
}

/// Checks that the list of free slots has each of them once, and no other.
fn count_free(table: &[Slot]) -> Result<usize, String> {
    let is_free = |slot: &Slot| !slot.has_row() && slot.link != DETACHED;
    let free = table[1..].iter().filter(|slot| is_free(slot)).count();
    let (mut place, mut listed) = (table[HEAD as usize].link, 0);
    while place != HEAD {
        let Some(slot) = table.get(place as usize).filter(|slot| is_free(slot)) else {
            return Err(format!("its list of free slots has slot {place}, which is not free"));
        };
        if listed == free {
            return Err(format!("its list of free slots has slot {place} twice"));
        }
        (place, listed) = (slot.link, listed + 1);
    }
    match listed == free {
        true => Ok(free),
        false => Err(format!("its list of free slots has only {listed} of the {free}")),
    }
}
