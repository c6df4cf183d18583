//! Moves rows by a list of indices, one column at a time.

mod two_steps;

use alloc::vec::Vec;
use core::mem::MaybeUninit;
use core::ptr;

use self::two_steps::HUGE;
use super::copying::copy_bytes;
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
    if order.iter().enumerate().all(|(index, position)| position.get() == index) {
        return;
    }
    let len = order.len();
    scratch.reserve(scratch_bytes(first, len));
    let scratch = scratch.as_mut_ptr().cast::<u8>();
    if HUGE.contains(&len) && two_steps::is_scattered(order) {
        // SAFETY: the caller's contract, and the room has been made.
        return unsafe { two_steps::reorder(first, order, scratch) };
    }
    // SAFETY: the caller's contract, and the scratch buffer holds any one column.
    first.for_each_column(|column, start| unsafe {
        // Copying first brings the values into the cache in order, before they are read at random.
        ptr::copy_nonoverlapping(start, scratch, column.size * len);
        move_columns::<P, GATHER>(&[[scratch, start]], column.size, order);
    });
}

/// What `reorder_with` needs for that many rows.
pub(crate) fn scratch_bytes<T: Soa>(first: RowPtr<T>, len: usize) -> usize {
    let widest = first.widest_column();
    if HUGE.contains(&len) { two_steps::scratch_bytes(widest, len) } else { widest * len }
}

/// Copies the row of `from` at `indices[k]` to row `k` of `to`.
///
/// # Safety
///
/// Those rows may be read and written, and do not overlap.
#[inline]
pub(crate) unsafe fn gather_rows<T: Soa>(from: RowPtr<T>, to: RowPtr<T>, indices: &[u32]) {
    // SAFETY: the caller's contract.
    unsafe { move_rows::<T, GATHER>(from, to, indices) }
}

/// Copies row `k` of `from` to the row of `to` at `indices[k]`.
///
/// # Safety
///
/// As `gather_rows`.
#[inline]
pub(crate) unsafe fn scatter_rows<T: Soa>(from: RowPtr<T>, to: RowPtr<T>, indices: &[u32]) {
    // SAFETY: the caller's contract.
    unsafe { move_rows::<T, SCATTER>(from, to, indices) }
}

/// Whether the indices are those of the source, or of the target.
const GATHER: bool = true;
const SCATTER: bool = false;

/// The most columns of one size that move together, and so share the load of each index.
const SIDE_BY_SIDE: usize = 4;

/// Where a column's values come from, and where they go.
type Route = [*mut u8; 2];

#[inline]
unsafe fn move_rows<T: Soa, const GATHERS: bool>(from: RowPtr<T>, to: RowPtr<T>, indices: &[u32]) {
    let (mut batch, mut count, mut size) = ([[ptr::null_mut(); 2]; SIDE_BY_SIDE], 0, 0);
    from.for_each_column_with(&to, |column, from, to| {
        if count != 0 && (count == SIDE_BY_SIDE || column.size != size) {
            // SAFETY: the caller's contract.
            unsafe { move_columns::<u32, GATHERS>(&batch[..count], size, indices) };
            count = 0;
        }
        (batch[count], size) = ([from, to], column.size);
        count += 1;
    });
    // SAFETY: the caller's contract.
    unsafe { move_columns::<u32, GATHERS>(&batch[..count], size, indices) }
}

#[inline(never)]
unsafe fn move_columns<P: Position, const GATHERS: bool>(
    routes: &[Route],
    size: usize,
    indices: &[P],
) {
    #[inline(always)]
    unsafe fn each<P: Position, const GATHERS: bool, const COUNT: usize>(
        routes: [Route; COUNT],
        size: usize,
        indices: &[P],
    ) {
        for (place, index) in indices.iter().enumerate() {
            let (source, target) =
                if GATHERS { (index.get(), place) } else { (place, index.get()) };
            for [from, to] in routes {
                // SAFETY: the caller's contract.
                unsafe {
                    copy_bytes(
                        from.add(source.wrapping_mul(size)),
                        to.add(target.wrapping_mul(size)),
                        size,
                    )
                }
            }
        }
    }

    // SAFETY: the caller's contract.
    unsafe {
        match (routes, size) {
            (&[a, b, c, d], 4) => each::<P, GATHERS, 4>([a, b, c, d], 4, indices),
            (&[a, b, c], 4) => each::<P, GATHERS, 3>([a, b, c], 4, indices),
            (&[a, b], 4) => each::<P, GATHERS, 2>([a, b], 4, indices),
            (&[a, b, c, d], 8) => each::<P, GATHERS, 4>([a, b, c, d], 8, indices),
            _ => routes.iter().for_each(|&route| {
                with_constant_size!(
                    size,
                    each::<P, GATHERS, 1>([route], size, indices),
                    else each::<P, GATHERS, 1>([route], size, indices)
                );
            }),
        }
    }
}
