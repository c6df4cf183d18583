//! `Vec`, and the lists from which arrays are read too.

use std::sync::Arc;

use arrow::array::{Array, ArrayRef, AsArray, GenericListArray, OffsetSizeTrait, UInt8Array};
use arrow::buffer::{Buffer, NullBuffer, OffsetBuffer};
use arrow::compute::cast;
use arrow::datatypes::{DataType, Field, FieldRef};

use super::{NeverNull, Value, read_without_nulls};
use crate::fault::Fault;

impl<F: Value> NeverNull for Vec<F> {}

impl<F: Value> Value for Vec<F> {
    fn collect<'a>(values: impl Iterator<Item = Option<&'a Self>> + Clone) -> ArrayRef {
        let elements = F::collect(values.clone().flatten().flatten().map(Some));
        let lengths = values.clone().map(|value| value.map_or(0, Vec::len));
        match i32::try_from(elements.len()) {
            Ok(_) => list::<i32>(elements, lengths, nulls_of(values)),
            Err(_) => list::<i64>(elements, lengths, nulls_of(values)),
        }
    }

    fn read(array: &ArrayRef) -> Result<Vec<Self>, Fault> {
        read_without_nulls(array, |array| {
            let lists = Lists::of(array).ok_or_else(|| Fault::wrong_type(array, "a list"))?;
            let mut elements = lists.read::<F>()?.into_iter();
            Ok(lists.lengths().map(|len| elements.by_ref().take(len).collect()).collect())
        })
    }
}

fn list<O: OffsetSizeTrait>(
    elements: ArrayRef,
    lengths: impl Iterator<Item = usize>,
    nulls: Option<NullBuffer>,
) -> ArrayRef {
    let offsets = OffsetBuffer::<O>::from_lengths(lengths);
    Arc::new(GenericListArray::new(field_of(&elements), offsets, elements, nulls))
}

/// Elements are nullable, as other tools make them, and as those under a null array have to be.
pub(super) fn field_of(elements: &ArrayRef) -> FieldRef {
    Arc::new(Field::new_list_field(elements.data_type().clone(), true))
}

pub(super) fn nulls_of<T>(values: impl Iterator<Item = Option<T>>) -> Option<NullBuffer> {
    Some(NullBuffer::from_iter(values.map(|value| value.is_some())))
        .filter(|it| it.null_count() > 0)
}

/// Any kind of list with no nulls.
pub(super) struct Lists {
    /// Those of these rows, and no others.
    elements: ArrayRef,
    /// Where each row starts, and where the last ends.
    offsets: Vec<usize>,
}

impl Lists {
    pub(super) fn of(array: &dyn Array) -> Option<Self> {
        let bytes = |bytes: &Buffer| UInt8Array::new(bytes.clone().into(), None);
        Some(match array.data_type() {
            DataType::List(_) => {
                let lists = array.as_list::<i32>();
                Self::between(lists.values(), lists.offsets())
            }
            DataType::LargeList(_) => {
                let lists = array.as_list::<i64>();
                Self::between(lists.values(), lists.offsets())
            }
            DataType::Binary => {
                let lists = array.as_binary::<i32>();
                Self::between(&bytes(lists.values()), lists.offsets())
            }
            DataType::LargeBinary => {
                let lists = array.as_binary::<i64>();
                Self::between(&bytes(lists.values()), lists.offsets())
            }
            DataType::BinaryView | DataType::FixedSizeBinary(_) => {
                Self::of(&cast(array, &DataType::LargeBinary).ok()?)?
            }
            DataType::ListView(field) | DataType::LargeListView(field) => {
                Self::of(&cast(array, &DataType::LargeList(Arc::clone(field))).ok()?)?
            }
            &DataType::FixedSizeList(_, len) => Self {
                elements: array.as_fixed_size_list().values().slice(0, array.len() * len as usize),
                offsets: (0..=array.len()).map(|row| row * len as usize).collect(),
            },
            _ => return None,
        })
    }

    fn between<O: OffsetSizeTrait>(elements: &dyn Array, offsets: &[O]) -> Self {
        let first = offsets[0].as_usize();
        let offsets = Vec::from_iter(offsets.iter().map(|offset| offset.as_usize() - first));
        Self { elements: elements.slice(first, offsets[offsets.len() - 1]), offsets }
    }

    pub(super) fn lengths(&self) -> impl Iterator<Item = usize> {
        self.offsets.windows(2).map(|ends| ends[1] - ends[0])
    }

    pub(super) fn read<F: Value>(&self) -> Result<Vec<F>, Fault> {
        // Each tool has its own guess at the type of the elements of lists that are all empty.
        if self.elements.is_empty() {
            return Ok(Vec::new());
        }
        let outer_row = |element| self.offsets.partition_point(|&start| start <= element) - 1;
        F::read(&self.elements).map_err(|fault| fault.map_row(outer_row).in_list())
    }
}
