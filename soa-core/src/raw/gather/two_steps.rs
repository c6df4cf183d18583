//! Splits a permutation of more rows than fit the cache into two that stay within it.
//!
//! The first reorders each block of rows in itself, into the order in which they will be wanted. The
//! second then reads every block from front to back.

use core::mem::MaybeUninit;
use core::ops::RangeInclusive;
use core::{array, ptr, slice};

use super::{GATHER, Position, move_columns};
use crate::raw::piles::{COLLECT, move_piles};
use crate::raw::row_ptr::RowPtr;
use crate::row::{Column, Soa};

/// The numbers of rows for which it pays.
pub(super) const HUGE: RangeInclusive<usize> =
    (if cfg!(test) { 1 << 10 } else { 1 << 21 })..=u32::MAX as usize;
/// With more, the second step would have more streams than the cache keeps.
const BLOCKS: usize = 256;

/// Whether most rows come from far away from all those just before them.
pub(super) fn is_scattered<P: Position>(order: &[P]) -> bool {
    const SAMPLES: usize = 64;
    let is_far = |stretch: &&[P]| {
        let distances = stretch[1..8].iter().map(|other| other.get().abs_diff(stretch[0].get()));
        distances.min() > Some(order.len() / 1024)
    };
    order.chunks_exact(order.len() / SAMPLES).filter(is_far).count() > SAMPLES / 2
}

fn block_rows(len: usize) -> usize {
    len.div_ceil(BLOCKS).next_power_of_two()
}

/// Room for an aligned list of positions, a block of a column, and a column.
pub(super) fn scratch_bytes(widest: usize, len: usize) -> usize {
    let columns = widest.saturating_mul(len.saturating_add(block_rows(len)));
    len.saturating_add(1).saturating_mul(size_of::<u32>()).saturating_add(columns)
}

/// # Safety
///
/// As `super::reorder`, for a `HUGE` number of rows. `scratch` has `scratch_bytes`.
pub(super) unsafe fn reorder<T: Soa, P: Position>(first: RowPtr<T>, order: &[P], scratch: *mut u8) {
    let (len, rows) = (order.len(), block_rows(order.len()));
    let (shift, starts) =
        (rows.ilog2(), array::from_fn::<_, BLOCKS, _>(|block| block.saturating_mul(rows)));
    let blocks = || order.iter().map(move |row| row.get() >> shift);
    // SAFETY: the caller's contract. Each block is wanted exactly as often as it has rows, so `wanted`
    // is filled with a permutation of each.
    unsafe {
        let list = scratch.add(scratch.addr().wrapping_neg() % align_of::<u32>());
        let wanted = slice::from_raw_parts_mut(list.cast::<MaybeUninit<u32>>(), len);
        let mut next = starts;
        for (row, block) in order.iter().zip(blocks()) {
            wanted[next[block]].write((row.get() & (rows - 1)) as u32);
            next[block] += 1;
        }
        let wanted = slice::from_raw_parts(list.cast::<u32>(), len);
        let block = list.add(size_of_val(wanted));
        let column = block.add(first.widest_column() * rows);
        first.for_each_column(|Column { size, .. }, home| {
            for (start, wanted) in starts.into_iter().zip(wanted.chunks(rows)) {
                ptr::copy_nonoverlapping(home.add(start * size), block, wanted.len() * size);
                move_columns::<u32, GATHER>(&[[block, column.add(start * size)]], size, wanted);
            }
            move_piles::<COLLECT>([home, column], size, blocks(), &mut { starts });
        });
    }
}
