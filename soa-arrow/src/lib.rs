//! Converts the containers of [`soa_core`] to and from Arrow record batches, which Polars, DuckDB,
//! Spark and the Parquet writer all take.
//!
//! ```
//! use soa_core::prelude::*;
//!
//! #[derive(Soa, Debug, PartialEq)]
//! #[soa(derive(AsRow, Fields))]
//! struct Star { mass: f64, #[soa(cold)] name: Option<String> }
//!
//! let stars = soa_vec![Star { mass: 1.0, name: Some("Sun".into()) }, Star { mass: 0.1, name: None }];
//! let batch = soa_arrow::to_batch(stars.as_slice());
//! assert_eq!(batch.column_by_name("name").unwrap().null_count(), 1);
//! assert_eq!(soa_arrow::from_batch::<Star>(&batch)?, stars);
//! # Ok::<(), soa_arrow::ArrowError>(())
//! ```
//!
//! # Types
//!
//! | Field | Is written as | Is also read from |
//! |---|---|---|
//! | `f32`, `f64`, and integers of up to 64 bits | The same Arrow type. `usize` and `isize` have 64 bits | Any integer, float or decimal, and text |
//! | `bool` | `Boolean` | 0 and 1, and the text `true` and `false` |
//! | `String` | `Utf8`, or `LargeUtf8` if the column has 2 GiB of text | `LargeUtf8`, `Utf8View` |
//! | An enum with [`#[derive(SoaEnum)]`](soa_core::SoaEnum) | Its variant's name, as a `String` is | |
//! | `SystemTime`, chrono's `DateTime<Utc>` | `Timestamp` in UTC: in microseconds, unless a value in the column needs nanoseconds | Any `Timestamp` or date, and ISO 8601 text |
//! | chrono's `NaiveDateTime` | The same, with no zone | The same |
//! | chrono's `NaiveDate` | `Date32` | The same, at midnight |
//! | slotmap's `DefaultKey`, and a key with [`key_type!`] | `Struct` of the `UInt32`s `idx` and `version` | |
//! | A struct that lists `Fields`. Unless it is flattened, it needs `Clone` | `Struct` | |
//! | `[T; N]` of any of these, with `N` above 0 | `FixedSizeList` | Any list with `N` values in each row, and the form below |
//! | A flattened `[T; N]` | `Struct`, with the fields `0`, `1` and so on | The lists above |
//! | `Vec<T>` of any of these | `List`, or `LargeList` if the column has 2³¹ elements | Any list, and the bytes of a `Binary` |
//! | `Option<T>` of any of these but an `Option` | The type of `T`, nullable | A column of any type that has only nulls |
//! | A field with a mirror, such as `Xyz` | The mirror's `Struct` | |
//!
//! A dictionary is read as its values, and any `Struct` from columns such as `pos.x` and `pos.y`.
//! `cold`, `group` and `align` do not change the schema. A field of any other type does not compile.

mod batches;
mod export;
mod fault;
mod finder;
mod import;
mod map;
mod pandas;
mod parquet;
mod shared;
mod values;

use std::sync::Arc;

pub use arrow::array::RecordBatch;
pub use arrow::error::ArrowError;
use soa_core::{SoaFields, SoaSlice, SoaVec};

use self::export::ExportRow;
use self::import::ImportRow;
pub use self::map::{map_from_batches, map_to_batch};
use self::shared::Source;

/// What the macros call. It is not public API.
#[doc(hidden)]
pub mod __private {
    pub use soa_core::__private::listing::Shaped;

    pub use crate::parquet::with_sparks_times;
    pub use crate::values::keys::AsKey;
    pub use crate::values::shaped::Arrow;
}

/// A row that lists `#[soa(derive(Fields))]`, and whose fields all have [an Arrow type](crate#types).
/// Use it as the bound of generic code.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be converted to or from Arrow",
    note = "the struct and those that it flattens need `#[soa(derive(Fields))]`"
)]
pub trait ArrowRow: SoaFields + ExportRow + ImportRow {}

impl<T: ExportRow + ImportRow> ArrowRow for T {}

/// Copies `rows` into a batch, with a column for each field. O(n).
///
/// # Panics
///
/// If a time is out of Arrow's range: 292,000 years from 1970, or only 1677 to 2262 in a column that
/// needs nanoseconds.
#[must_use]
pub fn to_batch<T: ArrowRow>(rows: SoaSlice<'_, T>) -> RecordBatch {
    pandas::batch_of(T::__export(rows.columns(), Source::BORROWED))
}

/// As [`to_batch`], but it copies no column of numbers, or of arrays of numbers: the batch points
/// into `rows`. Cold and grouped fields, and those of other types, are copied.
///
/// Each shared column holds a clone of the `Arc`. Once they are dropped, [`Arc::get_mut`] lets you
/// change the rows again.
///
/// ```
/// use soa_core::prelude::*;
/// use std::sync::Arc;
///
/// #[derive(Soa)]
/// #[soa(derive(Fields))]
/// struct Star { mass: f64 }
///
/// let mut stars = Arc::new(soa_vec![Star { mass: 1.0 }]);
/// let batch = soa_arrow::share_batch(&stars);
/// assert!(Arc::get_mut(&mut stars).is_none());
/// drop(batch);
/// Arc::get_mut(&mut stars).unwrap().update(|star| star.mass *= 0.5);
/// ```
#[must_use]
pub fn share_batch<T: ArrowRow + Send + Sync + 'static>(rows: &Arc<SoaVec<T>>) -> RecordBatch {
    pandas::batch_of(shared::lend(rows, |rows, source| T::__export(rows.columns(), source)))
}

/// Builds rows from the columns that have their fields' names. O(n).
///
/// The columns may come in any order, and others are ignored. A name matches exactly, or else if it
/// alone matches but for letter case and surrounding spaces.
///
/// A column of [any suitable type](crate#types) fills a field if each of its values fits. A float field
/// takes the nearest float, and a NaN for a null. Nothing is truncated or wrapped. An `Option` takes a
/// NaN or blank text as `None`, unless that is a value of its type. A time with no zone is taken as
/// UTC, and a field with no zone gets the time in UTC.
///
/// # Errors
///
/// If a column is missing, repeated or of an unsuitable type, or holds a value that its field cannot.
/// The error names the column, and the value and its row, which counts from 0.
pub fn from_batch<T: ArrowRow>(batch: &RecordBatch) -> Result<SoaVec<T>, ArrowError> {
    from_batches([Ok(batch.clone())])
}

/// As [`from_batch`], for all the batches of a reader, such as Parquet's. It holds one batch at a
/// time, and their types may differ. O(n).
///
/// # Errors
///
/// Those of the reader, and those of `from_batch`, with rows counted from the start of the first batch.
pub fn from_batches<T: ArrowRow>(
    batches: impl IntoIterator<Item = Result<RecordBatch, ArrowError>>,
) -> Result<SoaVec<T>, ArrowError> {
    batches::read(batches, &[], |_| Ok(()))
}
