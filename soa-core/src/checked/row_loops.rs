//! The innermost loops, which LLVM vectorises. Each gives its closure a row and that row's index.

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

/// The small fields of the row are on the stack during its turn.
#[inline(always)]
pub(crate) fn stage_each<T: Soa>(
    rows: SoaSliceMut<'_, T>,
    mut visit: impl FnMut(usize, Mut<'_, T>),
) {
    // SAFETY: the slice is exclusive, and each index is in bounds. `visit` takes a view of any
    // lifetime, so it cannot keep one that points at a staged field.
    unsafe {
        each_index!(
            index < rows.len,
            rows.first.0.add(index).staged(
                #[inline(always)]
                |row| visit(index, row.row_mut())
            )
        );
    }
}

#[inline(always)]
pub(crate) fn lend_each<T: Soa>(rows: SoaSliceMut<'_, T>, mut change: impl FnMut(usize, &mut T)) {
    // SAFETY: the slice is exclusive, and each index is in bounds.
    unsafe {
        each_index!(
            index < rows.len,
            rows.first.add(index).lend(
                #[inline(always)]
                |row| change(index, row)
            )
        );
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
        let answers = &mut self.0[..rows.len];
        lend_each(
            rows,
            #[inline(always)]
            |index, row| _ = answers[index].write((*ask)(row)),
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
