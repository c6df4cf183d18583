//! Arrays. Parquet has no list of a fixed size, so other tools give them back as any kind of list.

use std::array;
use std::iter;
use std::sync::Arc;

use arrow::array::{Array, ArrayRef, AsArray, FixedSizeListArray, StructArray};
use arrow::buffer::NullBuffer;
use arrow::datatypes::DataType;

use super::lists::{Lists, field_of, nulls_of};
use super::{Form, NeverNull, Value, read_without_nulls};
use crate::fault::Fault;
use crate::finder::Finder;
use crate::shared::Source;

const COUNTED: &str = "each row has `N` elements";

impl<F: Value, const N: usize> NeverNull for [F; N] {}

impl<F: Value, const N: usize> Value for [F; N] {
    const FORM: Form = Form::PARTS;

    fn collect<'a>(values: impl Iterator<Item = Option<&'a Self>> + Clone) -> ArrayRef {
        let nulls = nulls_of(values.clone());
        let elements = values.flat_map(|value| (0..N).map(move |place| Some(&value?[place])));
        fixed_size_list::<N>(F::collect(elements), nulls)
    }

    fn from_slice<'a>(values: &'a [Self], source: Source<'a>) -> ArrayRef {
        fixed_size_list::<N>(F::from_slice(values.as_flattened(), source), None)
    }

    fn read(array: &ArrayRef) -> Result<Vec<Self>, Fault> {
        let wrong_type =
            |array: &dyn Array| Fault::wrong_type(array, format_args!("a list of {N} values"));
        read_without_nulls(array, |array| match array.data_type() {
            DataType::Struct(_) => from_struct(array.as_struct()),
            DataType::FixedSizeList(_, len) if usize::try_from(*len) != Ok(N) => {
                Err(wrong_type(array))
            }
            _ => from_lists(&Lists::of(array).ok_or_else(|| wrong_type(array))?, array.len()),
        })
    }
}

fn fixed_size_list<const N: usize>(elements: ArrayRef, nulls: Option<NullBuffer>) -> ArrayRef {
    const { assert!(N > 0 && N <= i32::MAX as usize, "an array of this length has no Arrow type") };
    Arc::new(FixedSizeListArray::new(field_of(&elements), N as i32, elements, nulls))
}

fn from_lists<F: Value, const N: usize>(lists: &Lists, rows: usize) -> Result<Vec<[F; N]>, Fault> {
    if let Some((row, len)) = lists.lengths().enumerate().find(|&(_, len)| len != N) {
        return Err(Fault::in_row(row, format_args!("{len} values, not {N},")));
    }
    let mut elements = lists.read::<F>()?.into_iter();
    Ok(iter::repeat_with(|| array::from_fn(|_| elements.next().expect(COUNTED)))
        .take(rows)
        .collect())
}

/// The form in which a flattened array is written.
fn from_struct<F: Value, const N: usize>(parts: &StructArray) -> Result<Vec<[F; N]>, Fault> {
    if parts.num_columns() > N {
        return Err(Fault::bad_column(format_args!("has {} values, not {N}", parts.num_columns())));
    }
    let mut finder = Finder::new(parts, []);
    let columns =
        (0..N).map(|place| Ok(finder.read(&place.to_string(), F::FORM, F::read)?.into_iter()));
    let mut columns = columns.collect::<Result<Vec<_>, Fault>>()?;
    let row = || array::from_fn(|place| columns[place].next().expect(COUNTED));
    Ok(iter::repeat_with(row).take(parts.len()).collect())
}
