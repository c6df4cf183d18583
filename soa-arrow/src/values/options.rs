//! `Option`.

use std::iter;

use arrow::array::{Array, ArrayRef, AsArray, BooleanArray};
use arrow::buffer::{BooleanBuffer, NullBuffer};
use arrow::compute::filter;
use arrow::datatypes::{DataType, Float16Type, Float32Type, Float64Type};

use super::{Form, NeverNull, Value, text, unpacked};
use crate::fault::Fault;

impl<F: NeverNull> Value for Option<F> {
    const FORM: Form = Form { nullable: true, ..F::FORM };

    fn collect<'a>(values: impl Iterator<Item = Option<&'a Self>> + Clone) -> ArrayRef {
        F::collect(values.map(|value| value.and_then(Option::as_ref)))
    }

    fn read(array: &ArrayRef) -> Result<Vec<Self>, Fault> {
        let array = unpacked(array)?;
        let present = present(&array, F::FORM);
        // Each tool has its own guess at the type of a column with no values.
        if present.count_set_bits() == 0 {
            return Ok(iter::repeat_with(|| None).take(array.len()).collect());
        }
        let values = F::read(&filter(&array, &BooleanArray::new(present.clone(), None))?);
        let outer_row = |row| present.set_indices().nth(row).unwrap_or(row);
        let mut values = values.map_err(|fault| fault.map_row(outer_row))?.into_iter();
        if !F::FORM.has_nan {
            check_not_rounded(&array, &present)?;
        }
        Ok(present.iter().map(|is_present| if is_present { values.next() } else { None }).collect())
    }
}

/// pandas turns integers into floats in order to have nulls among them. From 2⁵³ on that rounds.
fn check_not_rounded(array: &dyn Array, present: &BooleanBuffer) -> Result<(), Fault> {
    let Some(floats) = array.as_primitive_opt::<Float64Type>() else { return Ok(()) };
    let limit = (1_u64 << f64::MANTISSA_DIGITS) as f64;
    let needed = "an integer column, as a float this large may have been rounded";
    match present.set_indices().find(|&row| floats.value(row).abs() >= limit) {
        Some(row) => Err(Fault::bad_value(array, row, needed)),
        None => Ok(()),
    }
}

/// Which rows have a value, for a type of this form.
pub(crate) fn present(array: &dyn Array, form: Form) -> BooleanBuffer {
    let len = array.len();
    let meant = match array.data_type() {
        DataType::Float16 if !form.has_nan => {
            array.as_primitive::<Float16Type>().values().iter().map(|it| !it.is_nan()).collect()
        }
        DataType::Float32 if !form.has_nan => {
            array.as_primitive::<Float32Type>().values().iter().map(|it| !it.is_nan()).collect()
        }
        DataType::Float64 if !form.has_nan => {
            array.as_primitive::<Float64Type>().values().iter().map(|it| !it.is_nan()).collect()
        }
        _ if form.has_blank => BooleanBuffer::new_set(len),
        _ => text::texts(array).map_or_else(
            || BooleanBuffer::new_set(len),
            |texts| texts.iter().map(|it| !it.trim().is_empty()).collect(),
        ),
    };
    match array.logical_nulls().map(NullBuffer::into_inner) {
        Some(valid) => &valid & &meant,
        None => meant,
    }
}
