//! Integers and floats.

use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::{
    Float32Type, Float64Type, Int8Type, Int16Type, Int32Type, Int64Type, UInt8Type, UInt16Type,
    UInt32Type, UInt64Type,
};
use arrow_array::{Array, ArrayRef, ArrowPrimitiveType, PrimitiveArray};
use arrow_schema::ArrowError;

use super::{NeverNull, Reader, Value, without_nulls};
use crate::fault::{Fault, wrong_type};
use crate::shared::Source;

macro_rules! numbers {
    ($($number:ty as $stored:ty: $arrow:ty),* $(,)?) => {$(
        impl NeverNull for $number {}

        impl Value for $number {
            fn collect<'a>(values: impl Iterator<Item = Option<&'a Self>> + Clone) -> ArrayRef {
                let values = values.map(|value| value.map(|&number| number as $stored));
                Arc::new(PrimitiveArray::<$arrow>::from_iter(values))
            }

            fn from_slice<'a>(values: &'a [Self], source: Source<'a>) -> ArrayRef {
                // Only a `usize` or an `isize` of less than 64 bits has to be widened.
                match bytemuck::try_cast_slice(values) {
                    Ok(same) if size_of::<Self>() == size_of::<$stored>() => {
                        Arc::new(PrimitiveArray::<$arrow>::new(source.buffer(same), None))
                    }
                    _ => Self::collect(values.iter().map(Some)),
                }
            }

            fn reader<'a>(array: &'a dyn Array, path: &str) -> Result<Reader<'a, Self>, ArrowError> {
                reader::<$arrow, Self>(array, path)
            }
        }
    )*};
}

numbers! {
    f32 as f32: Float32Type, f64 as f64: Float64Type,
    i8 as i8: Int8Type, i16 as i16: Int16Type, i32 as i32: Int32Type, i64 as i64: Int64Type,
    u8 as u8: UInt8Type, u16 as u16: UInt16Type, u32 as u32: UInt32Type, u64 as u64: UInt64Type,
    isize as i64: Int64Type, usize as u64: UInt64Type,
}

fn reader<'a, A: ArrowPrimitiveType, N: TryFrom<A::Native> + 'a>(
    array: &'a dyn Array,
    path: &str,
) -> Result<Reader<'a, N>, ArrowError> {
    let numbers = array.as_primitive_opt::<A>();
    let numbers: &[A::Native] =
        numbers.ok_or_else(|| wrong_type(path, array, A::DATA_TYPE))?.values();
    let name = path.to_owned();
    let number_at = move |index: usize| {
        let too_large = |_| Fault::new(&name, "a number that is too large for this target");
        N::try_from(numbers[index]).map_err(too_large)
    };
    Ok(without_nulls(array, path, Box::new(number_at)))
}
