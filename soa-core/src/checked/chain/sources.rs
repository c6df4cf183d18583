//! The sequences that a chain walks, and the one way to hand out each kind of item.

use core::ops::Range;

use super::lender::{Lender, Loan};
use crate::checked::SoaSlice;
use crate::raw::row_ptr::RowPtr;
use crate::raw::simd::operands::{Exclusive, Operands, Shared};
use crate::raw::simd::pin::pin_loads;
use crate::row::derived::staging::{slot, stage};
use crate::row::{Mut, Pointers, Ref, Soa, SoaAsRow, alias};

/// Says what a chain gives for a row's turn, which lasts for `'r`. Write [`Item`] to name that.
///
/// `Bound` is never given. Its default limits `for<'r>` to the lifetimes that the chain outlives.
pub trait Items<'r, Bound = &'r Self> {
    /// See [`Item`].
    type Item;
}

/// The item of the stage `P`. If it borrows for `'r`, it is *lent*, and no closure can keep it.
pub type Item<'r, P> = <P as Items<'r>>::Item;

/// A sequence with an item at each index.
///
/// # Safety
///
/// `check_len` returns only if the sequence has that many items. What `lend` gives reaches them for
/// as long as the loan lasts and `Self` could live, and nothing else reaches its exclusive columns.
pub unsafe trait Source: Sized + for<'r> Items<'r> {
    type Start: Operands;
    type Guard;

    #[track_caller]
    fn check_len(&self, rows: usize);

    fn lend(self) -> (Self::Start, Self::Guard);

    /// # Safety
    ///
    /// `index` is in bounds, and no other item of that index is in use. `visit` keeps nothing that
    /// is only valid for `'r`.
    unsafe fn with_item<'r>(start: &Self::Start, index: usize, visit: impl FnOnce(Item<'r, Self>))
    where
        Self: 'r;
}

/// The source of [`rows`](crate::SoaVec::rows).
pub struct Rows<'a, T: Soa>(pub(super) SoaSlice<'a, T>);

/// The source of [`rows_mut`](crate::SoaVec::rows_mut).
pub struct RowsMut<'a, T: Soa>(pub(super) Lender<'a, T>);

/// The source of [`views_mut`](crate::SoaVec::views_mut). That of `views` is a [`SoaSlice`].
pub struct ViewsMut<'a, T: Soa>(pub(super) Lender<'a, T>);

/// The keys of a [`SoaMap`](crate::SoaMap), as [`with_keys`](super::Chain::with_keys) walks them.
#[cfg(feature = "slotmap")]
pub struct Keys<'a, K>(pub(super) &'a [K]);

/// The source `S` of a [`SoaMap`](crate::SoaMap), which also knows the keys.
#[cfg(feature = "slotmap")]
pub struct Keyed<'a, K, S>(pub(super) Keys<'a, K>, pub(super) S);

/// Implements `Source` from its parts: the check of its length, its loan, and one turn.
macro_rules! sources {
    ($(
        $(#[$condition:meta])*
        impl[$r:lifetime, $($generics:tt)*] $source:ty, yields $item:ty,
        |$this:ident, $rows:ident| $check:expr,
        -> ($start_type:ty, $guard:ty) $lend:block,
        |$start:ident, $index:ident, $visit:ident| $turn:expr;
    )*) => {$(
        $(#[$condition])*
        impl<$r, $($generics)*> Items<$r> for $source {
            type Item = $item;
        }

        $(#[$condition])*
        // SAFETY: the length is checked, and the borrow is given up.
        unsafe impl<$($generics)*> Source for $source {
            type Start = $start_type;
            type Guard = $guard;

            #[inline(always)]
            fn check_len(&self, $rows: usize) {
                let $this = self;
                $check
            }

            #[inline(always)]
            fn lend(self) -> ($start_type, $guard) {
                let $this = self;
                $lend
            }

            #[inline(always)]
            #[allow(unused_unsafe)]
            unsafe fn with_item<$r>(
                $start: &$start_type, $index: usize, $visit: impl FnOnce(Item<$r, Self>),
            ) where
                Self: $r,
            {
                // SAFETY: the caller's contract. A copy on the stack lasts until `visit` returns.
                unsafe { $turn }
            }
        }
    )*};
}

#[inline(always)]
#[track_caller]
fn same_len(items: usize, rows: usize) {
    assert!(items == rows, "cannot zip {rows} rows with {items} items");
}

sources! {
    impl['r, 'a, T: Soa] SoaSlice<'a, T>, yields Ref<'a, T>,
    |slice, rows| same_len(slice.len, rows),
    -> (Shared<T::__Pointers>, ()) { (Shared(slice.first.0), ()) },
    |first, index, visit| visit(first.0.add(index).row());

    impl['r, 'a, T: SoaAsRow] Rows<'a, T>, yields &'r T,
    |whole, rows| same_len(whole.0.len, rows),
    -> (Shared<T::__Pointers>, ()) { (Shared(whole.0.first.0), ()) },
    |first, index, visit| {
        let copy = alias::<T>(&first.0.add(index));
        pin_loads(index);
        visit(&*core::ptr::from_ref::<T>(&copy));
    };

    impl['r, 'a, T: Soa] ViewsMut<'a, T>, yields Mut<'r, T>,
    |views, rows| same_len(views.0.len(), rows),
    -> (Exclusive<T::__Pointers>, Option<Loan<'a, T>>) {
        let (first, loan) = views.0.lend();
        (Exclusive(first.0), loan)
    },
    |first, index, visit| RowPtr::<T>(first.0.add(index)).stage(visit);

    impl['r, 'a, T: Soa] RowsMut<'a, T>, yields &'r mut T,
    |whole, rows| same_len(whole.0.len(), rows),
    -> (Exclusive<T::__Pointers>, Option<Loan<'a, T>>) { ViewsMut(whole.0).lend() },
    |first, index, visit| RowPtr::<T>(first.0.add(index)).lend(#[inline(always)] |row| {
        pin_loads(index);
        visit(row);
    });

    impl['r, 'a, A] &'a [A], yields &'a A,
    |items, rows| same_len(items.len(), rows),
    -> (*const A, ()) { (items.as_ptr(), ()) },
    |first, index, visit| visit(&*first.add(index));

    impl['r, A] &mut [A], yields &'r mut A,
    |items, rows| same_len(items.len(), rows),
    -> (*mut A, ()) { (items.as_mut_ptr(), ()) },
    |first, index, visit| visit(&mut *stage(first.add(index), &mut slot()).address());

    impl['r,] Range<usize>, yields usize,
    |range, rows| same_len(range.len(), rows),
    -> (usize, ()) { (range.start, ()) },
    |start, index, visit| visit(start + index);

    #[cfg(feature = "slotmap")]
    impl['r, K: Copy] Keys<'_, K>, yields K,
    |keys, rows| keys.0.check_len(rows),
    -> (*const K, ()) { keys.0.lend() },
    |first, index, visit| visit(*first.add(index));

    #[cfg(feature = "slotmap")]
    impl['r, K, S: Source] Keyed<'_, K, S>, yields Item<'r, S>,
    |keyed, rows| keyed.1.check_len(rows),
    -> (S::Start, S::Guard) { keyed.1.lend() },
    |start, index, visit| S::with_item(start, index, visit);

    impl['r, A: Source, B: Source] (A, B), yields (Item<'r, A>, Item<'r, B>),
    |pair, rows| {
        pair.0.check_len(rows);
        pair.1.check_len(rows);
    },
    -> ((A::Start, B::Start), (A::Guard, B::Guard)) {
        let (a, b) = (pair.0.lend(), pair.1.lend());
        ((a.0, b.0), (a.1, b.1))
    },
    |starts, index, visit| A::with_item(&starts.0, index, #[inline(always)] |a| {
        B::with_item(&starts.1, index, #[inline(always)] |b| visit((a, b)));
    });

    impl['r, A: Source, B: Source, C: Source] (A, B, C),
    yields (Item<'r, A>, Item<'r, B>, Item<'r, C>),
    |triple, rows| {
        triple.0.check_len(rows);
        triple.1.check_len(rows);
        triple.2.check_len(rows);
    },
    -> ((A::Start, (B::Start, C::Start)), (A::Guard, (B::Guard, C::Guard))) {
        (triple.0, (triple.1, triple.2)).lend()
    },
    |starts, index, visit| {
        <(A, (B, C))>::with_item(starts, index, #[inline(always)] |(a, (b, c))| visit((a, b, c)));
    };
}
