//! The methods that lend chosen rows to a closure.
//!
//! LLVM is told that the fields do not overlap, so a loan stores only those that its closure may change.

use super::index::{at, at_mut, check_pair};
use crate::checked::{SoaSlice, SoaSliceMut};
use crate::raw::row_ptr::RowPtr;
use crate::raw::simd::isa::Isa;
use crate::raw::simd::kernel;
use crate::raw::simd::operands::Exclusive;
use crate::row::{Mut, Pointers, Ref, Soa, check_index};

/// How many rows `for_each_at` fetches ahead: enough to cover a miss to main memory.
const READ_AHEAD: usize = 16;

#[inline]
#[track_caller]
pub(crate) fn update_at<T: Soa, R>(
    rows: SoaSliceMut<'_, T>,
    index: usize,
    change: impl FnOnce(&mut T) -> R,
) -> R {
    check_index(index, rows.len);
    // SAFETY: the slice is exclusive, and the index is in bounds.
    unsafe {
        kernel::in_place(
            Exclusive(rows.first.0.add(index)),
            #[inline(always)]
            move |row| RowPtr::<T>(row.0).lend(change),
        )
    }
}

#[inline(always)]
#[track_caller]
pub(crate) fn update_pair<T: Soa, R>(
    rows: SoaSliceMut<'_, T>,
    [a, b]: [usize; 2],
    change: impl FnOnce(&mut T, &mut T) -> R,
) -> R {
    check_pair(a, b, rows.len);
    // SAFETY: the slice is exclusive, and the two rows differ and are in bounds.
    unsafe {
        kernel::in_place(
            (Exclusive(rows.first.0.add(a)), Exclusive(rows.first.0.add(b))),
            #[inline(always)]
            move |(a, b)| {
                RowPtr::<T>(a.0).lend(
                    #[inline(always)]
                    |a| {
                        RowPtr::<T>(b.0).lend(
                            #[inline(always)]
                            |b| change(a, b),
                        )
                    },
                )
            },
        )
    }
}

/// Runs `body` where LLVM knows that `rows` overlap nothing that it captures. See
/// `raw::simd::kernel` for what `body` should look like.
#[inline(always)]
pub(crate) fn in_kernel<T, I, R>(
    rows: &mut [T],
    input: I,
    body: impl FnOnce(&mut [T], I) -> R,
) -> R {
    // SAFETY: the slice is exclusive and is given up, and `body` cannot keep the new one.
    unsafe {
        kernel::run(
            Isa::detect(),
            rows.as_mut_ptr(),
            rows.len(),
            input,
            #[inline(always)]
            move |first, len, input| body(core::slice::from_raw_parts_mut(first, len), input),
        )
    }
}

#[inline]
#[track_caller]
pub(crate) fn for_each_at<T: Soa>(
    rows: SoaSlice<'_, T>,
    indices: impl Iterator<Item = usize>,
    mut visit: impl FnMut(Ref<'_, T>),
) {
    read_ahead(rows.first, rows.len, indices, |index| visit(at(rows, index)));
}

#[inline]
#[track_caller]
pub(crate) fn for_each_at_mut<T: Soa>(
    mut rows: SoaSliceMut<'_, T>,
    indices: impl Iterator<Item = usize>,
    mut visit: impl FnMut(Mut<'_, T>),
) {
    read_ahead(rows.first, rows.len, indices, |index| visit(at_mut(rows.reborrow(), index)));
}

/// Visits the rows at `indices`, each `READ_AHEAD` turns after it was prefetched.
#[inline]
#[track_caller]
fn read_ahead<T: Soa>(
    first: RowPtr<T>,
    len: usize,
    indices: impl Iterator<Item = usize>,
    mut visit: impl FnMut(usize),
) {
    let mut indices = indices.fuse();
    let (mut waiting, mut count) = ([0; READ_AHEAD], 0);
    for (slot, index) in waiting.iter_mut().zip(&mut indices) {
        first.prefetch(index);
        *slot = index;
        count += 1;
    }
    // One loop, so that `visit` has one call site and is inlined.
    let mut turn = 0;
    while count != 0 {
        let index = waiting[turn];
        if let Some(later) = indices.next() {
            first.prefetch(later);
            waiting[turn] = later;
        } else {
            count -= 1;
        }
        turn = (turn + 1) % READ_AHEAD;
        check_index(index, len);
        visit(index);
    }
}
