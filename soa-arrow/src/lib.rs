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
//! | `f32`, `f64`, and integers of up to 64 bits | The same Arrow type. `usize` and `isize` have 64 bits | |
//! | `bool` | `Boolean` | |
//! | `String` | `Utf8`, or `LargeUtf8` if the column has 2 GiB of text | `LargeUtf8`, `Utf8View` |
//! | `[T; N]` of any of these, with `N` above 0 | `FixedSizeList` | `List` or `LargeList` with `N` values in each row, and the form below |
//! | A flattened `[T; N]` | `Struct`, with the fields `0`, `1` and so on | The lists above |
//! | `Option<T>` of any of these but an `Option` | The type of `T`, nullable | |
//! | A flattened struct | `Struct` | |
//! | A field with a mirror, such as `Xyz` | The mirror's `Struct` | |
//!
//! `cold`, `group` and `align` do not change the schema. A field of any other type does not compile.

mod export;
mod fault;
mod import;
mod shared;
mod values;

use std::sync::Arc;

pub use arrow_array::RecordBatch;
pub use arrow_schema::ArrowError;
use soa_core::{SoaFields, SoaSlice, SoaVec};

use self::export::ExportRow;
use self::import::ImportRow;
use self::shared::Source;

/// A row that lists `#[soa(derive(Fields))]`, and whose fields all have [an Arrow type](crate#types).
/// Use it as the bound of generic code.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be converted to or from Arrow",
    note = "the struct and those that it flattens need `#[soa(derive(Fields))]`"
)]
pub trait ArrowRow: SoaFields + ExportRow + ImportRow {}

impl<T: ExportRow + ImportRow> ArrowRow for T {}

/// Copies `rows` into a batch, with a column for each field. O(n).
#[must_use]
pub fn to_batch<T: ArrowRow>(rows: SoaSlice<'_, T>) -> RecordBatch {
    T::__export(rows.columns(), Source::BORROWED).into()
}

/// As [`to_batch`], but it copies no column of numbers, or of arrays of numbers: the batch points
/// into `rows`. Cold and grouped fields, `bool`s, `String`s and `Option`s are copied.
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
    shared::lend(rows, |rows, source| T::__export(rows.columns(), source)).into()
}

/// Builds rows from the columns that have their fields' names. O(n).
///
/// The columns may come in any order, and others are ignored. A nullable column suits any field if
/// it holds no null. No value is converted: an `f32` field needs a `Float32` column.
///
/// # Errors
///
/// If a column is missing, repeated or of another type, or holds a null, a list or a `usize` that
/// its field cannot. The error names the column.
pub fn from_batch<T: ArrowRow>(batch: &RecordBatch) -> Result<SoaVec<T>, ArrowError> {
    let row_at = T::__reader(batch.schema_ref().fields(), batch.columns(), "")?;
    let mut rows = SoaVec::with_capacity(batch.num_rows());
    for index in 0..batch.num_rows() {
        rows.push(row_at(index).map_err(|fault| fault.in_row(index))?);
    }
    Ok(rows)
}
