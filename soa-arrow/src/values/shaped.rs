//! The user's own types. Rust allows one impl of `Value` for all of them, which passes each on by its
//! shape: a struct, an enum or a key.

use arrow::array::ArrayRef;
use soa_core::__private::listing::Shaped;

use super::{Form, NeverNull, Value};
use crate::fault::Fault;

/// This crate's argument to `Shaped`.
pub struct Arrow;

/// As `Value`, for a `T` of this shape.
pub trait Shape<T> {
    const FORM: Form;

    fn collect<'a>(values: impl Iterator<Item = Option<&'a T>> + Clone) -> ArrayRef
    where
        T: 'a;

    fn read(array: &ArrayRef) -> Result<Vec<T>, Fault>;
}

#[diagnostic::do_not_recommend]
impl<T: Shaped<Arrow, Shape: Shape<T>> + 'static> NeverNull for T {}

#[diagnostic::do_not_recommend]
impl<T: Shaped<Arrow, Shape: Shape<T>> + 'static> Value for T {
    const FORM: Form = T::Shape::FORM;

    fn collect<'a>(values: impl Iterator<Item = Option<&'a Self>> + Clone) -> ArrayRef {
        T::Shape::collect(values)
    }

    fn read(array: &ArrayRef) -> Result<Vec<Self>, Fault> {
        T::Shape::read(array)
    }
}
