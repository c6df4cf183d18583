//! A `SoaMap` is its rows' columns, after one of keys.

use std::iter;
use std::sync::Arc;

use arrow::array::{RecordBatch, StructArray};
use arrow::error::ArrowError;
use slotmap::Key;
use soa_core::SoaMap;

use crate::export::named;
use crate::import::names_of;
use crate::shared::Source;
use crate::values::Form;
use crate::values::keys::{collect_keys, read_keys};
use crate::{ArrowRow, batches, pandas};

/// As [`to_batch`](crate::to_batch), with the keys in a first column that is named `key_column`. O(n).
///
/// # Errors
///
/// If a field has that name.
///
/// # Examples
///
/// ```
/// use soa_core::{SoaMap, prelude::*};
///
/// #[derive(Soa)]
/// #[soa(derive(Fields))]
/// struct Unit { hp: i32 }
///
/// let mut units = SoaMap::new();
/// let key = units.insert(Unit { hp: 9 });
/// let batch = soa_arrow::map_to_batch(&units, "key")?;
/// let back: SoaMap<Unit> = soa_arrow::map_from_batches([Ok(batch)], "key")?;
/// assert_eq!(*back.at(key).hp, 9);
/// # Ok::<(), soa_arrow::ArrowError>(())
/// ```
pub fn map_to_batch<T: ArrowRow, K: Key>(
    map: &SoaMap<T, K>,
    key_column: &str,
) -> Result<RecordBatch, ArrowError> {
    check_is_free::<T>(key_column)?;
    let keys = named(key_column, false, collect_keys(map.keys_as_slice().iter().map(Some)));
    let rows = T::__export(map.as_slice().columns(), Source::BORROWED);
    let fields = rows.fields().iter().zip(rows.columns());
    let fields = fields.map(|(field, array)| (Arc::clone(field), Arc::clone(array)));
    Ok(pandas::batch_of(StructArray::from(Vec::from_iter(iter::once(keys).chain(fields)))))
}

/// As [`from_batches`](crate::from_batches), for what [`map_to_batch`] wrote. Each key names its row
/// again. [`SoaMap::from_keys_and_rows`] says which keys later rows get.
///
/// # Errors
///
/// Those of `from_batches`. Also if a field is named `key_column`, or if a key is null or repeated.
pub fn map_from_batches<T: ArrowRow, K: Key>(
    batches: impl IntoIterator<Item = Result<RecordBatch, ArrowError>>,
    key_column: &str,
) -> Result<SoaMap<T, K>, ArrowError> {
    check_is_free::<T>(key_column)?;
    let mut keys = Vec::new();
    let rows = batches::read(batches, &[key_column], |columns| {
        keys.extend(columns.read(key_column, Form::PARTS, read_keys::<K>)?);
        Ok(())
    })?;
    SoaMap::from_keys_and_rows(keys, rows).map_err(|cause| {
        ArrowError::InvalidArgumentError(format!("in column `{key_column}`, {cause}"))
    })
}

fn check_is_free<T: ArrowRow>(key_column: &str) -> Result<(), ArrowError> {
    match names_of::<T>().any(|name| name == key_column) {
        true => Err(ArrowError::SchemaError(format!(
            "column `{key_column}` is a field's: choose another name for the keys"
        ))),
        false => Ok(()),
    }
}
