//! The loops that walk a second sequence beside the rows.

use alloc::vec::Vec;
use core::marker::PhantomData;
use core::ops::Range;

use super::row_loops::{lend_each, stage_each};
use super::{SoaSlice, SoaSliceMut, SoaVec};
use crate::raw::simd::isa::Isa;
use crate::raw::simd::kernel;
use crate::raw::simd::operands::{Exclusive, Operands, Plain};
use crate::row::staging::{slot, stage};
use crate::row::{Mut, Pointers, Ref, Soa};

/// What a `Zip` gives for a turn that lasts `'r`. `Bound` is as in `Views`.
pub trait Items<'r, Bound = &'r Self> {
    type Item;
}

pub(crate) type Item<'r, Z> = <Z as Items<'r>>::Item;

/// A sequence that can be walked beside rows. No other crate can name it.
///
/// # Safety
///
/// `into_raw` returns only if the sequence has `len` items. The columns of its result are then that
/// long, and nothing else reaches them for as long as `Self` could live.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be walked beside the rows",
    note = "pass a `&[A]`, a `&mut [A]`, a `SoaSlice`, a `SoaSliceMut`, a `Range<usize>`, or a tuple of two or three of those"
)]
pub unsafe trait Zip: for<'r> Items<'r> {
    type Raw: Operands;

    #[track_caller]
    fn into_raw(self, len: usize) -> Self::Raw;

    /// # Safety
    ///
    /// `index` is in bounds, and comes once. `visit` does not keep what is only valid for `'r`.
    unsafe fn with_item<'r>(raw: &Self::Raw, index: usize, visit: impl FnOnce(Item<'r, Self>))
    where
        Self: 'r;
}

#[inline(always)]
#[track_caller]
fn check_len(items: usize, rows: usize) {
    assert!(items == rows, "cannot zip {rows} rows with {items} items");
}

/// Implements `Zip` from its three parts: the length, the raw form, and one turn.
macro_rules! zip {
    (
        impl[$a:lifetime $(, $($generics:tt)*)?] $source:ty, yields[$r:lifetime] $item:ty,
        |$this:ident| -> $raw_type:ty { $len:expr, $into_raw:expr },
        |$raw:ident, $index:ident, $visit:ident| $turn:expr
    ) => {
        #[allow(clippy::extra_unused_lifetimes)]
        impl<$a, $r $(, $($generics)*)?> Items<$r> for $source {
            type Item = $item;
        }

        #[allow(clippy::extra_unused_lifetimes)]
        // SAFETY: the length is checked, and the borrow is given up.
        unsafe impl<$a $(, $($generics)*)?> Zip for $source {
            type Raw = $raw_type;

            #[inline(always)]
            fn into_raw(self, len: usize) -> $raw_type {
                let $this = self;
                check_len($len, len);
                $into_raw
            }

            #[inline(always)]
            #[allow(unused_unsafe)]
            unsafe fn with_item<$r>($raw: &$raw_type, $index: usize, $visit: impl FnOnce(Item<$r, Self>))
            where
                Self: $r,
            {
                // SAFETY: the caller's contract. A mutable item is staged, as a row's fields are.
                unsafe { $turn }
            }
        }
    };
}

macro_rules! slices {
    ($([$($generics:tt)*] $slice:ty),*) => {$(
        zip! {
            impl['a, $($generics)*] &'a $slice, yields['r] &'a A,
            |items| -> Plain<*const A> { items.len(), Plain(items.as_ptr()) },
            |first, index, visit| visit(&*first.0.add(index))
        }
        zip! {
            impl['a, $($generics)*] &'a mut $slice, yields['r] &'r mut A,
            |items| -> *mut A { items.len(), items.as_mut_ptr() },
            |first, index, visit| visit(&mut *stage(first.add(index), &mut slot()).address())
        }
    )*};
}
slices!([A] [A], [A] Vec<A>, [A, const N: usize] [A; N]);

macro_rules! containers {
    ($($shared:ty, $mutable:ty;)*) => {$(
        zip! {
            impl['a, U: Soa] $shared, yields['r] Ref<'a, U>,
            |rows| -> Plain<U::__Pointers> { rows.len(), Plain(rows.as_slice().first.0) },
            |first, index, visit| visit(first.0.add(index).row())
        }
        zip! {
            impl['a, U: Soa] $mutable, yields['r] Mut<'r, U>,
            |rows| -> Exclusive<U::__Pointers> { rows.len(), Exclusive(rows.as_slice().first.0) },
            |first, index, visit| first.0.add(index).staged(#[inline(always)] |row| visit(row.row_mut()))
        }
    )*};
}
containers! {
    SoaSlice<'a, U>, SoaSliceMut<'a, U>;
    &'a SoaVec<U>, &'a mut SoaVec<U>;
}

zip! {
    impl['a] Range<usize>, yields['r] usize,
    |range| -> Plain<usize> { range.len(), Plain(range.start) },
    |start, index, visit| visit(start.0 + index)
}

impl<'r, A: Zip, B: Zip> Items<'r> for (A, B) {
    type Item = (Item<'r, A>, Item<'r, B>);
}

// SAFETY: both keep the contract, and two exclusive borrows do not overlap.
unsafe impl<A: Zip, B: Zip> Zip for (A, B) {
    type Raw = (A::Raw, B::Raw);

    #[inline(always)]
    fn into_raw(self, len: usize) -> Self::Raw {
        (self.0.into_raw(len), self.1.into_raw(len))
    }

    #[inline(always)]
    unsafe fn with_item<'r>(raw: &Self::Raw, index: usize, visit: impl FnOnce(Item<'r, Self>))
    where
        Self: 'r,
    {
        // SAFETY: the caller's contract.
        unsafe {
            A::with_item(
                &raw.0,
                index,
                #[inline(always)]
                |a| {
                    B::with_item(
                        &raw.1,
                        index,
                        #[inline(always)]
                        |b| visit((a, b)),
                    );
                },
            );
        }
    }
}

impl<'r, A: Zip, B: Zip, C: Zip> Items<'r> for (A, B, C) {
    type Item = (Item<'r, A>, Item<'r, B>, Item<'r, C>);
}

// SAFETY: it is a pair of pairs.
unsafe impl<A: Zip, B: Zip, C: Zip> Zip for (A, B, C) {
    type Raw = <(A, (B, C)) as Zip>::Raw;

    #[inline(always)]
    fn into_raw(self, len: usize) -> Self::Raw {
        (self.0, (self.1, self.2)).into_raw(len)
    }

    #[inline(always)]
    unsafe fn with_item<'r>(raw: &Self::Raw, index: usize, visit: impl FnOnce(Item<'r, Self>))
    where
        Self: 'r,
    {
        // SAFETY: the caller's contract.
        unsafe {
            <(A, (B, C))>::with_item(
                raw,
                index,
                #[inline(always)]
                |(a, (b, c))| visit((a, b, c)),
            );
        }
    }
}

/// A sequence whose length has been checked, where a panic still names the user's line.
pub(crate) struct Zipped<Z: Zip> {
    /// Invariant: `into_raw` gave it for `len`.
    raw: Z::Raw,
    len: usize,
    borrow: PhantomData<Z>,
}

impl<Z: Zip> Zipped<Z> {
    #[inline]
    #[track_caller]
    pub(crate) fn new(other: Z, len: usize) -> Self {
        Self { raw: other.into_raw(len), len, borrow: PhantomData }
    }
}

macro_rules! zipped_loop {
    ($name:ident, $row_loop:ident, $row:ty) => {
        #[inline]
        pub(crate) fn $name<T: Soa, Z: Zip>(
            rows: SoaSliceMut<'_, T>,
            other: Zipped<Z>,
            mut visit: impl FnMut($row, Item<'_, Z>),
        ) {
            check_len(other.len, rows.len);
            // SAFETY: the slice is exclusive, and so are the columns of `other`, which are as long.
            // Each index comes once. `visit` takes an item of any lifetime, so it cannot keep one
            // that is staged.
            unsafe {
                kernel::exclusive(
                    Isa::detect(),
                    (rows.first, rows.len, other.raw),
                    #[inline(always)]
                    move |first, len, other| {
                        let mut index = 0;
                        $row_loop(
                            SoaSliceMut::from_raw(first, len),
                            #[inline(always)]
                            |row| {
                                Z::with_item(
                                    &other,
                                    index,
                                    #[inline(always)]
                                    |item| visit(row, item),
                                );
                                index += 1;
                            },
                        )
                    },
                )
            }
        }
    };
}

zipped_loop!(update, lend_each, &mut T);
zipped_loop!(for_each_mut, stage_each, Mut<'_, T>);
