//! Closes the gaps that `retain` leaves in a block of rows, column by column.

use core::ptr;

use super::isa::Isa;
use super::marks::{WORD, mask_of};
use crate::raw::row_ptr::RowPtr;
use crate::row::Soa;

/// The most rows that wait for their move. Fewer make runs too short for the prefetcher.
pub(crate) const BLOCK: usize = 4096;

/// The most columns of one size that move together. One alone does not keep memory busy.
const SIDE_BY_SIDE: usize = 4;

/// From this many bytes on, moving a run of rows at once beats moving each.
const LONG_RUN: usize = 192;

/// Which rows of a block stay.
pub(crate) struct Selection {
    /// Invariant: no bit at or past `rows` is set.
    masks: [u64; BLOCK / WORD],
    pub(crate) rows: usize,
    pub(crate) kept: usize,
}

impl Selection {
    /// Panics if there are more than `BLOCK` verdicts.
    pub(crate) fn new(keep: &[bool]) -> Self {
        let mut masks = [0; BLOCK / WORD];
        for (word, marks) in keep.chunks(WORD).enumerate() {
            masks[word] = mask_of(marks);
        }
        let used = &masks[..keep.len().div_ceil(WORD)];
        let kept = used.iter().map(|mask| mask.count_ones() as usize).sum();
        Self { masks, rows: keep.len(), kept }
    }

    /// Chooses every row from `first` on.
    pub(crate) fn choose_from(&mut self, first: usize) {
        for row in first..self.rows {
            let (mask, bit) = (&mut self.masks[row / WORD], 1 << (row % WORD));
            self.kept += usize::from(*mask & bit == 0);
            *mask |= bit;
        }
    }

    /// The rows that are not chosen, in order.
    #[inline]
    pub(crate) fn rejected(&self) -> impl Iterator<Item = usize> {
        let (mut word, mut rest, mut left) = (0, !self.masks[0], self.rows - self.kept);
        core::iter::from_fn(move || {
            left = left.checked_sub(1)?;
            while rest == 0 {
                word += 1;
                rest = !self.masks[word];
            }
            let row = word * WORD + rest.trailing_zeros() as usize;
            rest &= rest - 1;
            Some(row)
        })
    }

    /// Moves the chosen rows of the block at `block` next to each other, in order, to start `shift`
    /// rows before it.
    ///
    /// # Safety
    ///
    /// The caller has exclusive access from there to the block's end, and only the chosen rows in
    /// that range are live.
    pub(crate) unsafe fn compact<T: Soa>(&self, isa: Isa, block: RowPtr<T>, shift: usize) {
        let (mut batch, mut count, mut size) = ([ptr::null_mut(); SIDE_BY_SIDE], 0, 0);
        block.for_each_column(|column, start| {
            if count == SIDE_BY_SIDE || column.size != size {
                // SAFETY: the caller's contract.
                unsafe { self.compact_columns(isa, &batch[..count], size, shift) };
                (count, size) = (0, column.size);
            }
            batch[count] = start;
            count += 1;
        });
        // SAFETY: the caller's contract.
        unsafe { self.compact_columns(isa, &batch[..count], size, shift) }
    }

    unsafe fn compact_columns(&self, isa: Isa, columns: &[*mut u8], size: usize, shift: usize) {
        let masks = &self.masks[..self.rows.div_ceil(WORD)];
        // A vector loads rows whether or not they are chosen, so it takes only whole words.
        let whole = &masks[..self.rows / WORD];
        // SAFETY: the caller's contract.
        let shuffled = unsafe { shuffle(isa, whole, columns, size, shift) };
        let (words_done, rows_kept) = shuffled.map_or((0, 0), |kept| (whole.len(), kept));
        let masks = &masks[words_done..];
        let has_long_runs =
            size.saturating_mul(self.kept) / (self.rows - self.kept + 1) >= LONG_RUN;
        for column in columns {
            // SAFETY: the caller's contract, for what the shuffles have left.
            unsafe {
                let from = column.add(words_done * WORD * size);
                let to = column.sub(shift * size).add(rows_kept * size);
                if has_long_runs {
                    run_by_run(masks, from, to, size);
                } else {
                    with_constant_size!(
                        size,
                        one_by_one(masks, from, to, size),
                        else run_by_run(masks, from, to, size)
                    );
                }
            }
        }
    }
}

/// Compacts with vector instructions and returns the rows kept, or `None` if there are none that
/// can.
#[allow(unused_variables, reason = "most targets have no such path")]
unsafe fn shuffle(
    isa: Isa,
    masks: &[u64],
    columns: &[*mut u8],
    size: usize,
    shift: usize,
) -> Option<usize> {
    #[cfg(all(avx512_kernel, target_pointer_width = "64", not(miri)))]
    if isa.kernel() == super::isa::Kernel::Avx512 {
        // SAFETY: the caller's contract, and `Isa` vouches for the instructions.
        return unsafe { super::compact_avx512::compact(masks, columns, size, shift) };
    }
    #[cfg(all(avx2_kernel, target_pointer_width = "64", not(miri)))]
    if isa.kernel() >= super::isa::Kernel::Avx2 {
        // SAFETY: the caller's contract, and `Isa` vouches for the instructions.
        return unsafe { super::compact_avx2::compact(masks, columns, size, shift) };
    }
    None
}

#[inline(always)]
unsafe fn one_by_one(masks: &[u64], from: *mut u8, mut to: *mut u8, size: usize) {
    for (word, mut mask) in masks.iter().copied().enumerate() {
        while mask != 0 {
            let row = word * WORD + mask.trailing_zeros() as usize;
            // SAFETY: a set bit is a row of the block, and `to` has not passed it.
            unsafe {
                ptr::copy(from.add(row * size), to, size);
                to = to.add(size);
            }
            mask &= mask - 1;
        }
    }
}

unsafe fn run_by_run(masks: &[u64], from: *mut u8, mut to: *mut u8, size: usize) {
    for (word, mut mask) in masks.iter().copied().enumerate() {
        while mask != 0 {
            let skipped = mask.trailing_zeros();
            let bytes = (mask >> skipped).trailing_ones() as usize * size;
            // SAFETY: set bits are rows of the block, and `to` has not passed them.
            unsafe {
                ptr::copy(from.add((word * WORD + skipped as usize) * size), to, bytes);
                to = to.add(bytes);
            }
            // The carry runs through the lowest run of ones, and clears it.
            mask &= mask.wrapping_add(1 << skipped);
        }
    }
}
