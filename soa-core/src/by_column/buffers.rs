//! Holds the columns that were read, and gives their values row by row.

use alloc::vec;

use crate::row::derived::listing::{
    Defaulted, Elements, Field, FieldList, Leaf, ListOf, ListedRow, Listing, ListingOf, Nested,
    One, Retired,
};

pub trait Buffered: FieldList + Sized {
    type Buffers: Default;

    /// Whether the column at `index` may be missing.
    fn is_optional(index: usize) -> bool;
    /// Panics if a buffer has run out.
    fn next(columns: &mut Self::Buffers) -> Self::Values;
}

impl<A: Buffered, B: Buffered> Buffered for (A, B) {
    type Buffers = (A::Buffers, B::Buffers);

    fn is_optional(index: usize) -> bool {
        index.checked_sub(A::LEN).map_or_else(|| A::is_optional(index), B::is_optional)
    }

    fn next((left, right): &mut Self::Buffers) -> Self::Values {
        (A::next(left), B::next(right))
    }
}

impl<K: BufferedField> Buffered for One<K> {
    type Buffers = K::Buffer;

    fn is_optional(_: usize) -> bool {
        K::IS_OPTIONAL
    }

    fn next(column: &mut K::Buffer) -> K::Value {
        K::next(column)
    }
}

pub trait BufferedField: Field {
    const IS_OPTIONAL: bool = false;
    type Buffer: Default;

    fn next(column: &mut Self::Buffer) -> Self::Value;
}

const CHECKED: &str = "the lengths were checked";

impl<F> BufferedField for Leaf<F> {
    type Buffer = vec::IntoIter<F>;

    fn next(column: &mut Self::Buffer) -> F {
        column.next().expect(CHECKED)
    }
}

impl<F, const N: usize> BufferedField for Elements<F, N> {
    type Buffer = vec::IntoIter<[F; N]>;

    fn next(column: &mut Self::Buffer) -> [F; N] {
        column.next().expect(CHECKED)
    }
}

impl<R: ListedRow> BufferedField for Nested<R>
where
    ListOf<R>: Buffered,
{
    type Buffer = <ListOf<R> as Buffered>::Buffers;

    fn next(columns: &mut Self::Buffer) -> R {
        ListingOf::<R>::build(ListOf::<R>::next(columns))
    }
}

impl<K: BufferedField> BufferedField for Defaulted<K> {
    const IS_OPTIONAL: bool = true;
    type Buffer = Option<K::Buffer>;

    fn next(column: &mut Self::Buffer) -> Self::Value {
        column.as_mut().map(K::next)
    }
}

impl<K: Field> BufferedField for Retired<K> {
    const IS_OPTIONAL: bool = true;
    type Buffer = ();

    fn next((): &mut ()) {}
}
