//! The vectorised loop of `update_near`: a tile of rows are the lanes, and the points that may be
//! close to any of them pass by.
//!
//! A second set of points is shown to all lanes, one at a time. But if the points are the rows' own,
//! they are about as dense as the tile, so each lane looks one point further on than the lane before.
//! Then most lanes are near their point at once, and far fewer steps are needed.
//!
//! The tile is the cluster idea of Páll and Hess, "A flexible algorithm for calculating pair interactions
//! on SIMD architectures" (2013).

use alloc::vec::Vec;

use super::cloud::{Cloud, tile_at};
use super::space::squared_length;
use super::table::{MARGIN, TILE, Table};
use super::with_one_call_site;
use crate::checked::SoaSliceMut;
use crate::checked::chain::{Closures, Job, RowsMut, Walk, blocks, for_each_block};
use crate::checked::near::{Scratch, slide};
use crate::math::float::Float;
use crate::raw::simd::isa::Isa;
use crate::raw::transposed::Strip;
use crate::row::{Pointers, Soa, detour};

/// All that the rows may meet. `SAME` says whether the others are the rows themselves.
pub(super) struct Scene<'a, const N: usize, S, Seen, const SAME: bool> {
    pub(super) table: Table<N>,
    pub(super) limit: S,
    pub(super) rows: &'a Cloud<N, S>,
    pub(super) others: &'a Cloud<N, S>,
    /// What is seen at each slot of `others`.
    pub(super) seen: Strip<'a, Seen>,
    pub(super) is_periodic: bool,
}

/// How many rows are moved next to each other at a time: few enough to stay in the cache.
const STAGED_ROWS: usize = 16 * TILE;

impl<const N: usize, S: Float, Seen: Copy, const SAME: bool> Scene<'_, N, S, Seen, SAME> {
    /// Runs `meet` for every row with each of its neighbours.
    #[inline]
    pub(super) fn meet_all<T: Soa>(
        &self,
        mut rows: SoaSliceMut<'_, T>,
        scratch: &mut Scratch,
        mut meet: impl FnMut(&mut T, &Seen, [S; N]),
    ) {
        scratch.reserve::<T>(rows.len().min(STAGED_ROWS));
        for (first, len) in blocks(self.rows.len, STAGED_ROWS) {
            meet = scratch.lend(rows.reborrow(), self.rows.picks().part(first, len), |mut rows| {
                rows.rows_mut().run(|job| self.meet(job, first, meet))
            });
        }
    }

    /// As `meet_all`. One thread moves all the rows, since several would write the same cache lines.
    #[cfg(feature = "rayon")]
    #[inline]
    pub(super) fn par_meet_all<T: Soa + Send, P: From<[S; N]>>(
        &self,
        rows: SoaSliceMut<'_, T>,
        scratch: &mut Scratch,
        meet: impl Fn(&mut T, &Seen, P) + Sync,
    ) where
        Seen: Sync,
    {
        use crate::checked::chain::{Cuts, Piece};

        scratch.reserve::<T>(rows.len());
        scratch.lend(rows, self.rows.picks(), |mut rows| {
            let run = |piece: Piece<'_, _>| {
                _ = self.meet(piece.job, piece.first, with_offset_as(&meet));
            };
            rows.rows_mut().par().share(|all| all.in_pieces(Cuts::Every(TILE), &run, &|(), ()| ()));
        });
    }

    /// Runs `meet` for the rows of `job`, which are those from the place `first` on, and returns it.
    /// A tile starts there.
    #[inline(always)]
    fn meet<'a, T: Soa, C: Closures<RowsMut<'a, T>>, M: FnMut(&mut T, &Seen, [S; N])>(
        &self,
        job: Job<'_, RowsMut<'a, T>, C>,
        first: usize,
        mut meet: M,
    ) -> M {
        job.in_kernel(
            Isa::detect(),
            (self, first),
            #[inline(always)]
            move |mut walk, (scene, first)| {
                let len = walk.len();
                let mut tile = with_one_call_site(
                    #[inline(always)]
                    |(start, len, is_periodic): (usize, usize, bool)| {
                        scene.meet_tile(&mut walk, first, [start, len], is_periodic, &mut meet);
                    },
                );
                // An open space gets a copy of the loop with no lifts.
                for_each_block::<RowsMut<'a, T>>(
                    len,
                    TILE,
                    #[inline(always)]
                    |(start, len)| {
                        if scene.is_periodic {
                            detour::<T::__Pointers, _, _, _>(&mut tile, (start, len, true));
                        } else {
                            detour::<T::__Pointers, _, _, _>(&mut tile, (start, len, false));
                        }
                    },
                );
                meet
            },
        )
    }

    #[inline(always)]
    fn meet_tile<T: Soa>(
        &self,
        walk: &mut Walk<'_, RowsMut<'_, T>>,
        first: usize,
        [start, len]: [usize; 2],
        is_periodic: bool,
        meet: &mut impl FnMut(&mut T, &Seen, [S; N]),
    ) {
        let (place, limit, others) = (first + start, self.limit, self.others);
        let (own_slot, mut here) = (MARGIN + place, [[limit; TILE]; N]);
        (0..N).for_each(|axis| here[axis] = *tile_at(&self.rows.axes[axis], own_slot));
        let own = *tile_at(&self.rows.sources, own_slot);
        let (starts, keys) = (others.starts(), self.rows.keys_at(place));
        let runs = match SAME {
            true => self.table.diagonals(starts, keys, None),
            false => self.table.around(starts, keys),
        };
        let axes = others.axes.each_ref().map(Vec::as_slice);
        let lifts = if is_periodic { others.lifts.each_ref().map(Vec::as_slice) } else { axes };
        let lists = ((axes, lifts), (&others.sources[..], self.seen));
        for run in runs.iter() {
            slide(
                lists,
                run,
                #[inline(always)]
                |window| {
                    // Without images, each row would meet itself at this one step.
                    let is_own = SAME && !is_periodic && window.start() == own_slot;
                    let limit = if is_own { S::narrow(0.0) } else { limit };
                    walk.each(
                        start,
                        len,
                        #[inline(always)]
                        |turn| {
                            let lane = turn.offset();
                            let ((mut offset, lift), (source, seen)) =
                                window.get(if SAME { lane } else { 0 });
                            for axis in 0..N {
                                let lift = if is_periodic { lift[axis] } else { S::narrow(0.0) };
                                offset[axis] = offset[axis] - (here[axis][lane] - lift);
                            }
                            let is_itself = SAME && is_periodic && own[lane] == source;
                            let is_close = (squared_length(offset) < limit) & !is_itself;
                            // With every row lent, the tile can stay in registers.
                            if is_close || const { T::__Pointers::OPT_LEVEL.vectorises() } {
                                turn.visit(
                                    #[inline(always)]
                                    |row| {
                                        if is_close {
                                            meet(row, &seen, offset);
                                        }
                                    },
                                );
                            }
                        },
                    );
                },
            );
        }
    }
}

/// Lets `meet` take its offset as a point of the user's type.
#[inline(always)]
pub(super) fn with_offset_as<T, Seen, Offset, P: From<Offset>>(
    mut meet: impl FnMut(&mut T, &Seen, P),
) -> impl FnMut(&mut T, &Seen, Offset) {
    #[inline(always)]
    move |row, seen, offset| meet(row, seen, offset.into())
}
