//! The types that a field may have, and how each becomes an Arrow array and comes back.

mod arrays;
mod numbers;
mod others;

use arrow_array::{Array, ArrayRef};
use arrow_schema::{ArrowError, Fields};

use crate::fault::{Fault, bad_column};
use crate::shared::Source;

/// Gives the value at an index of an array.
pub(crate) type Reader<'a, T> = Box<dyn Fn(usize) -> Result<T, Fault> + 'a>;

#[diagnostic::on_unimplemented(
    message = "a field of type `{Self}` has no Arrow type",
    note = "a field may be a number, a `bool`, a `String`, or an `Option` or an array of those",
    note = "flatten a struct, and give any other type a mirror with `#[soa(flatten = ..)]`"
)]
pub trait Value: Sized + 'static {
    const NULLABLE: bool = false;

    /// Copies the values. Each `None` becomes a null.
    fn collect<'a>(values: impl Iterator<Item = Option<&'a Self>> + Clone) -> ArrayRef;

    /// Shares the values, if this type and `source` allow that.
    fn from_slice<'a>(values: &'a [Self], _source: Source<'a>) -> ArrayRef {
        Self::collect(values.iter().map(Some))
    }

    /// Checks the array's type. Its values are checked as they are read, because those that lie under
    /// a null or outside a slice may be anything.
    fn reader<'a>(array: &'a dyn Array, path: &str) -> Result<Reader<'a, Self>, ArrowError>;
}

/// What an `Option` may hold. Arrow has one kind of null, so it could not keep `Some(None)`.
#[diagnostic::on_unimplemented(
    message = "a field of type `Option<{Self}>` has no Arrow type",
    note = "an `Option` may hold a number, a `bool`, a `String` or an array, but no other `Option`"
)]
pub trait NeverNull: Value {}

/// Makes each null of `array` a fault.
pub(crate) fn without_nulls<'a, T: 'a>(
    array: &'a dyn Array,
    path: &str,
    value_at: Reader<'a, T>,
) -> Reader<'a, T> {
    let Some(nulls) = array.nulls().filter(|nulls| nulls.null_count() > 0) else { return value_at };
    let path = path.to_owned();
    Box::new(move |index| match nulls.is_null(index) {
        true => Err(Fault::new(&path, "a null")),
        false => value_at(index),
    })
}

pub(crate) fn column_named<'a>(
    fields: &Fields,
    arrays: &'a [ArrayRef],
    name: &str,
    path: &str,
) -> Result<&'a dyn Array, ArrowError> {
    let mut matches = fields.iter().zip(arrays).filter(|(field, _)| field.name() == name);
    match (matches.next(), matches.next()) {
        (Some((_, array)), None) => Ok(array.as_ref()),
        (Some(_), Some(_)) => Err(bad_column(path, "is repeated")),
        (None, _) => Err(bad_column(path, "is missing")),
    }
}
