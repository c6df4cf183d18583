//! `bool`, `String` and `Option`.

use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayAccessor, ArrayRef, BooleanArray, LargeStringArray, StringArray};
use arrow_schema::{ArrowError, DataType};

use super::{NeverNull, Reader, Value, without_nulls};
use crate::fault::wrong_type;

impl NeverNull for bool {}

impl Value for bool {
    fn collect<'a>(values: impl Iterator<Item = Option<&'a Self>> + Clone) -> ArrayRef {
        // Arrow's own `from_iter` needs to know the length.
        Arc::new(BooleanArray::from(Vec::from_iter(values.map(Option::<&bool>::copied))))
    }

    fn reader<'a>(array: &'a dyn Array, path: &str) -> Result<Reader<'a, Self>, ArrowError> {
        let flags = array.as_boolean_opt().ok_or_else(|| wrong_type(path, array, "Boolean"))?;
        Ok(without_nulls(array, path, Box::new(|index| Ok(flags.value(index)))))
    }
}

impl NeverNull for String {}

impl Value for String {
    fn collect<'a>(values: impl Iterator<Item = Option<&'a Self>> + Clone) -> ArrayRef {
        let bytes: usize = values.clone().flatten().map(String::len).sum();
        match i32::try_from(bytes) {
            Ok(_) => Arc::new(StringArray::from_iter(values)),
            Err(_) => Arc::new(LargeStringArray::from_iter(values)),
        }
    }

    fn reader<'a>(array: &'a dyn Array, path: &str) -> Result<Reader<'a, Self>, ArrowError> {
        fn owned<'a>(texts: impl ArrayAccessor<Item = &'a str> + 'a) -> Reader<'a, String> {
            Box::new(move |index| Ok(texts.value(index).to_owned()))
        }

        let text_at = match array.data_type() {
            DataType::Utf8 => owned(array.as_string::<i32>()),
            DataType::LargeUtf8 => owned(array.as_string::<i64>()),
            DataType::Utf8View => owned(array.as_string_view()),
            _ => return Err(wrong_type(path, array, "Utf8, LargeUtf8 or Utf8View")),
        };
        Ok(without_nulls(array, path, text_at))
    }
}

impl<F: NeverNull> Value for Option<F> {
    const NULLABLE: bool = true;

    fn collect<'a>(values: impl Iterator<Item = Option<&'a Self>> + Clone) -> ArrayRef {
        F::collect(values.map(|value| value.and_then(Option::as_ref)))
    }

    fn reader<'a>(array: &'a dyn Array, path: &str) -> Result<Reader<'a, Self>, ArrowError> {
        let value_at = F::reader(array, path)?;
        Ok(Box::new(move |index| array.is_valid(index).then(|| value_at(index)).transpose()))
    }
}
