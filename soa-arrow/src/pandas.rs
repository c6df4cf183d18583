//! Keeps pandas from rounding long integers. It loads a column of integers with a null as floats,
//! unless the schema's metadata names one of its own nullable types.

use std::collections::HashMap;
use std::sync::Arc;

use arrow::array::{RecordBatch, StructArray};
use arrow::datatypes::{DataType, Field, Schema};

pub(crate) fn batch_of(columns: StructArray) -> RecordBatch {
    let hints = Vec::from_iter(columns.fields().iter().filter_map(|field| hint(field)));
    let batch = RecordBatch::from(columns);
    if hints.is_empty() {
        return batch;
    }
    let json = format!(r#"{{"index_columns":[],"columns":[{}]}}"#, hints.join(","));
    let metadata = HashMap::from([("pandas".to_owned(), json)]);
    let schema = Schema::new_with_metadata(batch.schema_ref().fields().clone(), metadata);
    batch.with_schema(Arc::new(schema)).expect("only the metadata is new")
}

/// A float holds each shorter integer exactly.
fn hint(field: &Field) -> Option<String> {
    let types = match field.data_type() {
        _ if !field.is_nullable() => return None,
        DataType::Int64 => r#""pandas_type":"int64","numpy_type":"Int64""#,
        DataType::UInt64 => r#""pandas_type":"uint64","numpy_type":"UInt64""#,
        _ => return None,
    };
    let name = String::from_iter(field.name().chars().map(|letter| match letter {
        '"' | '\\' | ..' ' => format!("\\u{:04x}", u32::from(letter)),
        _ => letter.to_string(),
    }));
    Some(format!(r#"{{"name":"{name}","field_name":"{name}",{types}}}"#))
}
