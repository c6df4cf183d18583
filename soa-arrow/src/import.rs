//! Converts each field's column to its values, and then builds rows from those.

use std::iter::{self, Zip};
use std::vec;

use arrow::array::{ArrayRef, AsArray};
use soa_core::__private::listing::{
    Defaulted, Elements, Field, FieldList, Leaf, ListOf, ListedRow, Listing, ListingOf, Nested,
    One, Retired,
};

use crate::fault::Fault;
use crate::finder::Finder;
use crate::values::{Form, Value, read_without_nulls};

/// For each field, the other names under which it is read.
type Aliases = &'static [Names];
type Names = &'static [&'static str];

pub trait ImportRow: ListedRow + 'static {
    /// Adds a row to `out` for each of the columns' rows.
    fn __import(columns: &mut Finder<'_>, out: &mut impl Extend<Self>) -> Result<(), Fault>;
}

impl<T: ListedRow + 'static> ImportRow for T
where
    ListOf<T>: ImportList,
{
    fn __import(columns: &mut Finder<'_>, out: &mut impl Extend<T>) -> Result<(), Fault> {
        let values = ListOf::<T>::read(columns, ListingOf::<T>::NAMES, ListingOf::<T>::ALIASES)?;
        if let Some(skipped) = ListingOf::<T>::ONLY_IGNORES {
            columns.ignore(skipped);
            if let Some(name) = columns.first_unknown() {
                let why = "is unknown, and the row has `deny_unknown_fields`";
                return Err(Fault::bad_column(why).in_column(name));
            }
        }
        out.extend(values.map(ListingOf::<T>::build));
        Ok(())
    }
}

/// Each name under which a field of `T` is read.
pub(crate) fn names_of<'a, T: ListedRow>() -> impl Iterator<Item = &'a str> {
    let aliases = ListingOf::<T>::ALIASES.iter().copied().flatten();
    ListingOf::<T>::NAMES.iter().chain(aliases).copied()
}

pub(crate) fn read_structs<R: ImportRow>(array: &ArrayRef) -> Result<Vec<R>, Fault> {
    read_without_nulls(array, |array| {
        let parts = array.as_struct_opt().ok_or_else(|| Fault::wrong_type(array, "a Struct"))?;
        let mut rows = Vec::new();
        R::__import(&mut Finder::new(parts, names_of::<R>()), &mut rows)?;
        Ok(rows)
    })
}

pub trait ImportList: FieldList + 'static {
    type Rows: Iterator<Item = Self::Values>;

    fn read(columns: &mut Finder<'_>, names: Names, aliases: Aliases) -> Result<Self::Rows, Fault>;
}

impl<A: ImportList, B: ImportList> ImportList for (A, B) {
    type Rows = Zip<A::Rows, B::Rows>;

    fn read(columns: &mut Finder<'_>, names: Names, aliases: Aliases) -> Result<Self::Rows, Fault> {
        let left = A::read(columns, names, aliases)?;
        Ok(left.zip(B::read(columns, &names[A::LEN..], &aliases[A::LEN..])?))
    }
}

impl<K: ImportField> ImportList for One<K> {
    type Rows = vec::IntoIter<K::Value>;

    fn read(columns: &mut Finder<'_>, names: Names, aliases: Aliases) -> Result<Self::Rows, Fault> {
        let values = columns.read_if_there(names[0], aliases[0], K::FORM, K::read)?;
        values.map(Vec::into_iter).ok_or_else(|| Fault::missing(names[0]))
    }
}

impl<K: ImportField> ImportList for One<Defaulted<K>> {
    type Rows = vec::IntoIter<Option<K::Value>>;

    fn read(columns: &mut Finder<'_>, names: Names, aliases: Aliases) -> Result<Self::Rows, Fault> {
        let values = columns.read_if_there(names[0], aliases[0], K::FORM, K::read)?;
        let values = match values {
            Some(values) => Vec::from_iter(values.into_iter().map(Some)),
            None => Vec::from_iter(iter::repeat_with(|| None).take(columns.rows())),
        };
        Ok(values.into_iter())
    }
}

impl<K: Field + 'static> ImportList for One<Retired<K>> {
    type Rows = vec::IntoIter<()>;

    fn read(columns: &mut Finder<'_>, names: Names, aliases: Aliases) -> Result<Self::Rows, Fault> {
        columns.ignore(&names[..1]);
        columns.ignore(aliases[0]);
        Ok(vec![(); columns.rows()].into_iter())
    }
}

pub trait ImportField: Field + 'static {
    const FORM: Form = Form::PARTS;

    fn read(array: &ArrayRef) -> Result<Vec<Self::Value>, Fault>;
}

impl<F: Value> ImportField for Leaf<F> {
    const FORM: Form = F::FORM;

    fn read(array: &ArrayRef) -> Result<Vec<F>, Fault> {
        F::read(array)
    }
}

impl<F: Value, const N: usize> ImportField for Elements<F, N> {
    fn read(array: &ArrayRef) -> Result<Vec<[F; N]>, Fault> {
        <[F; N]>::read(array)
    }
}

impl<R: ImportRow> ImportField for Nested<R> {
    fn read(array: &ArrayRef) -> Result<Vec<R>, Fault> {
        read_structs(array)
    }
}
