//! Arrays. Parquet has no list of a fixed size, so other tools give them back as any kind of list.

use std::array;
use std::ops::Range;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::{
    Array, ArrayRef, FixedSizeListArray, GenericListArray, OffsetSizeTrait, StructArray,
};
use arrow_buffer::NullBuffer;
use arrow_schema::{ArrowError, DataType, Field};

use super::{NeverNull, Reader, Value, column_named, without_nulls};
use crate::fault::{Fault, bad_column, wrong_type};
use crate::shared::Source;

impl<F: Value, const N: usize> NeverNull for [F; N] {}

impl<F: Value, const N: usize> Value for [F; N] {
    fn collect<'a>(values: impl Iterator<Item = Option<&'a Self>> + Clone) -> ArrayRef {
        let nulls = NullBuffer::from_iter(values.clone().map(|value| value.is_some()));
        let elements = values.flat_map(|value| (0..N).map(move |place| Some(&value?[place])));
        fixed_size_list::<N>(F::collect(elements), Some(nulls).filter(|it| it.null_count() > 0))
    }

    fn from_slice<'a>(values: &'a [Self], source: Source<'a>) -> ArrayRef {
        fixed_size_list::<N>(F::from_slice(values.as_flattened(), source), None)
    }

    fn reader<'a>(array: &'a dyn Array, path: &str) -> Result<Reader<'a, Self>, ArrowError> {
        let array_at = match array.data_type() {
            DataType::FixedSizeList(_, len) if usize::try_from(*len) == Ok(N) => {
                let elements = array.as_fixed_size_list().values();
                from_ranges(elements, path, |index| index * N..(index + 1) * N)?
            }
            DataType::List(_) => from_lists(array.as_list::<i32>(), path)?,
            DataType::LargeList(_) => from_lists(array.as_list::<i64>(), path)?,
            DataType::Struct(_) => from_struct(array.as_struct(), path)?,
            _ => return Err(wrong_type(path, array, format_args!("a list of {N} values"))),
        };
        Ok(without_nulls(array, path, array_at))
    }
}

fn fixed_size_list<const N: usize>(elements: ArrayRef, nulls: Option<NullBuffer>) -> ArrayRef {
    const { assert!(N > 0 && N <= i32::MAX as usize, "an array of this length has no Arrow type") };
    // Elements are nullable, as other tools make them, and as those under a null list have to be.
    let field = Field::new_list_field(elements.data_type().clone(), true);
    Arc::new(FixedSizeListArray::new(Arc::new(field), N as i32, elements, nulls))
}

fn from_lists<'a, F: Value, const N: usize, O: OffsetSizeTrait>(
    lists: &'a GenericListArray<O>,
    path: &str,
) -> Result<Reader<'a, [F; N]>, ArrowError> {
    let offset = |index: usize| lists.value_offsets()[index].as_usize();
    from_ranges(lists.values(), path, move |index| offset(index)..offset(index + 1))
}

fn from_ranges<'a, F: Value, const N: usize>(
    elements: &'a ArrayRef,
    path: &str,
    range_at: impl Fn(usize) -> Range<usize> + 'a,
) -> Result<Reader<'a, [F; N]>, ArrowError> {
    let (element_at, path) = (F::reader(elements, &format!("{path}[]"))?, path.to_owned());
    Ok(Box::new(move |index| match range_at(index) {
        range if range.len() == N => try_from_fn(|place| element_at(range.start + place)),
        range => Err(Fault::new(&path, format_args!("{} values, not {N},", range.len()))),
    }))
}

/// The form in which a flattened array is written.
fn from_struct<'a, F: Value, const N: usize>(
    parts: &'a StructArray,
    path: &str,
) -> Result<Reader<'a, [F; N]>, ArrowError> {
    if parts.num_columns() > N {
        return Err(bad_column(path, format_args!("has {} values, not {N}", parts.num_columns())));
    }
    let readers: [Reader<'a, F>; N] = try_from_fn(|place| {
        let (name, path) = (place.to_string(), format!("{path}.{place}"));
        F::reader(column_named(parts.fields(), parts.columns(), &name, &path)?, &path)
    })?;
    Ok(Box::new(move |index| try_from_fn(|place| readers[place](index))))
}

/// `array::try_from_fn`, which is not stable.
fn try_from_fn<T, E, const N: usize>(
    mut element: impl FnMut(usize) -> Result<T, E>,
) -> Result<[T; N], E> {
    let mut elements = array::from_fn(|_| None);
    for (place, slot) in elements.iter_mut().enumerate() {
        *slot = Some(element(place)?);
    }
    Ok(elements.map(|slot| slot.expect("each was filled")))
}
