//! A struct of the slots and the rows. The keys follow from the slots.
#![forbid(unsafe_code)]

use alloc::vec;
use core::fmt;

use serde::de::{Deserialize, Deserializer, Error};
use serde::ser::{Serialize, Serializer};
use slotmap::{Key, SlotMap};

use super::SoaMap;
use crate::checked::SoaVec;
use crate::row::{Soa, SoaWhole};

#[derive(serde::Serialize, serde::Deserialize)]
#[serde(rename = "SoaMap")]
struct Saved<Slots, Rows> {
    slots: Slots,
    rows: Rows,
}

impl<T: SoaWhole + Serialize, K: Key> Serialize for SoaMap<T, K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Saved { slots: &self.slots, rows: &self.rows }.serialize(serializer)
    }
}

impl<'de, T: Soa + Deserialize<'de>, K: Key> Deserialize<'de> for SoaMap<T, K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Saved { slots, rows } = Saved::<SlotMap<K, u32>, SoaVec<T>>::deserialize(deserializer)?;
        let damaged =
            |cause: fmt::Arguments<'_>| Error::custom(format_args!("damaged SoaMap: {cause}"));
        let len = rows.len();
        if slots.len() != len {
            return Err(damaged(format_args!("it has {} keys for {len} rows", slots.len())));
        }
        let mut keys = vec![K::null(); len];
        for (key, &index) in &slots {
            match keys.get_mut(index as usize) {
                Some(place) if place.is_null() => *place = key,
                Some(_) => return Err(damaged(format_args!("two keys name row {index}"))),
                None => {
                    return Err(damaged(format_args!(
                        "a key names row {index}, but it has {len} rows"
                    )));
                }
            }
        }
        Ok(Self { rows, keys, slots })
    }
}
