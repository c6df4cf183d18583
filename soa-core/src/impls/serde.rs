//! The same bytes as `Vec<T>`: a sequence of rows, each through `T`'s own impl.

use core::fmt::{self, Formatter};
use core::marker::PhantomData;

use serde::de::{Deserialize, Deserializer, SeqAccess, Visitor};
use serde::ser::{Serialize, Serializer};

use crate::checked::SoaVec;
use crate::row::{Ref, Soa, SoaWhole, with_row};

/// A length prefix is untrusted input, so it may reserve no more than this.
const MOST_RESERVED_BYTES: usize = 1 << 20;

struct SerializeRow<'a, T: Soa + 'a>(Ref<'a, T>);

impl<T: SoaWhole + Serialize> Serialize for SerializeRow<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        with_row(self.0, |row: &T| row.serialize(serializer))
    }
}

macro_rules! serialize {
    ($container:ty) => {
        impl<T: SoaWhole + Serialize> Serialize for $container {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_seq(self.iter().map(SerializeRow::<T>))
            }
        }
    };
}
for_each_container!(serialize);

impl<'de, T: Soa + Deserialize<'de>> Deserialize<'de> for SoaVec<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(RowsVisitor(PhantomData))
    }
}

struct RowsVisitor<T>(PhantomData<T>);

impl<'de, T: Soa + Deserialize<'de>> Visitor<'de> for RowsVisitor<T> {
    type Value = SoaVec<T>;

    fn expecting(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str("a sequence")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut sequence: A) -> Result<SoaVec<T>, A::Error> {
        let most = MOST_RESERVED_BYTES / size_of::<T>().max(1);
        let mut rows = SoaVec::with_capacity(sequence.size_hint().unwrap_or(0).min(most));
        while let Some(row) = sequence.next_element()? {
            rows.push(row);
        }
        Ok(rows)
    }
}
