//! The vectorised loop of `update_near`: a tile of rows are the lanes, and each point that may be
//! close to any of them is shown to all.
//!
//! This is the cluster idea of Páll and Hess, "A flexible algorithm for calculating pair interactions
//! on SIMD architectures" (2013).

use super::cloud::{Cloud, TILE};
use super::space::squared_length;
use super::table::Table;
use crate::checked::SoaSliceMut;
use crate::checked::chain::{Closures, Job, RowsMut, Walk, blocks};
use crate::checked::near::Scratch;
use crate::math::float::Float;
use crate::raw::simd::isa::Isa;
use crate::row::{Soa, detour};

/// All that the rows may meet.
pub(super) struct Scene<'a, const N: usize, S, Seen> {
    pub(super) table: Table<N>,
    pub(super) limit: S,
    pub(super) rows: &'a Cloud<N, S>,
    pub(super) others: &'a Cloud<N, S>,
    /// What is seen at each place of `others`.
    pub(super) seen: &'a [Seen],
    /// Whether the others are the rows themselves.
    pub(super) are_the_rows: bool,
    pub(super) is_periodic: bool,
}

/// How many rows are moved next to each other at a time: few enough to stay in the cache.
const STAGED_ROWS: usize = 16 * TILE;
/// No point has this index.
const NOBODY: u32 = u32::MAX;

impl<const N: usize, S: Float, Seen: Copy> Scene<'_, N, S, Seen> {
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
                let (whole, rest) = (walk.len() / TILE, walk.len() % TILE);
                let mut tile = with_one_call_site(
                    #[inline(always)]
                    |(start, len, is_periodic)| {
                        scene.meet_tile(&mut walk, first, [start, len], is_periodic, &mut meet);
                    },
                );
                for index in 0..whole {
                    if scene.is_periodic {
                        detour::<T::__Pointers, _, _, _>(&mut tile, (index * TILE, TILE, true));
                    } else {
                        detour::<T::__Pointers, _, _, _>(&mut tile, (index * TILE, TILE, false));
                    }
                }
                if rest != 0 {
                    let last = (whole * TILE, rest, scene.is_periodic);
                    detour::<T::__Pointers, _, _, _>(&mut tile, last);
                }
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
        let (place, limit) = (first + start, self.limit);
        let mut here = [[limit; TILE]; N];
        for (lanes, axis) in here.iter_mut().zip(&self.rows.axes) {
            lanes.copy_from_slice(&axis[place..][..TILE]);
        }
        let mut own = [NOBODY; TILE];
        if self.are_the_rows {
            own[..len].copy_from_slice(&self.rows.sources()[place..][..len]);
        }
        let runs = self.table.around(self.others.starts(), self.rows.buckets_of(place, len));

        let (others, all_sources) = (self.others, self.others.sources());
        for run in runs.iter() {
            // With slices of one length the loop has no bounds check, and so no early exit.
            let (seen, sources) = (&self.seen[run.clone()], &all_sources[run.clone()]);
            let (mut axes, mut lifts) = ([&[][..]; N], [&[][..]; N]);
            for axis in 0..N {
                axes[axis] = &others.axes[axis][run.clone()];
                if is_periodic {
                    lifts[axis] = &others.lifts[axis][run.clone()];
                }
            }
            for other in 0..seen.len() {
                let (mut there, mut lift) = ([limit; N], [S::narrow(0.0); N]);
                for axis in 0..N {
                    there[axis] = axes[axis][other];
                    if is_periodic {
                        lift[axis] = lifts[axis][other];
                    }
                }
                let (source, seen) = (sources[other], seen[other]);
                walk.each(
                    start,
                    len,
                    #[inline(always)]
                    |turn| {
                        let (lane, mut offset) = (turn.offset(), there);
                        for axis in 0..N {
                            offset[axis] = there[axis] - (here[axis][lane] - lift[axis]);
                        }
                        let is_close = (squared_length(offset) < limit) & (own[lane] != source);
                        // With every row lent, the tile can stay in registers.
                        if is_close || cfg!(not(unoptimised)) {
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
            }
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

/// Stable Rust takes an attribute on a closure only where that is an argument.
#[inline(always)]
fn with_one_call_site<F: FnMut((usize, usize, bool))>(tile: F) -> F {
    tile
}
