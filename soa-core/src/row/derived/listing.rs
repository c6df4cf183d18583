//! A row's fields as a type, for the formats that store columns.
//!
//! A format implements its own trait for each kind of `Field` and each shape of `FieldList`. So the
//! derive knows no format, and nothing here is `unsafe`.
#![allow(missing_docs, reason = "the traits describe their items")]

use core::marker::PhantomData;

use crate::row::strided::Strided;
use crate::row::{ArrayColumns, Columns, Soa};

/// A row that lists `#[soa(derive(Fields))]`, so that its columns can be stored by name: with
/// `by_column` under the `serde` feature, or with the crate `soa-arrow`.
///
/// It is opt-in, because those read private fields, and build rows without your constructor. A
/// flattened struct or a mirror must list `Fields` too, as [`Xy`](crate::Xy) and its siblings do.
///
/// A column has the name of its field, without any `r#`. In a tuple struct that is `0`, `1` and so on.
/// To rename a column or leave it out, see [the derive](macro@crate::Soa#stored-columns).
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not list its fields",
    note = "add `#[soa(derive(Fields))]` to the struct"
)]
pub trait SoaFields: Soa + ListedRow {}

#[diagnostic::do_not_recommend]
impl<T: ListedRow> SoaFields for T {}

/// What the derive implements in order that a row be `SoaFields`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not list its fields",
    note = "add `#[soa(derive(Fields))]` to the struct"
)]
pub trait ListedRow: Soa {
    type __Listing: Listing<Row = Self>;
}

/// Lets a public row's `__Listing` be a private type, which may then name private field types.
/// Rust refuses a private type that is spelled in an associated type, but not in a bound.
pub trait Identity {
    type Itself;
}

impl<T> Identity for T {
    type Itself = T;
}

/// The fields of `Row`.
pub trait Listing {
    type Row: Soa;
    type List: FieldList;
    /// The name that soa_derive gives its container, which some serde formats store.
    const CONTAINER: &'static str;
    /// The name of each column in `List`, which has every field that is not skipped.
    const NAMES: &'static [&'static str];
    /// For each of `NAMES`, the other names under which that column is read.
    const ALIASES: &'static [&'static [&'static str]];
    /// If the row denies unknown columns, the names of its skipped fields, which are not unknown.
    const ONLY_IGNORES: Option<&'static [&'static str]>;

    fn columns<'a>(columns: Columns<'a, Self::Row>) -> <Self::List as FieldList>::Columns<'a>;
    fn build(values: <Self::List as FieldList>::Values) -> Self::Row;
}

pub type ListingOf<T> = <T as ListedRow>::__Listing;
pub type ListOf<T> = <ListingOf<T> as Listing>::List;

/// `One` field, or a pair of lists. As a balanced tree, a wide row stays within the recursion limit.
pub trait FieldList {
    const LEN: usize;
    type Values;
    type Columns<'a>
    where
        Self: 'a;
}

pub struct One<K>(PhantomData<K>);

impl<K: Field> FieldList for One<K> {
    const LEN: usize = 1;
    type Values = K::Value;
    type Columns<'a>
        = K::Columns<'a>
    where
        Self: 'a;
}

impl<A: FieldList, B: FieldList> FieldList for (A, B) {
    const LEN: usize = A::LEN + B::LEN;
    type Values = (A::Values, B::Values);
    type Columns<'a>
        = (A::Columns<'a>, B::Columns<'a>)
    where
        Self: 'a;
}

/// How one field is stored: as a `Leaf`, as an array's `Elements`, or as a `Nested` row. Each of
/// those may be `Defaulted` or `Retired`.
pub trait Field {
    type Value;
    type Columns<'a>
    where
        Self: 'a;
}

pub struct Leaf<F>(PhantomData<F>);
pub struct Elements<F, const N: usize>(PhantomData<F>);
pub struct Nested<R>(PhantomData<R>);
/// Its values are `None` if its column is missing.
pub struct Defaulted<K>(PhantomData<K>);
/// Its values are neither written nor kept, but it holds its place in a format without names.
pub struct Retired<K>(PhantomData<K>);

impl<F> Field for Leaf<F> {
    type Value = F;
    type Columns<'a>
        = LeafColumn<'a, F>
    where
        Self: 'a;
}

pub enum LeafColumn<'a, F> {
    Alone(&'a [F]),
    InRecord(Strided<'a, F>),
}

impl<F, const N: usize> Field for Elements<F, N> {
    type Value = [F; N];
    type Columns<'a>
        = [&'a [F]; N]
    where
        Self: 'a;
}

impl<R: ListedRow> Field for Nested<R> {
    type Value = R;
    type Columns<'a>
        = Columns<'a, R>
    where
        Self: 'a;
}

impl<K: Field> Field for Defaulted<K> {
    type Value = Option<K::Value>;
    type Columns<'a>
        = K::Columns<'a>
    where
        Self: 'a;
}

impl<K: Field> Field for Retired<K> {
    type Value = ();
    type Columns<'a>
        = K::Columns<'a>
    where
        Self: 'a;
}

/// Tells a flattened array from a flattened row, which the derive cannot do through a type alias.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not list its fields",
    note = "add `#[soa(derive(Fields))]` to the struct"
)]
pub trait Flattened: Soa {
    type Field: Field<Value = Self>;

    fn columns<'a>(columns: Columns<'a, Self>) -> <Self::Field as Field>::Columns<'a>;
}

#[diagnostic::do_not_recommend]
impl<F, const N: usize> Flattened for [F; N] {
    type Field = Elements<F, N>;

    fn columns<'a>(columns: Columns<'a, Self>) -> <Self::Field as Field>::Columns<'a> {
        let ArrayColumns(columns) = columns;
        columns
    }
}

#[diagnostic::do_not_recommend]
impl<R: ListedRow> Flattened for R {
    type Field = Nested<R>;

    fn columns<'a>(columns: Columns<'a, Self>) -> <Self::Field as Field>::Columns<'a> {
        columns
    }
}

/// Says what a user's type is, when it is the value of a field that is not flattened.
///
/// A format passes a type of its own for `Format`. The compiler then knows that no other crate can
/// implement this for `f32`, say, so the format can have impls for both `f32` and all that are `Shaped`.
pub trait Shaped<Format> {
    type Shape;
}

/// The shape of a `ListedRow`.
pub struct AsStruct;
/// The shape of a type that has `Variants`.
pub struct AsVariant;

/// What `#[derive(SoaEnum)]` implements.
pub trait Variants: Sized {
    /// For each variant, the name that is written, and then the others that are read.
    const NAMES: &'static [&'static [&'static str]];

    fn __place(&self) -> usize;
    fn __at(place: usize) -> Option<Self>;
}
