//! Batches for the tests to read.

use std::fs::File;
use std::sync::Arc;

use arrow::array::{Array, ArrayRef, RecordBatch};
use parquet::arrow::arrow_reader::{ParquetRecordBatchReader, ParquetRecordBatchReaderBuilder};

pub(crate) fn fixture_file(name: &str) -> File {
    File::open(format!("{}/tests/fixtures/{name}.parquet", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Not by `open_parquet!`, so that each version of `parquet` can open it.
pub(crate) fn fixture(name: &str) -> ParquetRecordBatchReader {
    ParquetRecordBatchReaderBuilder::try_new(fixture_file(name)).unwrap().build().unwrap()
}

/// Each column is nullable, as other tools make them.
pub(crate) fn batch(columns: impl IntoIterator<Item = (&'static str, ArrayRef)>) -> RecordBatch {
    let nullable = columns.into_iter().map(|(name, array)| (name, array, true));
    RecordBatch::try_from_iter_with_nullable(nullable).unwrap()
}

pub(crate) fn shared(array: impl Array + 'static) -> ArrayRef {
    Arc::new(array)
}

#[track_caller]
pub(crate) fn assert_fails<T>(outcome: Result<T, soa_arrow::ArrowError>, message: &str) {
    let error = outcome.err().unwrap_or_else(|| panic!("no error: {message}")).to_string();
    assert!(error.contains(message), "{error}");
}
