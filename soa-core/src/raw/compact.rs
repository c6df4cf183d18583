//! Closes the gaps that `retain` leaves in a block of rows, one column at a time.

use core::ptr;

use super::isa::Isa;

/// The most rows that wait for their move. Fewer make runs too short for the prefetcher.
pub(crate) const BLOCK: usize = 4096;
/// The rows of one mask.
pub(super) const WORD: usize = u64::BITS as usize;

/// Which rows of a block stay.
pub(crate) struct Selection {
    /// Invariant: no bit at or past `rows` is set.
    masks: [u64; BLOCK / WORD],
    rows: usize,
    pub(crate) kept: usize,
}

impl Selection {
    /// Panics if there are more than `BLOCK` verdicts.
    pub(crate) fn new(keep: &[bool]) -> Self {
        let mut masks = [0; BLOCK / WORD];
        let (words, rest) = keep.as_chunks::<WORD>();
        for (number, word) in words.iter().enumerate() {
            for (byte, eight) in word.as_chunks::<8>().0.iter().enumerate() {
                // The product gathers the low bit of each byte into the top byte.
                let bits =
                    u64::from_le_bytes(eight.map(u8::from)).wrapping_mul(0x0102_0408_1020_4080);
                masks[number] |= (bits >> 56) << (8 * byte);
            }
        }
        for (bit, &keep) in rest.iter().enumerate() {
            masks[words.len()] |= u64::from(keep) << bit;
        }
        let used = &masks[..keep.len().div_ceil(WORD)];
        let kept = used.iter().map(|mask| mask.count_ones() as usize).sum();
        Self { masks, rows: keep.len(), kept }
    }

    /// Moves the chosen values of the block at `from` next to each other at `to`, in order.
    ///
    /// # Safety
    ///
    /// Both are in one column of `size`-byte values, with `to <= from`. The caller has exclusive
    /// access from `to` to the block's end, and only the chosen values there are live.
    pub(crate) unsafe fn compact(&self, isa: Isa, mut from: *mut u8, mut to: *mut u8, size: usize) {
        let mut masks = &self.masks[..self.rows.div_ceil(WORD)];
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))]
        if isa.has_avx2() {
            // A vector loads rows whether or not they are chosen, so it takes only whole words.
            let (whole, rest) = masks.split_at(self.rows / WORD);
            // SAFETY: the caller's contract, and `Isa` vouches for the instructions.
            if let Some(end) = unsafe { super::compact_avx2::compact(whole, from, to, size) } {
                (masks, from, to) = (rest, from.wrapping_add(whole.len() * WORD * size), end);
            }
        }
        let _ = (isa, &mut masks, &mut from, &mut to);
        // SAFETY: the caller's contract.
        unsafe {
            with_constant_size!(size, one_by_one(masks, from, to, size), else run_by_run(masks, from, to, size));
        }
    }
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
