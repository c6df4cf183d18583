//! Comparison sorts of more rows than fit the cache. Each compares only rows below `len`.

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::mem::MaybeUninit;
use core::ptr;

use super::{Method, arrange};
use crate::raw::gather::{Position, reorder_with};
use crate::raw::order::samples::{self, Ranges};
use crate::raw::piles::{COLLECT, DEAL, move_piles};
use crate::raw::row_ptr::RowPtr;
use crate::row::{Column, Soa};

fn split<P: Position>(
    len: usize,
    method: impl Method,
    compare: &mut impl FnMut(usize, usize) -> Ordering,
) -> Ranges {
    samples::split(
        len,
        compare,
        |compare, a: P, b: P| compare(a.get(), b.get()).is_lt(),
        |compare, rows| arrange(method, rows, compare),
    )
}

/// Finds the order, and moves no row.
pub(super) fn order<P: Position>(
    len: usize,
    method: impl Method,
    compare: &mut impl FnMut(usize, usize) -> Ordering,
) -> Vec<P> {
    let ranges = split::<P>(len, method, compare);
    let mut order = ranges.order();
    ranges.iter().for_each(|range| arrange(method, &mut order[range], compare));
    order
}

/// Rows that have been dealt to their ranges. Dropping it puts them back in their old order.
struct Dealt<'a, T: Soa> {
    /// Invariant: it has the rows of `ranges` to itself, and `scratch` has room for any one column.
    first: RowPtr<T>,
    len: usize,
    ranges: &'a Ranges,
    scratch: &'a mut Vec<MaybeUninit<u8>>,
    next: &'a mut [usize],
}

impl<T: Soa> Dealt<'_, T> {
    fn move_rows<const DEALS: bool>(&mut self) {
        let scratch = self.scratch.as_mut_ptr().cast();
        self.first.for_each_column(|Column { size, .. }, home| {
            self.next.copy_from_slice(self.ranges.starts());
            let places = if DEALS { [scratch, home] } else { [home, scratch] };
            // SAFETY: the invariants. Either way, the column gets each of its values back once.
            unsafe {
                ptr::copy_nonoverlapping(home, scratch, size * self.len);
                move_piles::<DEALS>(places, size, self.ranges.labels(), self.next);
            }
        });
    }
}

impl<T: Soa> Drop for Dealt<'_, T> {
    fn drop(&mut self) {
        self.move_rows::<COLLECT>();
    }
}

/// Moves the rows to their ranges first, so that each range is sorted in one stretch of memory.
///
/// # Safety
///
/// The caller has exclusive access to `len` rows from `first`, and each number fits a `P`.
pub(super) unsafe fn sort<T: Soa, P: Position>(
    first: RowPtr<T>,
    len: usize,
    method: impl Method,
    compare: &mut impl FnMut(usize, usize) -> Ordering,
) {
    let ranges = &split::<P>(len, method, compare);
    let mut order = Vec::from_iter((0..len).map(P::new));
    let scratch = &mut Vec::with_capacity(first.widest_column() * len);
    let next = &mut ranges.starts().to_vec();
    let mut dealt = Dealt { first, len, ranges, scratch, next };
    dealt.move_rows::<DEAL>();
    ranges.iter().for_each(|range| arrange(method, &mut order[range], compare));
    core::mem::forget(dealt);
    for range in ranges.iter() {
        let (start, order) = (range.start, &mut order[range]);
        order.iter_mut().for_each(|row| *row = P::new(row.get() - start));
        // SAFETY: the caller's contract, and `arrange` has only moved the range's numbers around.
        unsafe { reorder_with(first.add(start), order, scratch) }
    }
}

/// The thresholds of these paths are low in this build.
#[cfg(test)]
mod tests {
    use alloc::vec::Vec;
    use std::panic::{AssertUnwindSafe, catch_unwind};

    use crate::checked::SoaVec;
    use crate::row::Ref;

    fn rows(len: u32, values: u32) -> Vec<[u32; 2]> {
        let scramble =
            |index: u32| index.wrapping_mul(0x9e37_79b9).rotate_left(13).wrapping_mul(77_777);
        (0..len).map(|index| [scramble(index) % values, index]).collect()
    }

    #[test]
    fn many_rows_sort_stably() {
        for (len, values) in
            [(1024, u32::MAX), (1500, 5), (if cfg!(miri) { 1025 } else { 40_001 }, 9000)]
        {
            let mut expected = rows(len, values);
            let [mut compared, mut permuted] = [(); 2].map(|()| SoaVec::from(expected.clone()));
            compared.sort_by(|a, b| a.0[0].cmp(b.0[0]));
            permuted.permute(&permuted.argsort_by(|a, b| a.0[0].cmp(b.0[0])));
            expected.sort_by_key(|row| row[0]);
            assert!(compared.to_vec() == expected && permuted.to_vec() == expected);
        }
    }

    #[test]
    fn a_late_panic_leaves_the_old_order() {
        let before = rows(1100, 500);
        let mut calls = 0;
        SoaVec::from(before.clone()).sort_unstable_by(|a, b| (calls += 1, a.0[0].cmp(b.0[0])).1);
        let mut sorted = SoaVec::from(before.clone());
        let compare = |a: Ref<'_, [u32; 2]>, b: Ref<'_, [u32; 2]>| {
            calls -= 1;
            assert!(calls != 0, "the last comparison");
            a.0[0].cmp(b.0[0])
        };
        assert!(catch_unwind(AssertUnwindSafe(|| sorted.sort_unstable_by(compare))).is_err());
        assert!(sorted.to_vec() == before);
    }
}
