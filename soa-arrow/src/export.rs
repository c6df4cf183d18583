//! Turns a row's list of fields into a `StructArray`.

use std::sync::Arc;

use arrow::array::{ArrayRef, StructArray};
use arrow::datatypes::FieldRef;
use soa_core::__private::listing::{
    Defaulted, Elements, Field, FieldList, Leaf, LeafColumn, ListOf, ListedRow, Listing, ListingOf,
    Nested, One, Retired,
};
use soa_core::Columns;

use crate::shared::Source;
use crate::values::Value;

pub trait ExportRow: ListedRow {
    fn __export<'a>(columns: Columns<'a, Self>, source: Source<'a>) -> StructArray;
}

impl<T: ListedRow> ExportRow for T
where
    ListOf<T>: ExportList,
{
    fn __export<'a>(columns: Columns<'a, Self>, source: Source<'a>) -> StructArray {
        let (columns, mut out) = (ListingOf::<T>::columns(columns), Vec::new());
        ListOf::<T>::export(columns, source, ListingOf::<T>::NAMES, &mut out);
        out.into()
    }
}

pub trait ExportList: FieldList {
    fn export<'a>(
        columns: Self::Columns<'a>,
        source: Source<'a>,
        names: &[&str],
        out: &mut Vec<(FieldRef, ArrayRef)>,
    );
}

impl<A: ExportList, B: ExportList> ExportList for (A, B) {
    fn export<'a>(
        (left, right): Self::Columns<'a>,
        source: Source<'a>,
        names: &[&str],
        out: &mut Vec<(FieldRef, ArrayRef)>,
    ) {
        A::export(left, source, names, out);
        B::export(right, source, &names[A::LEN..], out);
    }
}

impl<K: ExportField> ExportList for One<K> {
    fn export<'a>(
        columns: Self::Columns<'a>,
        source: Source<'a>,
        names: &[&str],
        out: &mut Vec<(FieldRef, ArrayRef)>,
    ) {
        out.push(named(names[0], K::NULLABLE, K::export(columns, source)));
    }
}

impl<K: Field> ExportList for One<Retired<K>> {
    fn export<'a>(
        _: Self::Columns<'a>,
        _: Source<'a>,
        _: &[&str],
        _: &mut Vec<(FieldRef, ArrayRef)>,
    ) {
    }
}

pub(crate) fn named(name: &str, nullable: bool, array: ArrayRef) -> (FieldRef, ArrayRef) {
    (Arc::new(arrow::datatypes::Field::new(name, array.data_type().clone(), nullable)), array)
}

pub trait ExportField: Field {
    const NULLABLE: bool = false;

    fn export<'a>(columns: Self::Columns<'a>, source: Source<'a>) -> ArrayRef;
}

impl<F: Value> ExportField for Leaf<F> {
    const NULLABLE: bool = F::FORM.nullable;

    fn export<'a>(column: Self::Columns<'a>, source: Source<'a>) -> ArrayRef {
        match column {
            LeafColumn::Alone(values) => F::from_slice(values, source),
            LeafColumn::InRecord(values) => F::collect(values.iter().map(Some)),
        }
    }
}

/// A list would interleave the elements, and so could share nothing.
impl<F: Value, const N: usize> ExportField for Elements<F, N> {
    fn export<'a>(columns: Self::Columns<'a>, source: Source<'a>) -> ArrayRef {
        const { assert!(N > 0, "an array of no elements has no Arrow type") };
        let elements = columns.into_iter().enumerate().map(|(place, values)| {
            named(&place.to_string(), F::FORM.nullable, F::from_slice(values, source))
        });
        Arc::new(StructArray::from(Vec::from_iter(elements)))
    }
}

impl<R: ExportRow> ExportField for Nested<R> {
    fn export<'a>(columns: Self::Columns<'a>, source: Source<'a>) -> ArrayRef {
        Arc::new(R::__export(columns, source))
    }
}

impl<K: ExportField> ExportField for Defaulted<K> {
    const NULLABLE: bool = K::NULLABLE;

    fn export<'a>(columns: Self::Columns<'a>, source: Source<'a>) -> ArrayRef {
        K::export(columns, source)
    }
}
