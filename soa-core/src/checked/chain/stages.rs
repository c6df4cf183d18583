//! What a chain does with a row, from its sources to its last adaptor.

use core::marker::PhantomData;

use super::closures::{Look, Take};
use super::sources::{Item, Items, Source};
use crate::raw::simd::operands::Operands;

/// A source of rows, or an adaptor on another stage. It is sealed.
///
/// Use it as the bound of generic code, with [`Item`] for what it gives.
pub trait Stage: Run {}

#[diagnostic::do_not_recommend]
impl<P: Run> Stage for P {}

/// One row of a prepared block.
pub struct Turn<'t, P: Run> {
    /// At the first row of the block.
    pub(super) start: &'t P::Start,
    pub(super) closures: *mut P::Closures,
    pub(super) prepared: P::Prepared,
    pub(super) offset: usize,
}

/// The turn of an inner stage, from where its parts are in the outer one's.
macro_rules! inner {
    ($turn:ident $(, start.$start:tt)? $(, closures.$closures:tt)? $(, prepared.$prepared:tt)?) => {
        Turn {
            start: &(*$turn.start)$(.$start)?,
            closures: &raw mut (*$turn.closures)$(.$closures)?,
            prepared: $turn.prepared$(.$prepared)?,
            offset: $turn.offset,
        }
    };
}

/// How a stage runs. It is taken apart first, because a kernel needs the columns and the closures
/// as separate parameters.
///
/// Each `unsafe` method needs parts that `into_parts` gave, rows that are in bounds and not in use,
/// and a `visit` that keeps nothing which is only valid for `'r`.
///
/// # Safety
///
/// As `Source`. Unless `FILTERS`, `visit` calls its closure. `revisit` always does, and runs no
/// other code of the user's.
#[allow(clippy::missing_safety_doc, reason = "stated once, above")]
pub unsafe trait Run: Sized + for<'r> Items<'r> {
    type Start: Operands;
    type Closures;
    type Guard;
    /// Where `prepare` has left its results, on the stack. It has only raw pointers, so may be zeroed.
    type Prepared: Copy;
    /// The parts of an item that closures made, and that its sources cannot give again.
    type Kept;

    /// The most rows that `prepare` takes: a power of two, or `usize::MAX`.
    const BLOCK: usize;
    const FILTERS: bool;

    fn into_parts(self) -> (Self::Start, Self::Closures, Self::Guard);

    /// Does what has to be done for a whole block of `len` rows, before `then` gives them turns.
    unsafe fn prepare(
        start: &Self::Start,
        closures: *mut Self::Closures,
        len: usize,
        then: impl FnOnce(Self::Prepared),
    );

    /// Hands out a row's item, unless it is filtered out. Each turn comes at most once.
    unsafe fn visit<'r>(turn: Turn<'_, Self>, visit: impl FnOnce(Item<'r, Self>))
    where
        Self: 'r;

    fn keep<'r>(item: Item<'r, Self>) -> Self::Kept
    where
        Self: 'r;

    /// Hands out an item again, from what was kept of it.
    unsafe fn revisit<'r>(
        start: &Self::Start,
        prepared: Self::Prepared,
        offset: usize,
        kept: Self::Kept,
        visit: impl FnOnce(Item<'r, Self>),
    ) where
        Self: 'r;
}

/// Implements `Run` from its types and the bodies of its methods, whose signatures are all alike.
macro_rules! stage {
    (
        impl[$($generics:tt)*] $stage:ty { $($types:item)* }
        into_parts: |$this:pat_param| $into_parts:expr,
        prepare: |$start:pat_param, $closures:pat_param, $len:pat_param, $then:ident| $prepare:expr,
        visit: |$turn:ident, $visit:ident| $visiting:expr,
        keep: |$item:pat_param| $keep:expr,
        revisit: |
            $first:pat_param, $prepared:pat_param, $offset:pat_param, $kept:pat_param, $again:ident
        | $revisit:expr,
    ) => {
        #[allow(unused_unsafe)]
        // SAFETY: it reaches rows only through its inner stages, which keep the contract.
        unsafe impl<$($generics)*> Run for $stage {
            $($types)*

            #[inline(always)]
            fn into_parts(self) -> (<Self as Run>::Start, Self::Closures, <Self as Run>::Guard) {
                let $this = self;
                $into_parts
            }

            #[inline(always)]
            unsafe fn prepare(
                $start: &<Self as Run>::Start,
                $closures: *mut Self::Closures,
                $len: usize,
                $then: impl FnOnce(Self::Prepared),
            ) {
                // SAFETY: the caller's contract.
                unsafe { $prepare }
            }

            #[inline(always)]
            unsafe fn visit<'r>($turn: Turn<'_, Self>, $visit: impl FnOnce(Item<'r, Self>))
            where
                Self: 'r,
            {
                // SAFETY: the caller's contract.
                unsafe { $visiting }
            }

            #[inline(always)]
            fn keep<'r>($item: Item<'r, Self>) -> Self::Kept
            where
                Self: 'r,
            {
                $keep
            }

            #[inline(always)]
            unsafe fn revisit<'r>(
                $first: &<Self as Run>::Start,
                $prepared: Self::Prepared,
                $offset: usize,
                $kept: Self::Kept,
                $again: impl FnOnce(Item<'r, Self>),
            ) where
                Self: 'r,
            {
                // SAFETY: the caller's contract.
                unsafe { $revisit }
            }
        }
    };
}
pub(super) use stage;

pub(super) const fn least(a: usize, b: usize) -> usize {
    if a < b { a } else { b }
}

stage! {
    impl[S: Source] S {
        type Start = <S as Source>::Start;
        type Closures = ();
        type Guard = <S as Source>::Guard;
        type Prepared = ();
        type Kept = ();
        const BLOCK: usize = usize::MAX;
        const FILTERS: bool = false;
    }
    into_parts: |source| {
        let (start, guard) = source.lend();
        (start, (), guard)
    },
    prepare: |_, _, _, then| then(()),
    visit: |turn, visit| S::with_item(turn.start, turn.offset, visit),
    keep: |_| (),
    revisit: |start, (), offset, (), visit| S::with_item(start, offset, visit),
}

/// The stage of [`zip`](super::Chain::zip) and [`enumerate`](super::Chain::enumerate).
pub struct Zipped<A, B>(pub(super) A, pub(super) B);

impl<'r, A: Run, B: Run> Items<'r> for Zipped<A, B> {
    type Item = (Item<'r, A>, Item<'r, B>);
}

stage! {
    impl[A: Run, B: Run] Zipped<A, B> {
        type Start = (A::Start, B::Start);
        type Closures = (A::Closures, B::Closures);
        type Guard = (A::Guard, B::Guard);
        type Prepared = (A::Prepared, B::Prepared);
        type Kept = (A::Kept, B::Kept);
        const BLOCK: usize = least(A::BLOCK, B::BLOCK);
        const FILTERS: bool = A::FILTERS || B::FILTERS;
    }
    into_parts: |Self(a, b)| {
        let (a, b) = (a.into_parts(), b.into_parts());
        ((a.0, b.0), (a.1, b.1), (a.2, b.2))
    },
    prepare: |start, closures, len, then| {
        A::prepare(&start.0, &raw mut (*closures).0, len, #[inline(always)] |a| {
            B::prepare(&start.1, &raw mut (*closures).1, len, #[inline(always)] |b| then((a, b)));
        });
    },
    visit: |turn, visit| A::visit(inner!(turn, start.0, closures.0, prepared.0), #[inline(always)] |a| {
        B::visit(inner!(turn, start.1, closures.1, prepared.1), #[inline(always)] |b| visit((a, b)));
    }),
    keep: |(a, b)| (A::keep(a), B::keep(b)),
    revisit: |start, prepared, offset, (kept_a, kept_b), visit| {
        A::revisit(&start.0, prepared.0, offset, kept_a, #[inline(always)] |a| {
            B::revisit(&start.1, prepared.1, offset, kept_b, #[inline(always)] |b| visit((a, b)));
        });
    },
}

/// The stage of a tuple of three that is given to [`zip`](super::Chain::zip).
pub struct Triple<A, B, C>(pub(super) Nested<A, B, C>);

type Nested<A, B, C> = Zipped<A, Zipped<B, C>>;

impl<'r, A: Run, B: Run, C: Run> Items<'r> for Triple<A, B, C> {
    type Item = (Item<'r, A>, Item<'r, B>, Item<'r, C>);
}

stage! {
    impl[A: Run, B: Run, C: Run] Triple<A, B, C> {
        type Start = <Nested<A, B, C> as Run>::Start;
        type Closures = <Nested<A, B, C> as Run>::Closures;
        type Guard = <Nested<A, B, C> as Run>::Guard;
        type Prepared = <Nested<A, B, C> as Run>::Prepared;
        type Kept = <Nested<A, B, C> as Run>::Kept;
        const BLOCK: usize = Nested::<A, B, C>::BLOCK;
        const FILTERS: bool = Nested::<A, B, C>::FILTERS;
    }
    into_parts: |Self(nested)| nested.into_parts(),
    prepare: |start, closures, len, then| Nested::<A, B, C>::prepare(start, closures, len, then),
    visit: |turn, visit| {
        Nested::<A, B, C>::visit(inner!(turn), #[inline(always)] |(a, (b, c))| visit((a, b, c)));
    },
    keep: |(a, b, c)| (A::keep(a), (B::keep(b), C::keep(c))),
    revisit: |start, prepared, offset, kept, visit| {
        Nested::<A, B, C>::revisit(start, prepared, offset, kept, #[inline(always)] |(a, (b, c))| {
            visit((a, b, c));
        });
    },
}

/// The stage of [`filter`](super::Chain::filter).
pub struct Filter<P, F>(pub(super) P, pub(super) F);

impl<'r, P: Run, F> Items<'r> for Filter<P, F> {
    type Item = Item<'r, P>;
}

stage! {
    impl[P: Run, F: Look<P, bool>] Filter<P, F> {
        type Start = P::Start;
        type Closures = (P::Closures, F);
        type Guard = P::Guard;
        type Prepared = P::Prepared;
        type Kept = P::Kept;
        const BLOCK: usize = P::BLOCK;
        const FILTERS: bool = true;
    }
    into_parts: |Self(stage, test)| {
        let (start, closures, guard) = stage.into_parts();
        (start, (closures, test), guard)
    },
    prepare: |start, closures, len, then| P::prepare(start, &raw mut (*closures).0, len, then),
    visit: |turn, visit| P::visit(inner!(turn, closures.0), #[inline(always)] |item| {
        if F::call(&raw mut (*turn.closures).1, &item) {
            visit(item);
        }
    }),
    keep: |item| P::keep(item),
    revisit: |start, prepared, offset, kept, visit| P::revisit(start, prepared, offset, kept, visit),
}

macro_rules! mapping_stage {
    (
        $(#[$doc:meta])* $name:ident, returns $result:ty, filters $filters:expr,
        |$answer:ident, $visit:ident| $pass_on:expr
    ) => {
        $(#[$doc])*
        pub struct $name<P, F, R>(pub(super) P, pub(super) F, pub(super) PhantomData<fn(R) -> R>);

        impl<P, F, R> Items<'_> for $name<P, F, R> {
            type Item = R;
        }

        stage! {
            impl[P: Run, F: Take<P, $result>, R] $name<P, F, R> {
                type Start = P::Start;
                type Closures = (P::Closures, F);
                type Guard = P::Guard;
                type Prepared = P::Prepared;
                type Kept = R;
                const BLOCK: usize = P::BLOCK;
                const FILTERS: bool = $filters;
            }
            into_parts: |Self(stage, convert, _)| {
                let (start, closures, guard) = stage.into_parts();
                (start, (closures, convert), guard)
            },
            prepare: |start, closures, len, then| P::prepare(start, &raw mut (*closures).0, len, then),
            visit: |turn, $visit| P::visit(inner!(turn, closures.0), #[inline(always)] |item| {
                let $answer = F::call(&raw mut (*turn.closures).1, item);
                $pass_on
            }),
            keep: |value| value,
            revisit: |_, _, _, value, visit| visit(value),
        }
    };
}

mapping_stage! {
    /// The stage of [`map`](super::Chain::map), which gives `R`s.
    Map, returns R, filters P::FILTERS, |value, visit| visit(value)
}

mapping_stage! {
    /// The stage of [`filter_map`](super::Chain::filter_map), which gives `R`s.
    FilterMap, returns Option<R>, filters true, |answer, visit| if let Some(value) = answer {
        visit(value);
    }
}
