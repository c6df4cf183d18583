//! Deals a column's values to a few hundred piles, or collects them again. Each pile is read or
//! written from front to back, so this is fast however long the column is.

use core::ptr;

use super::memory::layout::CACHE_LINE;
use super::prefetch::prefetch;

pub(crate) const DEAL: bool = true;
pub(crate) const COLLECT: bool = false;

/// Copies each value of `column` to or from the next place of the pile that its label names.
///
/// # Safety
///
/// `column` has a value of `size` bytes for each label, and does not overlap `piles`. `next` has the
/// start of each pile, which has a place for each of its labels.
#[inline(never)]
pub(crate) unsafe fn move_piles<const DEALS: bool>(
    [column, piles]: [*mut u8; 2],
    size: usize,
    labels: impl Iterator<Item = usize>,
    next: &mut [usize],
) {
    #[inline(always)]
    unsafe fn each<const DEALS: bool>(
        [column, piles]: [*mut u8; 2],
        size: usize,
        labels: impl Iterator<Item = usize>,
        next: &mut [usize],
    ) {
        for (row, label) in labels.enumerate() {
            // SAFETY: the caller's contract.
            unsafe {
                let next = next.get_unchecked_mut(label);
                let (value, place) = (column.add(row * size), piles.add(*next * size));
                *next += 1;
                // The processor does not follow this many streams by itself.
                prefetch(place.wrapping_add(2 * CACHE_LINE), 1);
                let (from, to) = if DEALS { (value, place) } else { (place, value) };
                ptr::copy_nonoverlapping(from, to, size);
            }
        }
    }

    let places = [column, piles];
    // SAFETY: the caller's contract.
    unsafe {
        with_constant_size!(
            size,
            each::<DEALS>(places, size, labels, next),
            else each::<DEALS>(places, size, labels, next)
        );
    }
}
