//! The fast loops that turn rows into one answer.

use alloc::vec::Vec;

use super::numbers::{LANES, Numbers, Reduction};
use crate::checked::row_loops::{ANSWERS, Answers, blocks, for_each_block, visit_each};
use crate::checked::{SoaSlice, kernels};
use crate::raw::simd::isa::Isa;
use crate::raw::simd::marks::for_each_marked;
use crate::row::{Ref, Soa};

#[inline]
pub(crate) fn count<'a, T: Soa>(
    rows: SoaSlice<'a, T>,
    mut test: impl FnMut(Ref<'a, T>) -> bool,
) -> usize {
    /// A `u32` counter has twice the lanes of a `usize`.
    const BLOCK: usize = u32::MAX as usize;
    kernels::shared(
        Isa::detect(),
        rows,
        #[inline(always)]
        move |rows| {
            let mut total = 0;
            for (start, len) in blocks(rows.len(), BLOCK) {
                let mut passed = 0_u32;
                visit_each(
                    rows.block(start, len),
                    #[inline(always)]
                    |_, row| passed = passed.wrapping_add(test(row).into()),
                );
                total += passed as usize;
            }
            total
        },
    )
}

#[inline]
pub(crate) fn indices_where<'a, T: Soa>(
    rows: SoaSlice<'a, T>,
    mut test: impl FnMut(Ref<'a, T>) -> bool,
) -> Vec<usize> {
    kernels::shared(
        Isa::detect(),
        rows,
        #[inline(always)]
        move |rows| {
            let (mut indices, mut marks) = (Vec::new(), Answers::new());
            for (start, len) in blocks(rows.len(), ANSWERS) {
                let marks = marks.of_views(rows.block(start, len), &mut test);
                for_each_marked(marks, |index| indices.push(start + index));
            }
            indices
        },
    )
}

/// Lanes that do not fit in registers stay on the stack, where no vector should straddle two lines.
#[repr(align(64))]
struct LineAligned<L>(L);

/// Row `i` goes to lane `i % LANES`. `reduction` is a function, so that it is a constant in the kernel.
#[inline]
pub(crate) fn reduce<'a, T: Soa, S: Numbers>(
    rows: SoaSlice<'a, T>,
    reduction: impl Fn() -> Reduction,
    mut value: impl FnMut(Ref<'a, T>) -> S,
) -> S {
    kernels::shared(
        Isa::detect(),
        rows,
        #[inline(always)]
        move |rows| {
            let LineAligned(lanes) = &mut LineAligned(S::start(reduction()));
            for_each_block::<LANES, T, _>(
                rows.len(),
                #[inline(always)]
                |start, len| {
                    visit_each(
                        rows.block(start, len),
                        #[inline(always)]
                        |lane, row| value(row).absorb(lanes, lane, reduction()),
                    );
                },
            );
            S::finish(lanes, reduction())
        },
    )
}

/// The first row whose key no other `beats`. A key that does not equal itself is passed over.
#[inline]
pub(crate) fn best_by_key<'a, T: Soa, K: PartialOrd + Copy>(
    rows: SoaSlice<'a, T>,
    beats: impl Fn(&K, &K) -> bool,
    mut key: impl FnMut(Ref<'a, T>) -> K,
) -> Option<usize> {
    const GROUP: usize = 16;
    kernels::shared(
        Isa::detect(),
        rows,
        #[inline(always)]
        move |rows| {
            let (mut best, mut keys) = (None::<(usize, K)>, Answers::new());
            for (start, len) in blocks(rows.len(), ANSWERS) {
                let keys = keys.of_views(rows.block(start, len), &mut key);
                // A new best is rare, so keys are ruled out a block and then a group at a time.
                if may_improve(best, keys, &beats) {
                    let (groups, rest) = keys.as_chunks::<GROUP>();
                    for (group, keys) in groups.iter().enumerate() {
                        if may_improve(best, keys, &beats) {
                            best = improve(best, start + group * GROUP, keys, &beats);
                        }
                    }
                    best = improve(best, start + len - rest.len(), rest, &beats);
                }
            }
            best.map(|(index, _)| index)
        },
    )
}

#[inline(always)]
fn may_improve<K: Copy>(
    best: Option<(usize, K)>,
    keys: &[K],
    beats: &impl Fn(&K, &K) -> bool,
) -> bool {
    let Some((_, best)) = best else { return true };
    let mut any = false;
    for key in keys {
        any |= beats(key, &best);
    }
    any
}

#[inline(always)]
fn improve<K: PartialOrd + Copy>(
    mut best: Option<(usize, K)>,
    start: usize,
    keys: &[K],
    beats: &impl Fn(&K, &K) -> bool,
) -> Option<(usize, K)> {
    for (offset, key) in keys.iter().enumerate() {
        if best.is_none_or(|(_, best)| beats(key, &best)) && key.partial_cmp(key).is_some() {
            best = Some((start + offset, *key));
        }
    }
    best
}
