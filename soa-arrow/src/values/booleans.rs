//! `bool`.

use std::sync::Arc;

use arrow::array::{ArrayRef, AsArray, BooleanArray};

use super::{NeverNull, Value, all_valid, numbers, read_without_nulls, text};
use crate::fault::Fault;

const NEEDED: &str = "true, false, 1 or 0";

impl NeverNull for bool {}

impl Value for bool {
    fn collect<'a>(values: impl Iterator<Item = Option<&'a Self>> + Clone) -> ArrayRef {
        // Arrow's own `from_iter` needs to know the length.
        Arc::new(BooleanArray::from(Vec::from_iter(values.map(Option::<&bool>::copied))))
    }

    fn read(array: &ArrayRef) -> Result<Vec<Self>, Fault> {
        read_without_nulls(array, |array| match array.as_boolean_opt() {
            Some(flags) => Ok(flags.values().iter().collect()),
            None if array.data_type().is_numeric() => {
                let numbers = numbers::convert::<f64>(array)?.into_iter();
                all_valid(array, &NEEDED, numbers.map(from_number))
            }
            None => text::parse(array, &NEEDED, |text| match text.trim() {
                text if text.eq_ignore_ascii_case("true") => Some(true),
                text if text.eq_ignore_ascii_case("false") => Some(false),
                text => from_number(text.parse().ok()?),
            }),
        })
    }
}

fn from_number(number: f64) -> Option<bool> {
    (number == 0.0 || number == 1.0).then_some(number == 1.0)
}
