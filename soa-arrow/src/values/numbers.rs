//! Integers and floats. Arrow's casts drop fractions and overflow to infinity, so the checks are here.

use std::iter;
use std::sync::Arc;

use arrow::array::{Array, ArrayRef, AsArray, PrimitiveArray};
use arrow::compute::cast;
use arrow::datatypes::{
    ArrowPrimitiveType, DataType, Decimal128Type, Float16Type, Float32Type, Float64Type, Int8Type,
    Int16Type, Int32Type, Int64Type, UInt8Type, UInt16Type, UInt32Type, UInt64Type,
};

use super::{Form, NeverNull, Value, numerals, read_without_nulls, text, unpacked};
use crate::fault::Fault;
use crate::shared::Source;

/// Each conversion gives `None` for a value that does not fit.
pub(super) trait Number: Copy + Default {
    fn needed() -> String;
    fn from_integer(number: i128) -> Option<Self>;
    fn from_double(number: f64) -> Option<Self>;
    fn from_text(text: &str) -> Option<Self>;

    fn from_single(number: f32) -> Option<Self> {
        Self::from_double(number.into())
    }
}

macro_rules! values {
    ($form:expr, $read:ident: $($number:ty as $stored:ty: $arrow:ty),*) => {$(
        impl NeverNull for $number {}

        impl Value for $number {
            const FORM: Form = $form;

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

            fn read(array: &ArrayRef) -> Result<Vec<Self>, Fault> {
                $read(array)
            }
        }
    )*};
}

macro_rules! integers {
    ($($number:ty as $stored:ty: $arrow:ty),* $(,)?) => {
        values!(Form::SINGLE, read_integers: $($number as $stored: $arrow),*);

        $(impl Number for $number {
            fn needed() -> String {
                format!("a whole number from {} to {}", Self::MIN, Self::MAX)
            }

            #[inline]
            fn from_integer(number: i128) -> Option<Self> {
                number.try_into().ok()
            }

            #[inline]
            fn from_double(number: f64) -> Option<Self> {
                // The cast saturates, and a 64-bit `MAX` comes back as the number just above it.
                let whole = number as Self;
                (whole as f64 == number && number < Self::MAX as f64 + 1.0).then_some(whole)
            }

            fn from_text(text: &str) -> Option<Self> {
                Self::from_integer(numerals::whole(text)?)
            }
        })*
    };
}

integers! {
    i8 as i8: Int8Type, i16 as i16: Int16Type, i32 as i32: Int32Type, i64 as i64: Int64Type,
    u8 as u8: UInt8Type, u16 as u16: UInt16Type, u32 as u32: UInt32Type, u64 as u64: UInt64Type,
    isize as i64: Int64Type, usize as u64: UInt64Type,
}

values! {
    Form { has_nan: true, ..Form::SINGLE }, read_floats: f32 as f32: Float32Type, f64 as f64: Float64Type
}

impl Number for f32 {
    fn needed() -> String {
        "a number within the range of `f32`".into()
    }

    #[inline]
    fn from_integer(number: i128) -> Option<Self> {
        Some(number as Self)
    }

    #[inline]
    fn from_double(number: f64) -> Option<Self> {
        let nearest = number as Self;
        (nearest.is_infinite() == number.is_infinite()).then_some(nearest)
    }

    fn from_text(text: &str) -> Option<Self> {
        numerals::float(text)
    }

    /// A trip through `f64` could change the bits of a NaN.
    #[inline]
    fn from_single(number: f32) -> Option<Self> {
        Some(number)
    }
}

impl Number for f64 {
    fn needed() -> String {
        "a number within the range of `f64`".into()
    }

    #[inline]
    fn from_integer(number: i128) -> Option<Self> {
        Some(number as Self)
    }

    #[inline]
    fn from_double(number: f64) -> Option<Self> {
        Some(number)
    }

    fn from_text(text: &str) -> Option<Self> {
        numerals::float(text)
    }
}

fn read_integers<N: Number>(array: &ArrayRef) -> Result<Vec<N>, Fault> {
    read_without_nulls(array, convert)
}

/// pandas writes a NaN as a null.
fn read_floats<N: Number + From<f32>>(array: &ArrayRef) -> Result<Vec<N>, Fault> {
    let array = unpacked(array)?;
    let nulls = array.logical_nulls().filter(|nulls| nulls.null_count() > 0);
    if array.data_type() == &DataType::Null
        || nulls.as_ref().is_some_and(|it| it.null_count() == it.len())
    {
        return Ok(iter::repeat_n(f32::NAN.into(), array.len()).collect());
    }
    let mut numbers = convert(&array)?;
    if let Some(nulls) = nulls {
        (!nulls.inner()).set_indices().for_each(|row| numbers[row] = f32::NAN.into());
    }
    Ok(numbers)
}

/// The number in each row. That of a null may be anything.
pub(super) fn convert<N: Number>(array: &dyn Array) -> Result<Vec<N>, Fault> {
    match array.data_type() {
        DataType::Int8 => from_integers::<Int8Type, N>(array),
        DataType::Int16 => from_integers::<Int16Type, N>(array),
        DataType::Int32 => from_integers::<Int32Type, N>(array),
        DataType::Int64 => from_integers::<Int64Type, N>(array),
        DataType::UInt8 => from_integers::<UInt8Type, N>(array),
        DataType::UInt16 => from_integers::<UInt16Type, N>(array),
        DataType::UInt32 => from_integers::<UInt32Type, N>(array),
        DataType::UInt64 => from_integers::<UInt64Type, N>(array),
        DataType::Decimal128(_, 0) => from_integers::<Decimal128Type, N>(array),
        DataType::Float16 => each::<Float16Type, N>(array, |it| N::from_single(it.to_f32())),
        DataType::Float32 => each::<Float32Type, N>(array, N::from_single),
        DataType::Float64 => each::<Float64Type, N>(array, N::from_double),
        // The digits of a decimal are exact, where dividing by its scale would round twice.
        other if other.is_numeric() => convert(&cast(array, &DataType::Utf8)?),
        _ => text::parse(array, &N::needed(), |text| N::from_text(text.trim())),
    }
}

fn from_integers<A: ArrowPrimitiveType<Native: Into<i128>>, N: Number>(
    array: &dyn Array,
) -> Result<Vec<N>, Fault> {
    each::<A, N>(array, |number| N::from_integer(number.into()))
}

/// The first loop has no early exit, so that it vectorises.
fn each<A: ArrowPrimitiveType, N: Number>(
    array: &dyn Array,
    convert_one: impl Fn(A::Native) -> Option<N>,
) -> Result<Vec<N>, Fault> {
    let (stored, mut all_fit) = (array.as_primitive::<A>().values(), true);
    let numbers = Vec::from_iter(stored.iter().map(|&number| {
        let converted = convert_one(number);
        all_fit &= converted.is_some();
        converted.unwrap_or_default()
    }));
    let is_bad = |&row: &usize| convert_one(stored[row]).is_none() && array.is_valid(row);
    match if all_fit { None } else { (0..stored.len()).find(is_bad) } {
        Some(row) => Err(Fault::bad_value(array, row, N::needed())),
        None => Ok(numbers),
    }
}
