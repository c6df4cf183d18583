//! The loops that run in a kernel, but for the zips and the reductions.

use crate::checked::row_loops::{
    ANSWERS, Answers, blocks, copy_each, for_each_block, lend_each, stage_each, visit_each,
};
use crate::checked::{SoaSlice, SoaSliceMut, kernels, loans};
use crate::raw::simd::isa::Isa;
use crate::raw::simd::marks::for_each_marked;
use crate::row::{Mut, Ref, Soa};

/// How many rows of `update_against` meet all the others before the next ones do.
const TILE: usize = 16;

#[inline]
pub(crate) fn fold<'a, T: Soa, A>(
    rows: SoaSlice<'a, T>,
    init: A,
    mut step: impl FnMut(A, Ref<'a, T>) -> A,
) -> A {
    kernels::shared(
        serial_isa(),
        rows,
        #[inline(always)]
        move |rows| {
            let mut state = init;
            for row in rows {
                state = step(state, row);
            }
            state
        },
    )
}

#[inline]
pub(crate) fn for_each<T: Soa>(rows: SoaSlice<'_, T>, mut visit: impl FnMut(Ref<'_, T>)) {
    kernels::shared(
        serial_isa(),
        rows,
        #[inline(always)]
        move |rows| {
            visit_each(
                rows,
                #[inline(always)]
                |_, row| visit(row),
            );
        },
    );
}

/// State that is carried from row to row mostly stays scalar, and AVX-512's mask registers then
/// lengthen the chain.
#[inline]
fn serial_isa() -> Isa {
    Isa::detect().at_most_avx2()
}

#[inline]
pub(crate) fn for_each_mut<T: Soa>(rows: SoaSliceMut<'_, T>, visit: impl FnMut(Mut<'_, T>)) {
    kernels::exclusive(
        rows,
        (),
        #[inline(always)]
        move |rows, ()| stage_each(rows, visit),
    );
}

#[inline]
pub(crate) fn update<T: Soa>(rows: SoaSliceMut<'_, T>, change: impl FnMut(&mut T)) {
    kernels::exclusive(
        rows,
        (),
        #[inline(always)]
        move |rows, ()| lend_each(rows, change),
    );
}

#[inline]
pub(crate) fn update_then<T: Soa>(
    rows: SoaSliceMut<'_, T>,
    mut step: impl FnMut(&mut T) -> bool,
    mut then: impl FnMut(&mut T),
) {
    // Behind `dyn`, the rare work is compiled once, and its captures are not the kernel's.
    let then: &mut dyn FnMut(SoaSliceMut<'_, T>, &[bool]) = &mut |mut block, marks| {
        for_each_marked(marks, |index| loans::update_at(block.reborrow(), index, &mut then));
    };
    kernels::exclusive(
        rows,
        then,
        #[inline(always)]
        move |mut rows, then| {
            let mut marks = Answers::new();
            for (start, len) in blocks(rows.len(), ANSWERS) {
                let marks = marks.of_lent(rows.block(start, len), &mut step);
                if marks.iter().fold(false, |any, &mark| any | mark) {
                    then(rows.block(start, len), marks);
                }
            }
        },
    );
}

/// The rows of a tile are the lanes, so that no row's sum is reordered.
#[inline]
pub(crate) fn update_against<T: Soa, U: Soa + Copy>(
    rows: SoaSliceMut<'_, T>,
    others: SoaSlice<'_, U>,
    mut meet: impl FnMut(&mut T, &U),
) {
    kernels::exclusive(
        rows,
        others,
        #[inline(always)]
        move |mut rows, others| {
            for_each_block::<TILE, T, _>(
                rows.len(),
                #[inline(always)]
                |start, len| {
                    // A copy, so that no read of the other row sits under an `if` in `meet`.
                    copy_each(
                        others,
                        #[inline(always)]
                        |other| {
                            lend_each(
                                rows.block(start, len),
                                #[inline(always)]
                                |row| meet(row, &other),
                            );
                        },
                    );
                },
            );
        },
    );
}

#[cfg(test)]
mod tests;
