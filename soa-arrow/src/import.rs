//! Finds each field's column and checks its type, and then reads whole rows by index.
//!
//! A `prefix` is what comes before a column's name in an error, such as `pos.`.

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef};
use arrow_schema::{ArrowError, Fields};
use soa_core::__private::listing::{
    Defaulted, Elements, Field, FieldList, Leaf, ListOf, ListedRow, Listing, ListingOf, Nested,
    One, Retired,
};

use crate::fault::{bad_column, wrong_type};
use crate::values::{Reader, Value, column_named, without_nulls};

pub trait ImportRow: ListedRow + 'static {
    fn __reader<'a>(
        fields: &Fields,
        arrays: &'a [ArrayRef],
        prefix: &str,
    ) -> Result<Reader<'a, Self>, ArrowError>;
}

impl<T: ListedRow + 'static> ImportRow for T
where
    ListOf<T>: ImportList,
{
    fn __reader<'a>(
        fields: &Fields,
        arrays: &'a [ArrayRef],
        prefix: &str,
    ) -> Result<Reader<'a, Self>, ArrowError> {
        let is_there = |name: &&str| fields.find(name).is_some();
        let names = ListingOf::<T>::NAMES.iter().zip(ListingOf::<T>::ALIASES);
        let names = Vec::from_iter(names.map(|(name, aliases)| {
            *std::iter::once(name).chain(*aliases).find(|name| is_there(name)).unwrap_or(name)
        }));
        if let Some(skipped) = ListingOf::<T>::ONLY_IGNORES {
            let mut found = fields.iter().map(|field| field.name().as_str());
            if let Some(name) = found.find(|it| !names.contains(it) && !skipped.contains(it)) {
                let why = "is unknown, and the row has `deny_unknown_fields`";
                return Err(bad_column(&format!("{prefix}{name}"), why));
            }
        }
        let values_at = ListOf::<T>::reader(fields, arrays, prefix, &names)?;
        Ok(Box::new(move |index| values_at(index).map(ListingOf::<T>::build)))
    }
}

pub trait ImportList: FieldList + 'static {
    fn reader<'a>(
        fields: &Fields,
        arrays: &'a [ArrayRef],
        prefix: &str,
        names: &[&str],
    ) -> Result<Reader<'a, Self::Values>, ArrowError>;
}

impl<A: ImportList, B: ImportList> ImportList for (A, B) {
    fn reader<'a>(
        fields: &Fields,
        arrays: &'a [ArrayRef],
        prefix: &str,
        names: &[&str],
    ) -> Result<Reader<'a, Self::Values>, ArrowError> {
        let left = A::reader(fields, arrays, prefix, names)?;
        let right = B::reader(fields, arrays, prefix, &names[A::LEN..])?;
        Ok(Box::new(move |index| Ok((left(index)?, right(index)?))))
    }
}

impl<K: ImportField> ImportList for One<K> {
    fn reader<'a>(
        fields: &Fields,
        arrays: &'a [ArrayRef],
        prefix: &str,
        names: &[&str],
    ) -> Result<Reader<'a, Self::Values>, ArrowError> {
        let path = format!("{prefix}{}", names[0]);
        K::reader(column_named(fields, arrays, names[0], &path)?, &path)
    }
}

impl<K: ImportField> ImportList for One<Defaulted<K>> {
    fn reader<'a>(
        fields: &Fields,
        arrays: &'a [ArrayRef],
        prefix: &str,
        names: &[&str],
    ) -> Result<Reader<'a, Self::Values>, ArrowError> {
        if fields.find(names[0]).is_none() {
            return Ok(Box::new(|_| Ok(None)));
        }
        let value_at = One::<K>::reader(fields, arrays, prefix, names)?;
        Ok(Box::new(move |index| value_at(index).map(Some)))
    }
}

impl<K: Field + 'static> ImportList for One<Retired<K>> {
    fn reader<'a>(
        _: &Fields,
        _: &'a [ArrayRef],
        _: &str,
        _: &[&str],
    ) -> Result<Reader<'a, ()>, ArrowError> {
        Ok(Box::new(|_| Ok(())))
    }
}

pub trait ImportField: Field + 'static {
    fn reader<'a>(array: &'a dyn Array, path: &str) -> Result<Reader<'a, Self::Value>, ArrowError>;
}

impl<F: Value> ImportField for Leaf<F> {
    fn reader<'a>(array: &'a dyn Array, path: &str) -> Result<Reader<'a, F>, ArrowError> {
        F::reader(array, path)
    }
}

impl<F: Value, const N: usize> ImportField for Elements<F, N> {
    fn reader<'a>(array: &'a dyn Array, path: &str) -> Result<Reader<'a, [F; N]>, ArrowError> {
        <[F; N]>::reader(array, path)
    }
}

impl<R: ImportRow> ImportField for Nested<R> {
    fn reader<'a>(array: &'a dyn Array, path: &str) -> Result<Reader<'a, R>, ArrowError> {
        let parts = array.as_struct_opt().ok_or_else(|| wrong_type(path, array, "a Struct"))?;
        let row_at = R::__reader(parts.fields(), parts.columns(), &format!("{path}."))?;
        Ok(without_nulls(array, path, row_at))
    }
}
