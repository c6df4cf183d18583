//! The endings that run closures for their effects.

use crate::checked::SoaSlice;
use crate::checked::chain::{
    Closures, Item, Job, Revisit, RowsMut, Run, Stage, Stash, Unmapped, Walk, block_size, blocks,
    for_each_block,
};
use crate::raw::simd::isa::Isa;
use crate::row::Soa;

/// How many rows of `meet_each` meet all the others before the next ones do.
const TILE: usize = 16;

/// Gives the rows of a block that asked for it their second turn.
type RareWork<'a, P> = dyn FnMut(Stash<'_, <P as Run>::Kept>, Revisit<'_, P>) + 'a;

impl<P: Stage> Walk<'_, P> {
    /// Gives `visit` every item, in order.
    #[inline(always)]
    fn each_item(&mut self, mut visit: impl FnMut(Item<'_, P>)) {
        let mut first = 0;
        while first < self.len() {
            let len = P::BLOCK.min(self.len() - first);
            self.each(
                first,
                len,
                #[inline(always)]
                |turn| {
                    turn.visit(
                        #[inline(always)]
                        |item| visit(item),
                    );
                },
            );
            if const { P::BLOCK == usize::MAX } {
                break;
            }
            first += len;
        }
    }
}

impl<P: Stage, C: Closures<P>> Job<'_, P, C> {
    #[inline]
    pub(super) fn for_each(self, visit: impl FnMut(Item<'_, P>)) {
        self.in_kernel(
            if Self::WRITES { Isa::detect() } else { serial_isa() },
            (),
            #[inline(always)]
            move |mut walk, ()| walk.each_item(visit),
        );
    }

    #[inline]
    pub(super) fn fold<A>(self, init: A, mut step: impl FnMut(A, Item<'_, P>) -> A) -> A {
        self.in_kernel(
            serial_isa(),
            init,
            #[inline(always)]
            move |mut walk, init| {
                const HELD: &str = "only `step` takes the state, and gives it back";
                let mut state = Some(init);
                walk.each_item(
                    #[inline(always)]
                    |item| state = Some(step(state.take().expect(HELD), item)),
                );
                state.expect(HELD)
            },
        )
    }

    #[inline]
    pub(super) fn for_each_then(
        self,
        mut step: impl FnMut(Item<'_, P>) -> bool,
        mut then: impl FnMut(Item<'_, P>),
    ) where
        P: Unmapped,
    {
        // Behind `dyn`, the rare work is compiled once, and its captures are not the kernel's.
        let then: &mut RareWork<'_, P> = &mut |due, mut rows| {
            due.drain(|offset, kept| rows.visit(offset, kept, &mut then));
        };
        self.in_kernel(
            Isa::detect(),
            then,
            #[inline(always)]
            move |mut walk, then| {
                for block in blocks(walk.len(), const { block_size::<P, P::Kept>() }) {
                    walk.stash(
                        block,
                        true,
                        #[inline(always)]
                        |item| (P::__copy_kept(&item), step(item)),
                        #[inline(always)]
                        |due, rows| {
                            if !due.is_empty() {
                                then(due, rows);
                            }
                        },
                    );
                }
            },
        );
    }
}

/// State that is carried from row to row mostly stays scalar, and AVX-512's mask registers then
/// lengthen the chain.
#[inline]
fn serial_isa() -> Isa {
    Isa::detect().at_most_avx2()
}

impl<'a, T: Soa, C: Closures<RowsMut<'a, T>>> Job<'_, RowsMut<'a, T>, C> {
    /// The rows of a tile are the lanes, so that no row's sum is reordered.
    #[inline]
    pub(super) fn meet_each<U: Soa + Copy>(
        self,
        others: SoaSlice<'_, U>,
        mut meet: impl FnMut(&mut T, &U),
    ) {
        self.in_kernel(
            Isa::detect(),
            others,
            #[inline(always)]
            move |mut walk, others| {
                for_each_block::<RowsMut<'a, T>>(
                    walk.len(),
                    TILE,
                    #[inline(always)]
                    |(first, len)| {
                        // A copy, so that no read of the other row sits under an `if` in `meet`.
                        for index in 0..others.len() {
                            let other = others.copy_of(index);
                            walk.each(
                                first,
                                len,
                                #[inline(always)]
                                |turn| {
                                    turn.visit(
                                        #[inline(always)]
                                        |row| meet(row, &other),
                                    );
                                },
                            );
                        }
                    },
                );
            },
        );
    }
}
