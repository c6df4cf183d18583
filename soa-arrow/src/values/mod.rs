//! The types that a field may have, and how each becomes an Arrow array and comes back.

mod arrays;
mod booleans;
mod enums;
pub(crate) mod keys;
mod lists;
mod numbers;
mod numerals;
pub(crate) mod options;
pub(crate) mod shaped;
mod structs;
mod text;
mod times;

use std::fmt::Display;
use std::sync::Arc;

use arrow::array::{Array, ArrayRef, AsArray};
use arrow::compute::take;
use arrow::datatypes::DataType;

use crate::fault::Fault;
use crate::shared::Source;

#[diagnostic::on_unimplemented(
    message = "a field of type `{Self}` has no Arrow type",
    note = "a field may be a number, a `bool`, a `String`, a time, or an `Option`, a `Vec` or an array of those",
    note = "an enum needs `#[derive(SoaEnum)]`, a slotmap key needs `soa_arrow::key_type!`, and a struct needs `Clone` and `#[soa(derive(Fields))]`",
    note = "give any other type a mirror with `#[soa(flatten = ..)]`, or leave it out with `#[soa(skip)]`"
)]
pub trait Value: Sized + 'static {
    const FORM: Form = Form::SINGLE;

    /// Copies the values. Each `None` becomes a null.
    fn collect<'a>(values: impl Iterator<Item = Option<&'a Self>> + Clone) -> ArrayRef;

    /// Shares the values, if this type and `source` allow that.
    fn from_slice<'a>(values: &'a [Self], _source: Source<'a>) -> ArrayRef {
        Self::collect(values.iter().map(Some))
    }

    /// Converts each row of `array`. The caller has dropped those that lie under a null of its own,
    /// which may be anything.
    fn read(array: &ArrayRef) -> Result<Vec<Self>, Fault>;
}

/// What an `Option` may hold. Arrow has one kind of null, so it could not keep `Some(None)`.
#[diagnostic::on_unimplemented(
    message = "a field of type `Option<{Self}>` has no Arrow type",
    note = "an `Option` may hold any type that a field may have, but no other `Option`",
    note = "an enum needs `#[derive(SoaEnum)]`, a slotmap key needs `soa_arrow::key_type!`, and a struct needs `Clone` and `#[soa(derive(Fields))]`"
)]
pub trait NeverNull: Value {}

/// What the columns of a type may look like.
#[derive(Clone, Copy)]
pub struct Form {
    pub(crate) nullable: bool,
    /// Whether columns such as `pos.x` may stand for its own.
    pub(crate) has_parts: bool,
    /// Whether a NaN is one of its values. Otherwise that is how some tools write a null.
    has_nan: bool,
    /// Likewise for blank text.
    has_blank: bool,
}

impl Form {
    pub(crate) const SINGLE: Self =
        Self { nullable: false, has_parts: false, has_nan: false, has_blank: false };
    pub(crate) const PARTS: Self = Self { has_parts: true, ..Self::SINGLE };
}

/// The values of a dictionary, row by row. Any other array stays as it is.
pub(crate) fn unpacked(array: &ArrayRef) -> Result<ArrayRef, Fault> {
    match array.as_any_dictionary_opt() {
        Some(dictionary) => Ok(take(dictionary.values(), dictionary.keys(), None)?),
        None => Ok(Arc::clone(array)),
    }
}

/// Gives `read` an array that is no dictionary and has no null.
pub(crate) fn read_without_nulls<T>(
    array: &ArrayRef,
    read: impl FnOnce(&dyn Array) -> Result<Vec<T>, Fault>,
) -> Result<Vec<T>, Fault> {
    let array = unpacked(array)?;
    let nulls = array.logical_nulls().filter(|nulls| nulls.null_count() > 0);
    match nulls.and_then(|nulls| nulls.iter().position(|is_valid| !is_valid)) {
        Some(row) => Err(Fault::in_row(row, "a null")),
        // With no rows, a tool had nothing to infer a type from.
        None if array.data_type() == &DataType::Null => Ok(Vec::new()),
        None => read(&array),
    }
}

/// Collects one value for each row, unless some row has none that its field can hold.
fn all_valid<T>(
    array: &dyn Array,
    needed: &dyn Display,
    values: impl Iterator<Item = Option<T>>,
) -> Result<Vec<T>, Fault> {
    let mut valid = Vec::with_capacity(array.len());
    valid.extend(values.map_while(|value| value));
    match valid.len() {
        row if row < array.len() => Err(Fault::bad_value(array, row, needed)),
        _ => Ok(valid),
    }
}
