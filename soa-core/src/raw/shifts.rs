//! Reorders rows by moving whole runs of them, one column at a time.

use alloc::vec::Vec;
use core::mem::MaybeUninit;
use core::ptr;

use super::gather::Position;
use super::memory::layout::CACHE_LINE;
use super::prefetch::prefetch;
use super::row_ptr::{RowPtr, bytes};
use super::simd::lanes::vectorised;
use crate::row::Soa;

/// How many bytes ahead the runs of a column are fetched.
const AHEAD: usize = 4096;
/// That is done from this many rows on.
const UNCACHED: usize = 1 << 18;

/// # Safety
///
/// The caller has exclusive access to `len` rows from `first`.
#[inline]
pub(crate) unsafe fn reverse<T: Soa>(first: RowPtr<T>, len: usize) {
    // SAFETY: the caller's contract.
    first.for_each_column(|column, start| unsafe { reverse_column(start, column.size, len) });
}

unsafe fn reverse_column(first: *mut u8, size: usize, len: usize) {
    #[inline(always)]
    unsafe fn swap_ends(low: &mut [MaybeUninit<u8>], high: &mut [MaybeUninit<u8>], size: usize) {
        let (half, low, high) = (low.len() / size, low.as_mut_ptr(), high.as_mut_ptr());
        for row in 0..half {
            // SAFETY: the two halves are equally long. `MaybeUninit` carries padding and pointers.
            unsafe {
                ptr::swap_nonoverlapping(
                    low.add(row * size),
                    high.add((half - 1 - row) * size),
                    size,
                )
            }
        }
    }

    // SAFETY: the caller's contract, and the halves do not overlap.
    unsafe {
        let half = |start: usize| bytes(first.add(start * size), len / 2 * size);
        vectorised(
            (half(0), half(len - len / 2)),
            #[inline(always)]
            |(low, high), _| with_constant_size!(size, swap_ends(low, high, size), else swap_ends(low, high, size)),
        );
    }
}

/// Moves the row at each of `tail` to just after as many of the first `head` rows as `places` says.
/// Once the first column moves, nothing can fail.
///
/// # Safety
///
/// `tail` has each of the rows after those once, and the caller has exclusive access to them all.
/// There are as many `places`, which never fall, and are at most `head`.
pub(crate) unsafe fn insert_tail<T: Soa, P: Position>(
    first: RowPtr<T>,
    head: usize,
    tail: &[P],
    places: &[usize],
) {
    let mut scratch = Vec::<MaybeUninit<u8>>::with_capacity(first.widest_column() * tail.len());
    let saved = scratch.as_mut_ptr().cast::<u8>();
    // SAFETY: the caller's contract, and the scratch buffer holds the tail of any one column.
    first.for_each_column(|column, start| unsafe {
        ptr::copy_nonoverlapping(start.add(head * column.size), saved, tail.len() * column.size);
        insert_in_column([saved, start], column.size, head, tail, places);
    });
}

#[inline(never)]
unsafe fn insert_in_column<P: Position>(
    [saved, start]: [*mut u8; 2],
    size: usize,
    head: usize,
    tail: &[P],
    places: &[usize],
) {
    let lines_ahead = if head < UNCACHED { 0 } else { AHEAD / CACHE_LINE };
    let insert = |size: usize| {
        let mut end = head;
        for (earlier, (row, &place)) in tail.iter().zip(places).enumerate().rev() {
            // The processor does not foresee runs that are each copied forwards, but come backwards.
            for offset in (place * size..end * size).step_by(CACHE_LINE).take(lines_ahead) {
                prefetch(start.wrapping_add(offset).wrapping_sub(AHEAD), 1);
            }
            // SAFETY: the caller's contract. Each run moves up, to where later ones have left.
            unsafe {
                let gap = start.add((place + earlier) * size);
                ptr::copy(start.add(place * size), gap.add(size), (end - place) * size);
                ptr::copy_nonoverlapping(saved.add((row.get() - head) * size), gap, size);
            }
            end = place;
        }
    };
    with_constant_size!(size in [4 8], insert(size), insert(size));
}
