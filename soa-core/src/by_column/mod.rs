//! Stores a [`SoaVec`] through serde as a struct of sequences, with one for each field.
//!
//! Each field is stored through the impls of its own type, private ones too. The row's `Serialize` and
//! `Deserialize` do not run. [The derive](macro@crate::Soa#stored-columns) says how to skip, rename or
//! default a column, and what becomes of the row's serde attributes.
//!
//! ```
//! use serde::{Deserialize, Serialize};
//! use soa_core::prelude::*;
//!
//! #[derive(Soa)]
//! #[soa(derive(Fields))]
//! struct Unit { hp: i32, #[soa(cold)] name: String }
//!
//! #[derive(Serialize, Deserialize)]
//! struct Save {
//!     #[serde(with = "soa_core::by_column")]
//!     units: SoaVec<Unit>,
//! }
//!
//! let units = soa_vec![Unit { hp: 9, name: "a".into() }, Unit { hp: 4, name: "b".into() }];
//! let json = serde_json::to_string(&Save { units })?;
//! assert_eq!(json, r#"{"units":{"hp":[9,4],"name":["a","b"]}}"#);
//! assert_eq!(serde_json::from_str::<Save>(&json)?.units.columns().hp, [9, 4]);
//! # Ok::<(), serde_json::Error>(())
//! ```
//!
//! The bytes are those that soa_derive 0.14 writes, with `flatten` in place of its `#[nested_soa]`.
//!
//! | A field that is | Is stored as |
//! |---|---|
//! | Plain, `cold`, in a `group` or aligned | A sequence of its values |
//! | A flattened array | The same: a sequence of arrays |
//! | A flattened struct | A nested struct of sequences |
//! | Flattened through a [`Mirror`](crate::Mirror) | The mirror's struct of sequences, such as `x` and `y` |
//!
//! So adding `flatten` to a struct or a vector changes the format, and no other layout attribute does.
//!
//! Columns may come in any order, and unknown ones are skipped. One that is missing, repeated or short
//! is an error that names it, in formats that keep an error's text: postcard does not. A length that a
//! file claims reserves at most a megabyte. While a container is read, its data is in memory twice.

mod buffers;
mod names;
mod read;
mod write;

use serde::{Deserializer, Serializer};

use crate::checked::SoaVec;
use crate::row::SoaFields;

/// A row that lists `Fields`, each of which is `Serialize`. Use it as the bound of generic code.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be serialised by column",
    note = "the struct and those that it flattens need `#[soa(derive(Fields))]`, and each other field needs `Serialize`"
)]
pub trait SerializeColumns: SoaFields + write::WriteRow {}

impl<T: write::WriteRow> SerializeColumns for T {}

/// A row that lists `Fields`, each of which is `Deserialize`. Use it as the bound of generic code.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be deserialised by column",
    note = "the struct and those that it flattens need `#[soa(derive(Fields))]`, and each other field needs `Deserialize`"
)]
pub trait DeserializeColumns<'de>: SoaFields + read::ReadRow<'de> {}

impl<'de, T: read::ReadRow<'de>> DeserializeColumns<'de> for T {}

/// Writes `rows` as a struct of sequences. It clones nothing.
///
/// # Errors
///
/// Those of the serializer, and of the fields' own impls.
pub fn serialize<T: SerializeColumns, S: Serializer>(
    rows: &SoaVec<T>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    T::__write(rows.columns(), rows.len(), serializer)
}

/// Reads what [`serialize`] wrote.
///
/// # Errors
///
/// If a column is missing, repeated or shorter than another, if a value cannot be read, or if the
/// input was stored by row.
pub fn deserialize<'de, T: DeserializeColumns<'de>, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<SoaVec<T>, D::Error> {
    T::__read(deserializer)
}
