//! The endings that turn items into one answer.

use core::mem::MaybeUninit;
use core::ops::Range;

use crate::checked::chain::{
    Closures, Item, Job, Stage, Stash, block_size, blocks, for_each_block,
};
use crate::raw::simd::isa::Isa;
use crate::raw::transposed::{LANES, Lanes};

/// A `u32` counter has twice the lanes of a `usize`.
const LONGEST_BLOCK: usize = 1 << 30;
/// How many keys are ruled out at once, in a block that has a new best.
const GROUP: usize = 16;

/// How to combine values. It holds functions, so that all of it is constant in the kernel.
pub(super) trait Reduction<S> {
    /// Whether to find out if there was any item.
    const NEEDS_AN_ITEM: bool;

    /// The value that leaves another as it is.
    fn neutral() -> S;

    fn combine(a: S, b: S) -> S;

    /// Whether values must be combined in row order. If not, row `i` goes to lane `i % LANES`.
    #[inline(always)]
    fn is_in_order() -> bool {
        false
    }

    /// Combines the upper half of the lanes into the lower half, until one is left.
    #[inline(always)]
    fn finish(lanes: &mut Lanes<S>) -> S
    where
        S: Copy,
    {
        for half in [32, 16, 8, 4, 2, 1] {
            for lane in 0..half {
                lanes.set(lane, Self::combine(lanes.get(lane), lanes.get(lane + half)));
            }
        }
        lanes.get(0)
    }
}

impl<P: Stage, C: Closures<P>> Job<'_, P, C> {
    #[inline]
    pub(super) fn count(self) -> usize {
        self.in_kernel(
            Isa::detect(),
            (),
            #[inline(always)]
            |mut walk, ()| {
                let mut total = 0;
                for (first, len) in blocks(walk.len(), P::BLOCK.min(LONGEST_BLOCK)) {
                    let mut passed = 0_u32;
                    walk.each(
                        first,
                        len,
                        #[inline(always)]
                        |turn| passed = passed.wrapping_add(turn.answer(0, |_| 1)),
                    );
                    total += passed as usize;
                }
                total
            },
        )
    }

    /// The index of the first row whose item passes `test`.
    #[inline]
    pub(super) fn find(self, mut test: impl FnMut(Item<'_, P>) -> bool) -> Option<usize> {
        self.in_kernel(
            Isa::detect(),
            (),
            #[inline(always)]
            move |mut walk, ()| {
                let mut hit = None;
                for (first, len) in blocks(walk.len(), const { block_size::<P, ()>() }) {
                    walk.stash(
                        (first, len),
                        true,
                        #[inline(always)]
                        |item| ((), test(item)),
                        #[inline(always)]
                        |hits: Stash<'_, ()>, _| {
                            if !hits.is_empty() {
                                hit = hits.find(|()| true).map(|(offset, ())| first + offset);
                            }
                        },
                    );
                    if hit.is_some() {
                        break;
                    }
                }
                hit
            },
        )
    }

    /// Combines the `value` of each item. It is `None` only if `R` needs an item and there is none.
    #[inline]
    pub(super) fn reduce<S: Copy, R: Reduction<S>>(
        self,
        mut value: impl FnMut(Item<'_, P>) -> S,
    ) -> Option<S> {
        self.in_kernel(
            Isa::detect(),
            (),
            #[inline(always)]
            move |mut walk, ()| {
                let mut room = MaybeUninit::uninit();
                let (lanes, mut total) =
                    (Lanes::filled_with(&mut room, R::neutral()), R::neutral());
                let mut found = !R::NEEDS_AN_ITEM;
                let size = P::BLOCK.min(if R::is_in_order() { LONGEST_BLOCK } else { LANES });
                for_each_block::<P>(
                    walk.len(),
                    size,
                    #[inline(always)]
                    |(first, len)| {
                        let first_lane = if const { P::BLOCK < LANES } { first % LANES } else { 0 };
                        let mut items = 0_u32;
                        walk.each(
                            first,
                            len,
                            #[inline(always)]
                            |turn| {
                                let lane = first_lane + turn.offset();
                                let (is_item, value) = turn.answer(
                                    (false, R::neutral()),
                                    #[inline(always)]
                                    |item| (true, value(item)),
                                );
                                items = items.wrapping_add(is_item.into());
                                if R::is_in_order() {
                                    total = R::combine(total, value);
                                } else {
                                    lanes.set(lane, R::combine(lanes.get(lane), value));
                                }
                            },
                        );
                        found |= items != 0;
                    },
                );
                let total = if R::is_in_order() { total } else { R::finish(lanes) };
                found.then_some(total)
            },
        )
    }

    /// The first row whose key no other `beats`. A key that does not equal itself is passed over.
    #[inline]
    pub(super) fn best_by_key<K: PartialOrd + Copy>(
        self,
        beats: impl Fn(&K, &K) -> bool,
        mut key: impl FnMut(Item<'_, P>) -> K,
    ) -> Option<(usize, K)> {
        self.in_kernel(
            Isa::detect(),
            (),
            #[inline(always)]
            move |mut walk, ()| {
                let mut best = None;
                for (first, len) in blocks(walk.len(), const { block_size::<P, K>() }) {
                    walk.stash(
                        (first, len),
                        false,
                        #[inline(always)]
                        |item| (key(item), true),
                        #[inline(always)]
                        |keys: Stash<'_, K>, _| {
                            if best.is_none() {
                                let found = keys.find(|key| key.partial_cmp(key).is_some());
                                best = found.map(|(offset, key)| (first + offset, key));
                            }
                            if let Some(best) = &mut best {
                                improve(best, (first, len), &keys, &beats);
                            }
                        },
                    );
                }
                best
            },
        )
    }
}

/// A new best is rare, so keys are ruled out a block and then a group at a time.
#[inline(always)]
fn improve<K: PartialOrd + Copy>(
    best: &mut (usize, K),
    (first, len): (usize, usize),
    keys: &Stash<'_, K>,
    beats: &impl Fn(&K, &K) -> bool,
) {
    if !may_improve(best.1, keys, 0..len, beats) {
        return;
    }
    for group in (0..len / GROUP).map(|it| it * GROUP..(it + 1) * GROUP) {
        if may_improve(best.1, keys, group.clone(), beats) {
            take_better(best, first, keys, group, beats);
        }
    }
    take_better(best, first, keys, len - len % GROUP..len, beats);
}

#[inline(always)]
fn may_improve<K: Copy>(
    best: K,
    keys: &Stash<'_, K>,
    offsets: Range<usize>,
    beats: &impl Fn(&K, &K) -> bool,
) -> bool {
    let mut any = false;
    keys.look_at(
        offsets,
        best,
        #[inline(always)]
        |_, key| any |= beats(&key, &best),
    );
    any
}

#[inline(always)]
fn take_better<K: PartialOrd + Copy>(
    best: &mut (usize, K),
    first: usize,
    keys: &Stash<'_, K>,
    offsets: Range<usize>,
    beats: &impl Fn(&K, &K) -> bool,
) {
    keys.look_at(
        offsets,
        best.1,
        #[inline(always)]
        |offset, key| {
            if beats(&key, &best.1) && key.partial_cmp(&key).is_some() {
                *best = (first + offset, key);
            }
        },
    );
}
