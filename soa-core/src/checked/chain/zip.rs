//! What can be walked beside the rows, and the source that each becomes.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;
use core::slice;

use super::lender::Lender;
use super::sources::Source;
use super::{Chain, ViewsMut};
use crate::checked::{Iter, IterMut, SoaSlice, SoaSliceMut, SoaVec};
use crate::row::Soa;

pub trait Sealed {}

/// A sequence that [`zip`](Chain::zip) and [`update_zip`](SoaVec::update_zip) can walk beside the
/// rows. It is sealed.
///
/// | Sequence | Its item |
/// |---|---|
/// | `&[A]`, `&Vec<A>`, `&Box<[A]>`, `&[A; N]`, or the `iter()` of one | `&A` |
/// | `&mut [A]`, `&mut Vec<A>`, `&mut Box<[A]>`, `&mut [A; N]`, or the `iter_mut()` of one | `&mut A` |
/// | [`SoaSlice<U>`], `&SoaVec<U>`, or the `iter()` of one | [`Ref<U>`](crate::Ref) |
/// | [`SoaSliceMut<U>`], `&mut SoaVec<U>`, or the `iter_mut()` of one | [`Mut<U>`](crate::Mut) |
/// | Another container's `rows()`, `rows_mut()`, `views()` or `views_mut()` | Its item |
/// | `Range<usize>` | `usize` |
/// | A tuple of two or three of those | A tuple of their items |
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be walked beside the rows",
    note = "pass a `&[A]`, a `&mut [A]`, a `SoaSlice`, a `SoaSliceMut`, a `Range<usize>`, or a tuple of two or three of those",
    note = "a slice's `iter()` and another container's `rows()` or `rows_mut()` also work, but with no adaptor: collect any other iterator first"
)]
pub trait Zip: Sealed {
    /// The stage that gives its items.
    type Source: Source;

    #[doc(hidden)]
    fn __into_source(self) -> Self::Source;
}

macro_rules! zips {
    ($([$($generics:tt)*] $sequence:ty => $source:ty, |$this:ident| $convert:expr;)*) => {$(
        impl<$($generics)*> Sealed for $sequence {}

        #[diagnostic::do_not_recommend]
        impl<$($generics)*> Zip for $sequence {
            type Source = $source;

            #[inline(always)]
            fn __into_source(self) -> $source {
                let $this = self;
                $convert
            }
        }
    )*};
}

zips! {
    ['a, A] &'a [A] => &'a [A], |items| items;
    ['a, A] &'a Vec<A> => &'a [A], |items| items;
    ['a, A, const N: usize] &'a [A; N] => &'a [A], |items| items;
    ['a, A] &'a Box<[A]> => &'a [A], |items| items;
    ['a, A] slice::Iter<'a, A> => &'a [A], |items| items.as_slice();
    ['a, A] &'a mut [A] => &'a mut [A], |items| items;
    ['a, A] &'a mut Vec<A> => &'a mut [A], |items| items;
    ['a, A, const N: usize] &'a mut [A; N] => &'a mut [A], |items| items;
    ['a, A] &'a mut Box<[A]> => &'a mut [A], |items| items;
    ['a, A] slice::IterMut<'a, A> => &'a mut [A], |items| items.into_slice();
    ['a, U: Soa] SoaSlice<'a, U> => SoaSlice<'a, U>, |rows| rows;
    ['a, U: Soa] &SoaSlice<'a, U> => SoaSlice<'a, U>, |rows| *rows;
    ['a, U: Soa] &'a SoaVec<U> => SoaSlice<'a, U>, |rows| rows.as_slice();
    ['a, U: Soa] Iter<'a, U> => SoaSlice<'a, U>, |rows| rows.as_slice();
    ['a, U: Soa] SoaSliceMut<'a, U> => ViewsMut<'a, U>, |rows| ViewsMut(Lender::Slice(rows));
    ['a, U: Soa] &'a mut SoaVec<U> => ViewsMut<'a, U>, |rows| ViewsMut(Lender::Owner(rows));
    ['a, U: Soa] IterMut<'a, U> => ViewsMut<'a, U>, |rows| rows.into_slice().__into_source();
    [S: Source, M] Chain<S, M> => S, |chain| chain.stage;
    [] Range<usize> => Range<usize>, |range| range;
    [A: Zip, B: Zip] (A, B) => (A::Source, B::Source),
        |it| (it.0.__into_source(), it.1.__into_source());
    [A: Zip, B: Zip, C: Zip] (A, B, C) => (A::Source, B::Source, C::Source),
        |it| (it.0.__into_source(), it.1.__into_source(), it.2.__into_source());
}
