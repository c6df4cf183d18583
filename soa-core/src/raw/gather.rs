//! Reorders rows one column at a time, through one scratch buffer.

use alloc::vec::Vec;
use core::mem::MaybeUninit;
use core::ptr;

use super::row_ptr::RowPtr;
use crate::row::Soa;

/// A row's number in an order. `u32` halves the memory that a sort moves.
///
/// # Safety
///
/// `get` returns what `new` was given, if that fits, and does not panic.
pub(crate) unsafe trait Position: Copy + Ord {
    fn new(index: usize) -> Self;
    fn get(self) -> usize;
}

// SAFETY: plain conversions.
unsafe impl Position for u32 {
    #[inline(always)]
    fn new(index: usize) -> Self {
        index as u32
    }

    #[inline(always)]
    fn get(self) -> usize {
        self as usize
    }
}

// SAFETY: no conversion.
unsafe impl Position for usize {
    #[inline(always)]
    fn new(index: usize) -> Self {
        index
    }

    #[inline(always)]
    fn get(self) -> usize {
        self
    }
}

/// Makes row `k` the old row `order[k]`. Once the first column moves, nothing can fail.
///
/// # Safety
///
/// `order` is a permutation, and the caller has exclusive access to that many rows from `first`.
pub(crate) unsafe fn reorder<T: Soa, P: Position>(first: RowPtr<T>, order: &[P]) {
    debug_assert!(order.iter().all(|position| position.get() < order.len()));
    if order.iter().enumerate().all(|(index, position)| position.get() == index) {
        return;
    }
    let mut widest = 0;
    first.for_each_column(|column, _| widest = column.size.max(widest));
    let mut scratch = Vec::<MaybeUninit<u8>>::with_capacity(widest * order.len());
    let scratch = scratch.as_mut_ptr().cast();
    // SAFETY: the caller's contract, and the scratch buffer holds any one column.
    first.for_each_column(|column, start| unsafe {
        reorder_column(start, column.size, order, scratch)
    });
}

#[inline(never)]
unsafe fn reorder_column<P: Position>(column: *mut u8, size: usize, order: &[P], scratch: *mut u8) {
    #[inline(always)]
    unsafe fn gather<P: Position>(from: *const u8, to: *mut u8, size: usize, order: &[P]) {
        for (index, position) in order.iter().enumerate() {
            // SAFETY: both are below `order.len()`.
            unsafe {
                ptr::copy_nonoverlapping(
                    from.add(position.get() * size),
                    to.add(index * size),
                    size,
                )
            }
        }
    }

    // SAFETY: the contract of `reorder`.
    unsafe {
        // Copying first brings the values into the cache in order, before they are read at random.
        ptr::copy_nonoverlapping(column, scratch, size * order.len());
        with_constant_size!(
            size, gather(scratch, column, size, order), else gather(scratch, column, size, order)
        );
    }
}
