//! The innermost loops, which LLVM vectorises.

use core::mem::MaybeUninit;

use super::{SoaSlice, SoaSliceMut};
use crate::raw::row_ptr::RowPtr;
use crate::row::{Mut, Pointers, Ref, Soa};

/// `for`, without the calls that a `Range` costs in a debug build.
macro_rules! each_index {
    ($index:ident < $len:expr, $body:expr) => {{
        let mut $index = 0;
        while $index < $len {
            $body;
            $index += 1;
        }
    }};
}

/// `visit` is also given the index.
#[inline(always)]
pub(crate) fn visit_each<'a, T: Soa>(
    rows: SoaSlice<'a, T>,
    mut visit: impl FnMut(usize, Ref<'a, T>),
) {
    // SAFETY: each index is in bounds.
    each_index!(index < rows.len, visit(index, unsafe { rows.first.0.add(index).row() }));
}

#[inline(always)]
pub(crate) fn copy_each<T: Soa + Copy>(rows: SoaSlice<'_, T>, mut visit: impl FnMut(T)) {
    // SAFETY: each index is in bounds, and the row is `Copy`.
    each_index!(index < rows.len, visit(unsafe { rows.first.0.add(index).read() }));
}

/// The small fields of the row are on the stack during its turn, if an optimiser can use that.
#[inline(always)]
pub(crate) fn stage_each<T: Soa>(rows: SoaSliceMut<'_, T>, mut visit: impl FnMut(Mut<'_, T>)) {
    // SAFETY: the slice is exclusive, and each index is in bounds. `visit` takes a view of any
    // lifetime, so it cannot keep one that points at a staged field.
    unsafe {
        #[cfg(unoptimised)]
        each_index!(index < rows.len, visit(rows.first.0.add(index).row_mut()));
        #[cfg(not(unoptimised))]
        each_index!(
            index < rows.len,
            rows.first.0.add(index).staged(
                #[inline(always)]
                |row| visit(row.row_mut())
            )
        );
    }
}

#[inline(always)]
#[cfg(not(unoptimised))]
pub(crate) fn lend_each<T: Soa>(rows: SoaSliceMut<'_, T>, mut change: impl FnMut(&mut T)) {
    // SAFETY: the slice is exclusive, and each index is in bounds.
    unsafe {
        each_index!(
            index < rows.len,
            rows.first.add(index).lend(
                #[inline(always)]
                |row| change(row)
            )
        );
    }
}

/// Without an optimiser, one guard for the loop is cheaper than one for each field of each row.
#[inline(always)]
#[cfg(unoptimised)]
pub(crate) fn lend_each<T: Soa>(rows: SoaSliceMut<'_, T>, mut change: impl FnMut(&mut T)) {
    struct Loan<'a, T: Soa> {
        rows: SoaSliceMut<'a, T>,
        /// Invariant: while `change` runs, the row at this index is in `row`.
        index: usize,
        row: *mut T,
    }

    impl<T: Soa> Drop for Loan<'_, T> {
        fn drop(&mut self) {
            if self.index < self.rows.len {
                // SAFETY: only `change` can have ended the loop early.
                unsafe { self.rows.first.0.add(self.index).write(self.row) }
            }
        }
    }

    let mut room = MaybeUninit::<T>::uninit();
    let mut loan = Loan { rows, index: 0, row: room.as_mut_ptr() };
    while loan.index < loan.rows.len {
        // SAFETY: the slice is exclusive, and the index is in bounds. The copy owns the row until it
        // is written back, and is never dropped.
        unsafe {
            let home = loan.rows.first.0.add(loan.index);
            home.read_into::<false>(loan.row);
            change(&mut *loan.row);
            home.write(loan.row);
        }
        loan.index += 1;
    }
}

/// The start and the length of each block of at most `size` of `len` rows.
#[inline(always)]
pub(crate) fn blocks(len: usize, size: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..len.div_ceil(size)).map(move |block| (block * size, size.min(len - block * size)))
}

/// Calls `body` on each of the `blocks`.
///
/// The length of a whole block is a constant, so that its loop has no remainder, and can keep values
/// in registers. `body` still has one call site: see `Pointers::enter`.
#[inline(always)]
pub(crate) fn for_each_block<const SIZE: usize, T: Soa, B: FnMut(usize, usize)>(
    len: usize,
    mut body: B,
) {
    #[inline(always)]
    fn call<P, B: FnMut(usize, usize)>(_: P, (body, start, len): (&mut B, usize, usize)) {
        (*body)(start, len);
    }

    #[inline(always)]
    fn enter<T: Soa, B: FnMut(usize, usize)>(body: &mut B, start: usize, len: usize) {
        let entry: fn(_, _) = call::<T::__Pointers, B>;
        RowPtr::<T>::null().0.enter(&entry, (body, start, len));
    }

    each_index!(block < len / SIZE, enter::<T, B>(&mut body, block * SIZE, SIZE));
    if !len.is_multiple_of(SIZE) {
        enter::<T, B>(&mut body, len / SIZE * SIZE, len % SIZE);
    }
}

/// Room on the stack for one answer from each row of a block.
#[repr(align(64))]
pub(crate) struct Answers<A>([MaybeUninit<A>; ANSWERS]);

/// The most rows that `Answers` takes at once.
pub(crate) const ANSWERS: usize = 256;

impl<A: Copy> Answers<A> {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        Self([MaybeUninit::uninit(); ANSWERS])
    }

    /// What `ask` answers for each row.
    #[inline(always)]
    pub(crate) fn of_views<'a, T: Soa>(
        &mut self,
        rows: SoaSlice<'a, T>,
        ask: &mut impl FnMut(Ref<'a, T>) -> A,
    ) -> &[A] {
        let answers = &mut self.0[..rows.len];
        visit_each(
            rows,
            #[inline(always)]
            |index, row| _ = answers[index].write((*ask)(row)),
        );
        // SAFETY: each was written.
        unsafe { assume_init(answers) }
    }

    /// What `ask` answers for each row, which it may change.
    #[inline(always)]
    pub(crate) fn of_lent<T: Soa>(
        &mut self,
        rows: SoaSliceMut<'_, T>,
        ask: &mut impl FnMut(&mut T) -> A,
    ) -> &[A] {
        let (answers, mut index) = (&mut self.0[..rows.len], 0);
        lend_each(
            rows,
            #[inline(always)]
            |row| {
                // SAFETY: each row has one turn. A check would leave the last rows to scalar code.
                unsafe { answers.get_unchecked_mut(index) }.write((*ask)(row));
                index += 1;
            },
        );
        // SAFETY: each was written.
        unsafe { assume_init(answers) }
    }
}

#[inline(always)]
unsafe fn assume_init<A>(values: &[MaybeUninit<A>]) -> &[A] {
    // SAFETY: the caller has written each value.
    unsafe { core::slice::from_raw_parts(values.as_ptr().cast(), values.len()) }
}
