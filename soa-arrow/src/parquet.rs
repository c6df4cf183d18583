//! Opens a Parquet file so that Spark's times keep their values.
//!
//! Spark stores a time as an `INT96`, which the `parquet` crate reads as 64 bits of nanoseconds. That
//! wraps before 1677 and after 2262, as for 9999-12-31. Spark's times are whole microseconds.

use std::sync::Arc;

use arrow::datatypes::{DataType, FieldRef, Fields, Schema, SchemaRef, TimeUnit};

/// Opens a `File`, or another `ChunkReader`, with your crate's `parquet`. It gives what
/// `ParquetRecordBatchReaderBuilder::try_new` gives, which would wrap Spark's times before 1677 and
/// after 2262.
///
/// ```
/// use soa_core::prelude::*;
///
/// #[derive(Soa)]
/// #[soa(derive(Fields))]
/// struct Lease { ends: std::time::SystemTime }
///
/// fn load(path: &str) -> Result<SoaVec<Lease>, Box<dyn std::error::Error>> {
///     let reader = soa_arrow::open_parquet!(std::fs::File::open(path)?)?.build()?;
///     Ok(soa_arrow::from_batches(reader)?)
/// }
/// ```
///
/// # Errors
///
/// Those of `try_new`. Before version 55, `parquet` also refuses a file with Spark's times.
// A macro, since a dependency on `parquet` could resolve to another major version than Arrow.
#[macro_export]
macro_rules! open_parquet {
    ($file:expr $(,)?) => {
        match $file {
            file => {
                use ::parquet::arrow::arrow_reader::{
                    ArrowReaderMetadata, ArrowReaderOptions, ParquetRecordBatchReaderBuilder,
                };
                ArrowReaderMetadata::load(&file, ArrowReaderOptions::new())
                    .and_then(|found| {
                        let is_int96 = (found.parquet_schema().columns().iter())
                            .map(|it| it.physical_type() == ::parquet::basic::Type::INT96);
                        match $crate::__private::with_sparks_times(found.schema(), is_int96) {
                            ::core::option::Option::Some(schema) => ArrowReaderMetadata::try_new(
                                ::std::sync::Arc::clone(found.metadata()),
                                ArrowReaderOptions::new().with_schema(schema),
                            ),
                            ::core::option::Option::None => ::core::result::Result::Ok(found),
                        }
                    })
                    .map(|found| ParquetRecordBatchReaderBuilder::new_with_metadata(file, found))
            }
        }
    };
}

/// `schema` with microseconds for each `INT96`, if Spark wrote any. `is_int96` has an item for each
/// leaf: pyarrow keeps Spark's mark on a table that it saves again, with real nanoseconds.
pub fn with_sparks_times(
    schema: &Schema,
    mut is_int96: impl Iterator<Item = bool>,
) -> Option<SchemaRef> {
    schema.metadata().get("org.apache.spark.version")?;
    let fields = Fields::from_iter(schema.fields().iter().map(|it| retimed(it, &mut is_int96)));
    (fields != *schema.fields())
        .then(|| Arc::new(Schema::new_with_metadata(fields, schema.metadata().clone())))
}

fn retimed(field: &FieldRef, is_int96: &mut impl Iterator<Item = bool>) -> FieldRef {
    let data_type = match field.data_type() {
        DataType::Struct(fields) => {
            DataType::Struct(fields.iter().map(|it| retimed(it, is_int96)).collect())
        }
        DataType::List(item) => DataType::List(retimed(item, is_int96)),
        DataType::Map(entry, is_sorted) => DataType::Map(retimed(entry, is_int96), *is_sorted),
        leaf => match (is_int96.next(), leaf) {
            (Some(true), DataType::Timestamp(_, zone)) => {
                DataType::Timestamp(TimeUnit::Microsecond, zone.clone())
            }
            _ => leaf.clone(),
        },
    };
    Arc::new(field.as_ref().clone().with_data_type(data_type))
}
