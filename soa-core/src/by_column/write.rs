//! Serialises the first `len` rows of a row's columns.

use serde::ser::{Serialize, SerializeStruct, SerializeTuple, Serializer};

use crate::row::Columns;
use crate::row::derived::listing::{
    Defaulted, Elements, Field, FieldList, Leaf, LeafColumn, ListOf, ListedRow, Listing, ListingOf,
    Nested, One, Retired,
};

pub trait WriteRow: ListedRow {
    fn __write<S: Serializer>(
        columns: Columns<'_, Self>,
        len: usize,
        serializer: S,
    ) -> Result<S::Ok, S::Error>;
}

impl<T: ListedRow> WriteRow for T
where
    ListOf<T>: WriteList,
{
    fn __write<S: Serializer>(
        columns: Columns<'_, Self>,
        len: usize,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        let names = ListingOf::<T>::NAMES;
        let mut out = serializer.serialize_struct(ListingOf::<T>::CONTAINER, names.len())?;
        ListOf::<T>::write(ListingOf::<T>::columns(columns), len, names, &mut out)?;
        out.end()
    }
}

pub trait WriteList: FieldList {
    fn write<S: SerializeStruct>(
        columns: Self::Columns<'_>,
        len: usize,
        names: &[&'static str],
        out: &mut S,
    ) -> Result<(), S::Error>;
}

impl<A: WriteList, B: WriteList> WriteList for (A, B) {
    fn write<S: SerializeStruct>(
        (left, right): Self::Columns<'_>,
        len: usize,
        names: &[&'static str],
        out: &mut S,
    ) -> Result<(), S::Error> {
        A::write(left, len, names, out)?;
        B::write(right, len, &names[A::LEN..], out)
    }
}

impl<K: WriteField> WriteList for One<K> {
    fn write<S: SerializeStruct>(
        columns: Self::Columns<'_>,
        len: usize,
        names: &[&'static str],
        out: &mut S,
    ) -> Result<(), S::Error> {
        out.serialize_field(names[0], &FieldColumns::<K>(columns, len))
    }
}

struct FieldColumns<'a, K: Field + 'a>(K::Columns<'a>, usize);

impl<K: WriteField> Serialize for FieldColumns<'_, K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        K::write(&self.0, self.1, serializer)
    }
}

pub trait WriteField: Field {
    fn write<S: Serializer>(
        columns: &Self::Columns<'_>,
        len: usize,
        serializer: S,
    ) -> Result<S::Ok, S::Error>;
}

impl<F: Serialize> WriteField for Leaf<F> {
    fn write<S: Serializer>(
        column: &Self::Columns<'_>,
        len: usize,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        match column {
            LeafColumn::Alone(values) => serializer.collect_seq(&values[..len]),
            LeafColumn::InRecord(values) => serializer.collect_seq(values.iter().take(len)),
        }
    }
}

impl<F: Serialize, const N: usize> WriteField for Elements<F, N> {
    fn write<S: Serializer>(
        columns: &Self::Columns<'_>,
        len: usize,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.collect_seq((0..len).map(|row| ArrayAt { columns, row }))
    }
}

struct ArrayAt<'a, F> {
    columns: &'a [&'a [F]],
    row: usize,
}

impl<F: Serialize> Serialize for ArrayAt<'_, F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut out = serializer.serialize_tuple(self.columns.len())?;
        self.columns.iter().try_for_each(|column| out.serialize_element(&column[self.row]))?;
        out.end()
    }
}

impl<R: WriteRow> WriteField for Nested<R> {
    fn write<S: Serializer>(
        columns: &Self::Columns<'_>,
        len: usize,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        R::__write(*columns, len, serializer)
    }
}

impl<K: WriteField> WriteField for Defaulted<K> {
    fn write<S: Serializer>(
        columns: &Self::Columns<'_>,
        len: usize,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        K::write(columns, len, serializer)
    }
}

impl<K: WriteField> WriteField for Retired<K> {
    fn write<S: Serializer>(
        columns: &Self::Columns<'_>,
        _: usize,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        K::write(columns, 0, serializer)
    }
}
