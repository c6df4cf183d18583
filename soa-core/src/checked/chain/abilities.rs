//! Which chains allow which adaptors and endings. Each error says what to write.

use core::mem::ManuallyDrop;
use core::ops::Range;

#[cfg(feature = "rayon")]
use super::Parallel;
use super::closures::{Look, Take};
use super::sources::Source;
use super::{
    Cloning, Copying, Draws, Filter, FilterMap, Gather, Item, Map, Rows, Serial, Stage, TableIndex,
    Triple, Zipped,
};
#[cfg(feature = "slotmap")]
use super::{Keyed, Keys};
use crate::checked::SoaSlice;
use crate::raw::transposed::Page;
use crate::row::{Ref, Soa, SoaAsRow};

/// A stage with no filter, so that each row still has an item. It is sealed.
#[diagnostic::on_unimplemented(
    message = "this cannot come after a `filter` or a `filter_map`",
    label = "rows that were dropped would be counted too",
    note = "put `zip` and `enumerate` before the filter",
    note = "in place of `position`, write `enumerate()` before the filter, and end with `.map(|(index, _)| index).into_iter().next()`"
)]
pub trait Unfiltered: Stage {}

/// A stage with no closure, so that it can still move to threads. It is sealed.
#[diagnostic::on_unimplemented(
    message = "`par` cannot come after a closure",
    label = "the closures before this were not checked for use on threads",
    note = "put `par()` straight after `rows()`, or after `zip` and `enumerate`"
)]
pub trait Bare: Unfiltered {}

/// A stage with no `map`, so that it can give an item twice. It is sealed.
#[diagnostic::on_unimplemented(
    message = "`for_each_then` cannot come after a `map`",
    label = "both closures need the item, and the first would use it up",
    note = "move the body of the `map` into the first closure"
)]
pub trait Unmapped: Stage {
    #[doc(hidden)]
    fn __copy_kept<'r>(item: &Item<'r, Self>) -> Self::Kept
    where
        Self: 'r;
}

/// A stage whose items can be kept, as they borrow from no lent row. It is sealed.
#[diagnostic::on_unimplemented(
    message = "this chain's items are lent for one turn, and cannot be kept",
    label = "the item borrows a row that exists only while a closure runs",
    note = "`map` each row to a value of its own first, or use `copied()` or `cloned()`",
    note = "to keep references to fields, start the chain with `views()`; to change rows, end it with `for_each`"
)]
pub trait Owned: Stage {
    /// The type of the items.
    type Value;

    /// As large as a block of what is `Kept` should be. The `revisit` of these stages reads nothing
    /// that was prepared, so an iterator needs no more than that.
    #[doc(hidden)]
    type __Room;

    #[doc(hidden)]
    fn __own<'r>(item: Item<'r, Self>) -> Self::Value
    where
        Self: 'r;
}

/// A stage that changes nothing, so that running it past the row where a chain stops does no harm.
/// It is sealed.
///
/// Its rows and zipped items are shared, but for a `Random`, and its closures are `Clone`. That rules out a closure that
/// borrows a variable mutably. Pass any other `Fn` by reference: `filter(&test)`.
#[diagnostic::on_unimplemented(
    message = "a chain that can stop early must change nothing",
    label = "its closures may run on rows past the stop",
    note = "start from `rows()` or `views()`, zip only shared items, and let no closure change what it captures",
    note = "if a closure is an `Fn` that is not `Clone`, pass it by reference, as in `filter(&test)`; to change rows and stop early, use `iter_mut()`"
)]
pub trait Stoppable: Stage {}

/// A closure with no effect outside the chain. `Fn` cannot be the test: one that is written where
/// an `FnMut` is expected is only an `FnMut`, whatever it does.
pub trait Harmless {}

impl<F: Clone> Harmless for Serial<F> {}
#[cfg(feature = "rayon")]
impl<F> Harmless for Parallel<F> {}
impl Harmless for Cloning {}
impl Harmless for Copying {}

macro_rules! mark {
    ($ability:ident: $($(#[$condition:meta])* [$($generics:tt)*] $stage:ty $(where [$($bound:tt)*])?;)*) => {$(
        $(#[$condition])*
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> $ability for $stage $(where $($bound)*)? {}
    )*};
}

mark! { Unfiltered:
    [S: Source] S;
    [] Draws;
    [A: Unfiltered, B: Unfiltered] Zipped<A, B>;
    [A: Unfiltered, B: Unfiltered, C: Unfiltered] Triple<A, B, C>;
    [P: Unfiltered, F: Take<P, R>, R] Map<P, F, R>;
    [P: Unfiltered, F: Look<P, I>, I: TableIndex, V: Copy] Gather<'_, P, F, I, V>;
}

mark! { Bare:
    [S: Source] S;
    [] Draws;
    [A: Bare, B: Bare] Zipped<A, B>;
    [A: Bare, B: Bare, C: Bare] Triple<A, B, C>;
    [P: Bare, R] Map<P, Cloning, R> where [Cloning: Take<P, R>];
    [P: Bare, R] Map<P, Copying, R> where [Copying: Take<P, R>];
}

mark! { Stoppable:
    [T: Soa] SoaSlice<'_, T>;
    [T: SoaAsRow] Rows<'_, T>;
    [A] &[A];
    [] Range<usize>;
    #[cfg(feature = "slotmap")] [K: Copy] Keys<'_, K>;
    #[cfg(feature = "slotmap")] [K, S: Source + Stoppable] Keyed<'_, K, S>;
    [] Draws;
    [A: Stoppable, B: Stoppable] Zipped<A, B>;
    [A: Stoppable, B: Stoppable, C: Stoppable] Triple<A, B, C>;
    [P: Stoppable, F: Look<P, bool> + Harmless] Filter<P, F>;
    [P: Stoppable, F: Take<P, R> + Harmless, R] Map<P, F, R>;
    [P: Stoppable, F: Take<P, Option<R>> + Harmless, R] FilterMap<P, F, R>;
    [P: Stoppable, F: Look<P, I> + Harmless, I: TableIndex, V: Copy] Gather<'_, P, F, I, V>;
}

macro_rules! unmapped {
    ($([$($generics:tt)*] $stage:ty, |$item:pat_param| $kept:expr;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> Unmapped for $stage {
            #[inline(always)]
            fn __copy_kept<'r>($item: &Item<'r, Self>) -> Self::Kept
            where
                Self: 'r,
            {
                $kept
            }
        }
    )*};
}

unmapped! {
    [S: Source] S, |_| ();
    [A: Unmapped, B: Unmapped] Zipped<A, B>, |(a, b)| (A::__copy_kept(a), B::__copy_kept(b));
    [A: Unmapped, B: Unmapped, C: Unmapped] Triple<A, B, C>,
        |(a, b, c)| (A::__copy_kept(a), (B::__copy_kept(b), C::__copy_kept(c)));
    [] Draws, |rng| rng.drawn().wrapping_add(Draws::SECOND_TURN);
    [P: Unmapped, F: Look<P, bool>] Filter<P, F>, |item| P::__copy_kept(item);
    [P: Unmapped, F: Look<P, I>, I: TableIndex, V: Copy] Gather<'_, P, F, I, V>,
        |(item, values)| (P::__copy_kept(item), *values);
}

macro_rules! owned {
    ($(
        $(#[$condition:meta])* [$($generics:tt)*] $stage:ty => $value:ty, in $room:ty,
        |$item:pat_param| $own:expr;
    )*) => {$(
        $(#[$condition])*
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> Owned for $stage {
            type Value = $value;
            type __Room = $room;

            #[inline(always)]
            fn __own<'r>($item: Item<'r, Self>) -> $value
            where
                Self: 'r,
            {
                $own
            }
        }
    )*};
}

/// As large as the larger of the two.
#[expect(dead_code, reason = "only its size counts")]
pub union Larger<A, B> {
    a: ManuallyDrop<A>,
    b: ManuallyDrop<B>,
}

owned! {
    ['a, T: Soa] SoaSlice<'a, T> => Ref<'a, T>, in (), |view| view;
    ['a, A] &'a [A] => &'a A, in (), |item| item;
    [] Range<usize> => usize, in (), |index| index;
    #[cfg(feature = "slotmap")] [K: Copy] Keys<'_, K> => K, in (), |key| key;
    #[cfg(feature = "slotmap")] [K, S: Source + Owned] Keyed<'_, K, S> => S::Value, in (),
        |item| S::__own(item);
    [A: Owned, B: Owned, C: Owned] Triple<A, B, C> => (A::Value, B::Value, C::Value),
        in Larger<A::__Room, Larger<B::__Room, C::__Room>>,
        |(a, b, c)| (A::__own(a), B::__own(b), C::__own(c));
    [A: Owned, B: Owned] Zipped<A, B> => (A::Value, B::Value), in Larger<A::__Room, B::__Room>,
        |(a, b)| (A::__own(a), B::__own(b));
    [P: Owned, F: Look<P, bool>] Filter<P, F> => P::Value, in P::__Room, |item| P::__own(item);
    [P: Stage, F: Take<P, R>, R] Map<P, F, R> => R, in Page, |value| value;
    [P: Stage, F: Take<P, Option<R>>, R] FilterMap<P, F, R> => R, in Page, |value| value;
    [P: Owned, F: Look<P, I>, I: TableIndex, V: Copy] Gather<'_, P, F, I, V>
        => (P::Value, I::Values<V>), in Page, |(item, values)| (P::__own(item), values);
}
