//! Drops the rows after a hole that fail a test.

use core::mem::{MaybeUninit, needs_drop};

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

    /// The drops and moves wait until a block of rows has been asked about, so that the test is
    /// vectorised, and the moves go column by column.
    #[inline(never)]
    fn keep_where_by_blocks<F: FnMut(RowPtr<T>) -> bool>(mut self, mut keep: F) {
        /// Ends a block when it is dropped, on a panic too.
        struct Pending<'g, 'a, T: Soa> {
            gap: &'g mut Gap<'a, T>,
            /// Invariant: there are this many live rows after the hole.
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
            // SAFETY: `count` rows after the hole are live, and the kernel has them and their marks to
            // itself. The marks start as true, so that a panic keeps the rows that it passes over.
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
                        for index in 0..count {
                            *marks.add(index) = ask(block.add(index), &mut keep);
                        }
                        keep
                    },
                );
            }
        }
    }

    /// Moves the hole past one row for each mark. It keeps the marked ones, and drops the others.
    ///
    /// # Safety
    ///
    /// That many live rows follow the hole.
    unsafe fn keep_marked(&mut self, marks: &[bool]) {
        /// If a drop panics, the rejected rows after it stay, as in a `Vec`.
        struct Compaction<'g, 'a, T: Soa> {
            gap: &'g mut Gap<'a, T>,
            selection: &'g mut Selection,
            /// Invariant: in the block after the hole, the rejected rows before this one are gone.
            first_undropped: usize,
        }

        impl<T: Soa> Drop for Compaction<'_, '_, T> {
            fn drop(&mut self) {
                let Self { gap, selection, first_undropped } = self;
                selection.choose_from(*first_undropped);
                if gap.kept != gap.next || selection.kept != selection.rows {
                    let shift = gap.next - gap.kept;
                    // SAFETY: only the chosen rows are live, and the hole lies just before the block.
                    unsafe { selection.compact(Isa::detect(), gap.first.add(gap.next), shift) }
                }
                gap.kept += selection.kept;
                gap.next += selection.rows;
            }
        }

        self.debug_check();
        debug_assert!(marks.len() <= self.end - self.next);
        let (first, next, selection) = (self.first, self.next, &mut Selection::new(marks));
        let mut afterwards = Compaction { gap: self, selection, first_undropped: 0 };
        if const { needs_drop::<T>() } {
            for row in afterwards.selection.rejected() {
                afterwards.first_undropped = row + 1;
                // SAFETY: the caller's contract, and each row comes once.
                drop(unsafe { first.add(next + row).read() });
            }
        }
        afterwards.first_undropped = marks.len();
    }
}

/// Calls `keep` from its one call site, for both paths.
#[inline(always)]
fn ask<T: Soa>(row: RowPtr<T>, keep: &mut impl FnMut(RowPtr<T>) -> bool) -> bool {
    detour::<T::__Pointers, _, _, _>(keep, row)
}

#[cfg(test)]
mod tests;
