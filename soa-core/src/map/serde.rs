//! A struct of the slots and the rows. The keys follow from the slots.
#![forbid(unsafe_code)]

use alloc::vec::Vec;

use serde::de::{Deserialize, Deserializer, Error};
use serde::ser::{Serialize, Serializer};
use slotmap::Key;

use super::SoaMap;
use super::saved_slots::{self, SavedSlot};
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
        let Saved { slots, rows } = Saved::<Vec<SavedSlot>, SoaVec<T>>::deserialize(deserializer)?;
        let (slots, keys) = saved_slots::load(slots, rows.len())
            .map_err(|cause| Error::custom(format_args!("damaged SoaMap: {cause}")))?;
        Ok(Self { rows, keys, slots })
    }
}
