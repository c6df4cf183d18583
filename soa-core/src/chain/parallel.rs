//! The methods that run a parallel chain: a serial ending on each piece, and a way to join two.
#![allow(
    clippy::redundant_closure,
    reason = "a call through `&F` is not inlined, so not vectorised"
)]

use alloc::vec::Vec;
use core::iter::{Sum, once};
use core::mem::MaybeUninit;
use core::ops::Add;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::numbers::{Addend, Greatest, Least, Number, Total};
use super::reductions::Reduction;
use crate::checked::chain::{
    Chain, Collection, Cuts, Item, Owned, Parallel, Piece, Stage, Stoppable, Unfiltered, blocks,
    concatenate,
};
use crate::raw::simd::isa::Isa;
use crate::raw::transposed::{LANES, Lanes};

/// The most terms of a sum that wait in memory.
const WINDOW: usize = 1 << 20;

/// How many rows are reduced together. It fixes the order of a float sum, so it must never change,
/// or depend on more than the number of rows.
fn leaf_size(rows: usize) -> usize {
    (rows / 64).next_power_of_two().clamp(256, 4096)
}

/// Each is as the serial method of its name, on rayon's threads.
impl<P: Stage> Chain<P, Parallel> {
    /// Calls `visit` on each item, in any order. O(n).
    #[inline]
    pub fn for_each(self, visit: impl Fn(Item<'_, P>) + Sync) {
        self.join_pieces(|piece| piece.job.for_each(|item| visit(item)), |(), ()| ());
    }

    /// The number of items. O(n).
    #[inline]
    pub fn count(self) -> usize {
        self.join_pieces(|piece| piece.job.count(), usize::add)
    }

    /// The sum of the items. O(n).
    ///
    /// Floats are added in an order that depends only on the number of rows. It is not the serial
    /// chain's order.
    ///
    /// # Panics
    ///
    /// If an integer overflows and overflow checks are on, as `Iterator::sum` does.
    #[inline]
    pub fn sum<S>(self) -> S
    where
        S: Copy + Send + Add<Output = S> + Sum + for<'r> Sum<Item<'r, P>>,
    {
        self.share(|mut rest| {
            let (mut total, leaf) = (Total::neutral(), leaf_size(rest.len()));
            while rest.len() != 0 {
                let parts = by_leaves(rest.take_front(WINDOW), leaf, |leaf| {
                    let terms: Vec<S> = terms(leaf);
                    // A part of a signed sum can overflow where the whole, in row order, does not.
                    if Addend::of::<S>() == Addend::Signed {
                        terms
                    } else {
                        alloc::vec![add_up(&terms)]
                    }
                });
                total = parts.iter().flatten().copied().fold(total, S::add);
            }
            total
        })
    }

    /// The least number, or `None` if there is no item. O(n).
    #[inline]
    pub fn min(self) -> Option<P::Value>
    where
        P: Owned<Value: Number + Send>,
    {
        self.reduce::<Least>()
    }

    /// The greatest number, or `None` if there is no item. O(n).
    #[inline]
    pub fn max(self) -> Option<P::Value>
    where
        P: Owned<Value: Number + Send>,
    {
        self.reduce::<Greatest>()
    }

    /// The index of the first row whose item has the least key. O(n).
    #[inline]
    pub fn argmin_by_key<K: PartialOrd + Copy + Send>(
        self,
        key: impl Fn(Item<'_, P>) -> K + Sync,
    ) -> Option<usize> {
        self.best_by_key(K::lt, key)
    }

    /// The index of the first row whose item has the greatest key. O(n).
    #[inline]
    pub fn argmax_by_key<K: PartialOrd + Copy + Send>(
        self,
        key: impl Fn(Item<'_, P>) -> K + Sync,
    ) -> Option<usize> {
        self.best_by_key(K::gt, key)
    }

    /// Whether any item passes `test`. O(n). The closures may run on any row past that one.
    #[inline]
    pub fn any(self, test: impl Fn(Item<'_, P>) -> bool + Sync) -> bool
    where
        P: Stoppable,
    {
        self.find(test).is_some()
    }

    /// Whether every item passes `test`. O(n). It stops as `any` does.
    #[inline]
    pub fn all(self, test: impl Fn(Item<'_, P>) -> bool + Sync) -> bool
    where
        P: Stoppable,
    {
        !self.any(
            #[inline(always)]
            move |item| !test(item),
        )
    }

    /// The index of the first item that passes `test`. O(n). It stops as `any` does.
    #[inline]
    pub fn position(self, test: impl Fn(Item<'_, P>) -> bool + Sync) -> Option<usize>
    where
        P: Stoppable + Unfiltered,
    {
        self.find(test)
    }

    /// The items in a new `Vec` or `SoaVec`, in row order. O(n).
    #[inline]
    #[must_use = "use `for_each` if the items are not needed"]
    pub fn collect<C: Collection<P::Value> + Send>(self) -> C
    where
        P: Owned<Value: Send>,
    {
        let mut out = C::default();
        self.append_to(&mut out);
        out
    }

    /// Adds the items to the end of a `Vec` or a `SoaVec`, in row order. O(n).
    #[inline]
    pub fn append_to(self, out: &mut (impl Collection<P::Value> + Send))
    where
        P: Owned<Value: Send>,
    {
        self.share(|all| all.append_to(out));
    }

    #[inline]
    fn join_pieces<R: Send>(
        self,
        run: impl Fn(Piece<'_, P>) -> R + Sync,
        join: impl Fn(R, R) -> R + Sync,
    ) -> R {
        self.share(|all| all.in_pieces(Cuts::BetweenLines, &run, &join))
    }

    #[inline]
    fn reduce<R: Reduction<P::Value>>(self) -> Option<P::Value>
    where
        P: Owned<Value: Copy + Send>,
    {
        self.share(|all| {
            let leaf = leaf_size(all.len());
            let parts = by_leaves(all, leaf, |leaf| leaf.job.reduce::<_, R>(|item| P::__own(item)));
            parts.into_iter().flatten().reduce(R::combine)
        })
    }

    #[inline]
    fn best_by_key<K: PartialOrd + Copy + Send>(
        self,
        beats: impl Fn(&K, &K) -> bool + Copy + Sync,
        key: impl Fn(Item<'_, P>) -> K + Sync,
    ) -> Option<usize> {
        let best = self.join_pieces(
            |piece| {
                let (index, key) = piece.job.best_by_key(beats, |item| key(item))?;
                Some((piece.first + index, key))
            },
            |front, back| match (front, back) {
                (Some((_, earlier)), Some((_, later))) if beats(&later, &earlier) => back,
                _ => front.or(back),
            },
        );
        Some(best?.0)
    }

    #[inline]
    fn find(self, test: impl Fn(Item<'_, P>) -> bool + Sync) -> Option<usize> {
        let earliest = AtomicUsize::new(usize::MAX);
        self.join_pieces(
            |piece| {
                if piece.first > earliest.load(Relaxed) {
                    return None;
                }
                let hit = piece.first + piece.job.find(|item| test(item))?;
                earliest.fetch_min(hit, Relaxed);
                Some(hit)
            },
            Option::or,
        )
    }
}

/// What `run` gives for each `size` rows, however they fall to threads.
fn by_leaves<'j, P: Stage, R: Send>(
    rows: Piece<'j, P>,
    size: usize,
    run: impl Fn(Piece<'j, P>) -> R + Sync,
) -> Vec<R> {
    let leaves = |mut piece: Piece<'j, P>| {
        (0..piece.len().div_ceil(size)).map(|_| run(piece.take_front(size))).collect()
    };
    rows.in_pieces(Cuts::Every(size), &leaves, &concatenate)
}

/// Each row's term of a sum. That of a row which is filtered out is zero.
#[inline]
fn terms<P: Stage, S>(rows: Piece<'_, P>) -> Vec<S>
where
    S: Copy + Add<Output = S> + Sum + for<'r> Sum<Item<'r, P>>,
{
    let mut terms = alloc::vec![Total::neutral(); rows.len()];
    rows.job.in_kernel(
        Isa::detect(),
        &mut terms[..],
        #[inline(always)]
        |mut walk, terms| {
            for (first, len) in blocks(walk.len(), P::BLOCK) {
                let terms = &mut terms[first..][..len];
                walk.each(
                    first,
                    len,
                    #[inline(always)]
                    |turn| {
                        let term = &mut terms[turn.offset()];
                        *term = turn.answer(
                            Total::neutral(),
                            #[inline(always)]
                            |item| once(item).sum(),
                        );
                    },
                );
            }
        },
    );
    terms
}

fn add_up<S: Copy + Add<Output = S> + Sum>(terms: &[S]) -> S {
    let mut room = MaybeUninit::uninit();
    let lanes = Lanes::filled_with(&mut room, Total::neutral());
    for terms in terms.chunks(LANES) {
        for (lane, &term) in terms.iter().enumerate() {
            lanes.set(lane, lanes.get(lane) + term);
        }
    }
    Total::finish(lanes)
}
