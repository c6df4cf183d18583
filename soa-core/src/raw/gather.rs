//! Moves rows by a list of indices, one column at a time.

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
    // SAFETY: the caller's contract.
    unsafe { reorder_with(first, order, &mut Vec::new()) }
}

/// As `reorder`, in the spare room of `scratch`.
pub(crate) unsafe fn reorder_with<T: Soa, P: Position>(
    first: RowPtr<T>,
    order: &[P],
    scratch: &mut Vec<MaybeUninit<u8>>,
) {
    debug_assert!(order.iter().all(|position| position.get() < order.len()));
    let mut widest = 0;
    first.for_each_column(|column, _| widest = column.size.max(widest));
    if order.iter().enumerate().all(|(index, position)| position.get() == index) {
        return;
    }
    scratch.reserve(widest * order.len());
    let scratch = scratch.as_mut_ptr().cast();
    // SAFETY: the caller's contract, and the scratch buffer holds any one column.
    first.for_each_column(|column, start| unsafe {
        // Copying first brings the values into the cache in order, before they are read at random.
        ptr::copy_nonoverlapping(start, scratch, column.size * order.len());
        move_column::<P, GATHER>(scratch, start, column.size, order);
    });
}

/// Copies the row of `from` at `indices[k]` to row `k` of `to`.
///
/// # Safety
///
/// Those rows may be read and written, and do not overlap.
#[inline]
pub(crate) unsafe fn gather_rows<T: Soa>(from: RowPtr<T>, to: RowPtr<T>, indices: &[u32]) {
    // SAFETY: the caller's contract.
    from.for_each_column_with(&to, |column, from, to| unsafe {
        move_column::<u32, GATHER>(from, to, column.size, indices);
    });
}

/// Copies row `k` of `from` to the row of `to` at `indices[k]`.
///
/// # Safety
///
/// As `gather_rows`.
#[inline]
pub(crate) unsafe fn scatter_rows<T: Soa>(from: RowPtr<T>, to: RowPtr<T>, indices: &[u32]) {
    // SAFETY: the caller's contract.
    from.for_each_column_with(&to, |column, from, to| unsafe {
        move_column::<u32, SCATTER>(from, to, column.size, indices);
    });
}

/// Whether the indices are those of the source, or of the target.
const GATHER: bool = true;
const SCATTER: bool = false;

#[inline(never)]
unsafe fn move_column<P: Position, const GATHERS: bool>(
    from: *const u8,
    to: *mut u8,
    size: usize,
    indices: &[P],
) {
    #[inline(always)]
    unsafe fn each<P: Position, const GATHERS: bool>(
        (from, to): (*const u8, *mut u8),
        size: usize,
        indices: &[P],
    ) {
        for (place, index) in indices.iter().enumerate() {
            let (source, target) =
                if GATHERS { (index.get(), place) } else { (place, index.get()) };
            // SAFETY: the caller's contract.
            unsafe {
                ptr::copy_nonoverlapping(from.add(source * size), to.add(target * size), size)
            }
        }
    }

    let columns = (from, to);
    // SAFETY: the caller's contract.
    unsafe {
        with_constant_size!(
            size,
            each::<P, GATHERS>(columns, size, indices),
            else each::<P, GATHERS>(columns, size, indices)
        );
    }
}
