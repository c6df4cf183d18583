//! `String`, and the text from which other types are parsed.

use std::fmt::Display;
use std::sync::Arc;

use arrow::array::{Array, ArrayRef, AsArray, GenericStringBuilder, OffsetSizeTrait};
use arrow::datatypes::DataType;

use super::{Form, NeverNull, Value, all_valid, read_without_nulls};
use crate::fault::Fault;

impl NeverNull for String {}

impl Value for String {
    const FORM: Form = Form { has_blank: true, ..Form::SINGLE };

    fn collect<'a>(values: impl Iterator<Item = Option<&'a Self>> + Clone) -> ArrayRef {
        collect_text(values.map(|value| value.map(String::as_str)))
    }

    /// A number is refused: the tool that took `007` for one has already changed the text.
    fn read(array: &ArrayRef) -> Result<Vec<Self>, Fault> {
        read_without_nulls(array, |array| parse(array, &"text", |text| Some(text.to_owned())))
    }
}

pub(super) fn collect_text<'a>(texts: impl Iterator<Item = Option<&'a str>> + Clone) -> ArrayRef {
    fn build<'a, O: OffsetSizeTrait>(
        texts: impl Iterator<Item = Option<&'a str>>,
        bytes: usize,
    ) -> ArrayRef {
        let mut builder = GenericStringBuilder::<O>::with_capacity(texts.size_hint().0, bytes);
        builder.extend(texts);
        Arc::new(builder.finish())
    }

    let bytes: usize = texts.clone().flatten().map(str::len).sum();
    match i32::try_from(bytes) {
        Ok(_) => build::<i32>(texts, bytes),
        Err(_) => build::<i64>(texts, bytes),
    }
}

/// The text of each row, if the array is of text. A null's is empty.
pub(super) fn texts(array: &dyn Array) -> Option<Vec<&str>> {
    Some(match array.data_type() {
        DataType::Utf8 => array.as_string::<i32>().iter().map(Option::unwrap_or_default).collect(),
        DataType::LargeUtf8 => {
            array.as_string::<i64>().iter().map(Option::unwrap_or_default).collect()
        }
        DataType::Utf8View => {
            array.as_string_view().iter().map(Option::unwrap_or_default).collect()
        }
        _ => return None,
    })
}

/// Converts each row of an array that has to be of text.
pub(super) fn parse<T>(
    array: &dyn Array,
    needed: &dyn Display,
    parse_one: impl FnMut(&str) -> Option<T>,
) -> Result<Vec<T>, Fault> {
    let texts = texts(array).ok_or_else(|| Fault::wrong_type(array, needed))?;
    all_valid(array, needed, texts.into_iter().map(parse_one))
}
