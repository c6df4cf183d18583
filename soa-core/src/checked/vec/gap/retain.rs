//! Drops the rows after a hole that fail a test.

use core::mem::{MaybeUninit, needs_drop};
use core::ops::Range;

use super::Gap;
use crate::raw::row_ptr::RowPtr;
use crate::raw::simd::compact::{BLOCK, Selection};
use crate::raw::simd::isa::Isa;
use crate::raw::simd::kernel;
use crate::raw::simd::operands::Exclusive;
use crate::row::{Mut, Pointers, Ref, Soa, detour};

/// Up to this many rows, moving them one by one is faster than starting a kernel.
const SHORT: usize = 96;

impl<T: Soa> Gap<'_, T> {
    /// Keeps those of the rows after the hole for which `keep` is true.
    #[inline]
    pub(crate) fn retain(self, mut keep: impl FnMut(Ref<'_, T>) -> bool) {
        self.keep_where(
            #[inline(always)]
            // SAFETY: `keep_where` passes on only live rows, and `keep` cannot keep a view.
            move |row| keep(unsafe { row.0.row() }),
        );
    }

    /// As `retain`, with mutable views.
    #[inline]
    #[allow(clippy::redundant_closure, reason = "a call through `&mut` would not be forced inline")]
    pub(crate) fn retain_mut(self, mut keep: impl FnMut(Mut<'_, T>) -> bool) {
        self.keep_where(
            #[inline(always)]
            // SAFETY: as in `retain`, and the container is borrowed exclusively.
            move |row| unsafe {
                row.stage(
                    #[inline(always)]
                    |row| keep(row),
                )
            },
        );
    }

    /// As `retain`, with each row lent.
    #[inline]
    #[allow(clippy::redundant_closure, reason = "a call through `&mut` would not be forced inline")]
    pub(crate) fn retain_lent(self, mut keep: impl FnMut(&mut T) -> bool) {
        self.keep_where(
            #[inline(always)]
            // SAFETY: as in `retain_mut`.
            move |row| unsafe {
                row.lend(
                    #[inline(always)]
                    |row| keep(row),
                )
            },
        );
    }

    /// A rejected row is dropped before the next is asked about.
    #[inline(always)]
    fn keep_where(mut self, mut keep: impl FnMut(RowPtr<T>) -> bool) {
        if self.end - self.next > SHORT {
            return self.keep_where_by_blocks(keep);
        }
        while self.next < self.end {
            // SAFETY: the row is before `end`, so it is live.
            if ask(unsafe { self.first.add(self.next) }, &mut keep) {
                self.keep();
            } else {
                self.next += 1;
                // SAFETY: the row was live, and is now in the hole.
                unsafe { self.first.add(self.next - 1).drop_rows(1) };
            }
        }
    }

    /// The moves wait until a block of rows has been asked about, so that they go column by column.
    #[inline(never)]
    fn keep_where_by_blocks<F: FnMut(RowPtr<T>) -> bool>(mut self, mut keep: F) {
        /// Moves a block when it is dropped, on a panic too.
        struct Pending<'g, 'a, T: Soa> {
            gap: &'g mut Gap<'a, T>,
            /// Invariant: these say which of the next rows after the hole are live.
            marks: &'g mut [bool],
        }

        impl<T: Soa> Drop for Pending<'_, '_, T> {
            fn drop(&mut self) {
                // SAFETY: the invariant.
                unsafe { self.gap.keep_marked(self.marks) }
            }
        }

        let mut room = [MaybeUninit::<bool>::uninit(); BLOCK];
        while self.next < self.end {
            let count = BLOCK.min(self.end - self.next);
            // SAFETY: `count` rows after the hole are live, so all their marks start as true. The
            // kernel has those rows and marks to itself, and clears a mark before it drops the row.
            unsafe {
                let block = self.first.add(self.next);
                room[..count].fill(MaybeUninit::new(true));
                let marks = core::slice::from_raw_parts_mut(room.as_mut_ptr().cast(), count);
                let pending = Pending { gap: &mut self, marks };
                // The closure goes in and out by value, as the kernel needs it.
                keep = kernel::run(
                    Isa::detect(),
                    (Exclusive(block.0), pending.marks.as_mut_ptr()),
                    count,
                    (),
                    #[inline(always)]
                    move |(Exclusive(block), marks), count, ()| {
                        let block = RowPtr::<T>(block);
                        if const { needs_drop::<T>() } {
                            let mut index = 0;
                            loop {
                                index = next_rejected(block, index..count, &mut keep);
                                if index == count {
                                    break;
                                }
                                *marks.add(index) = false;
                                block.add(index).drop_rows(1);
                                index += 1;
                            }
                        } else {
                            for index in 0..count {
                                *marks.add(index) = ask(block.add(index), &mut keep);
                            }
                        }
                        keep
                    },
                );
            }
        }
    }

    /// Moves the hole past one row for each mark, and keeps the marked ones.
    ///
    /// # Safety
    ///
    /// That many rows follow the hole, and only the marked ones are live.
    unsafe fn keep_marked(&mut self, marks: &[bool]) {
        self.debug_check();
        debug_assert!(marks.len() <= self.end - self.next);
        let selection = Selection::new(marks);
        if self.kept != self.next || selection.kept != marks.len() {
            // SAFETY: the caller's contract, and the hole lies just before the block.
            unsafe {
                selection.compact(Isa::detect(), self.first.add(self.next), self.next - self.kept)
            }
        }
        self.kept += selection.kept;
        self.next += marks.len();
    }
}

/// The first of `rows` that fails the test, or their end. This loop stays scalar, so it is unrolled.
///
/// # Safety
///
/// The rows are live.
#[inline(always)]
unsafe fn next_rejected<T: Soa>(
    first: RowPtr<T>,
    Range { mut start, end }: Range<usize>,
    keep: &mut impl FnMut(RowPtr<T>) -> bool,
) -> usize {
    const UNROLLED: usize = 8;
    // SAFETY: each index is before `end`.
    let row = |index: usize| unsafe { first.add(index) };
    while end - start >= UNROLLED {
        for offset in 0..UNROLLED {
            if !ask(row(start + offset), keep) {
                return start + offset;
            }
        }
        start += UNROLLED;
    }
    while start < end && ask(row(start), keep) {
        start += 1;
    }
    start
}

/// Calls `keep` from its one call site, for both paths.
#[inline(always)]
fn ask<T: Soa>(row: RowPtr<T>, keep: &mut impl FnMut(RowPtr<T>) -> bool) -> bool {
    detour::<T::__Pointers, _, _, _>(keep, row)
}

#[cfg(test)]
mod tests;
