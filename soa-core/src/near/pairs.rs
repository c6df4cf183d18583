//! Lists close pairs, a batch at a time, so that memory does not grow with their number.

use alloc::vec::Vec;
use core::iter::FusedIterator;
use core::ops::Range;

use super::Point;
use super::cloud::{Cloud, TILE};
use super::space::{Space, squared_length};
use super::table::Table;
use crate::checked::{SoaSliceMut, loans};
use crate::math::float::Float;
use crate::raw::simd::lanes::{Lanes, vectorised};
use crate::row::Soa;

/// A batch ends once it has this many pairs.
const BATCH: usize = 1024;
/// How many stretches of a batch take turns. Pairs that follow each other in the list often share a
/// row, and one would have to wait for the other.
const STRETCHES: usize = 8;

/// The places of the two points of each pair.
#[derive(Default)]
pub(super) struct Batch([Vec<u32>; 2]);

pub(super) struct Search<'g, const N: usize, S> {
    cloud: &'g Cloud<N, S>,
    table: Table<N>,
    space: Space<N, S>,
    batch: &'g mut Batch,
    /// The first place of the tile to go on with, and how many of its candidates are done.
    next: (usize, usize),
}

impl<'g, const N: usize, S: Float> Search<'g, N, S> {
    pub(super) fn new(
        cloud: &'g Cloud<N, S>,
        table: Table<N>,
        space: Space<N, S>,
        batch: &'g mut Batch,
    ) -> Self {
        batch.0.iter_mut().for_each(|list| list.resize(BATCH + TILE, 0));
        Self { cloud, table, space, batch, next: (0, 0) }
    }

    /// Runs `meet` on each pair of rows whose points are still close at its turn.
    #[inline]
    pub(super) fn meet_all<T: Soa, P: Point<N, S>>(
        self,
        rows: SoaSliceMut<'_, T>,
        mut point: impl FnMut(&T) -> P,
        mut meet: impl FnMut(&mut T, &mut T, P),
    ) {
        loans::in_kernel(
            rows,
            self,
            #[inline(always)]
            move |mut rows, mut search| {
                let (space, sources) = (search.space, search.cloud.sources());
                while let Some(len) = search.next_batch() {
                    let [earlier, later] = &search.batch.0;
                    in_turns(
                        [&earlier[..len], &later[..len]],
                        #[inline(always)]
                        |a, b| {
                            loans::update_pair(
                                rows.reborrow(),
                                [sources[a] as usize, sources[b] as usize],
                                #[inline(always)]
                                |a, b| {
                                    let offset = space.offset(point(a).into(), point(b).into());
                                    if squared_length(offset) < space.limit() {
                                        meet(a, b, offset.into());
                                    }
                                },
                            );
                        },
                    );
                }
            },
        );
    }

    /// How many pairs the next batch has, or `None` at the end.
    fn next_batch(&mut self) -> Option<usize> {
        if self.next.0 >= self.cloud.len {
            return None;
        }
        let found = vectorised(
            &mut *self,
            #[inline(always)]
            |search, lanes| search.find(lanes),
        );
        Some(if self.space.size.is_some() { self.drop_repeats(found) } else { found })
    }

    /// Fills the batch with places, and counts the pairs. Each is found from its earlier place.
    #[inline(always)]
    fn find(&mut self, lanes: Lanes) -> usize {
        let (cloud, limit, mut found) = (self.cloud, self.space.limit(), 0);
        let [earlier, later] = self.batch.0.each_mut().map(|list| &mut list[..BATCH + TILE]);
        let (mut first, mut done) = self.next;
        while first < cloud.len {
            let mut here = [[limit; TILE]; N];
            for (lanes, axis) in here.iter_mut().zip(&cloud.axes) {
                lanes.copy_from_slice(&axis[first..][..TILE]);
            }
            let buckets = cloud.buckets_of(first, TILE.min(cloud.len - first));
            let mut passed = 0;
            for run in self.table.around(cloud.starts(), buckets).iter() {
                let start = run.start.max(first + 1).min(run.end);
                let resumed = (start + done.saturating_sub(passed)).min(run.end);
                let mut axes = [&[][..]; N];
                (0..N).for_each(|axis| axes[axis] = &cloud.axes[axis][resumed..run.end]);
                for (index, other) in (0..axes[0].len()).zip(resumed..) {
                    if found >= BATCH {
                        self.next = (first, passed + other - start);
                        return found;
                    }
                    let (mut there, mut squares) = ([limit; N], [limit; TILE]);
                    (0..N).for_each(|axis| there[axis] = axes[axis][index]);
                    for (lane, square) in squares.iter_mut().enumerate() {
                        let mut offset = there;
                        (0..N).for_each(|axis| offset[axis] = there[axis] - here[axis][lane]);
                        *square = squared_length(offset);
                    }
                    let before = ((1_u32 << (other - first).min(TILE)) - 1) as u16;
                    let close = lanes.below(squares, limit) & before;
                    lanes.list(close, first as u32, tile_at(earlier, found));
                    *tile_at(later, found) = [other as u32; TILE];
                    found += close.count_ones() as usize;
                }
                passed += run.end - start;
            }
            (first, done) = (first + TILE, 0);
        }
        self.next = (first, 0);
        found
    }

    /// Two images that were both lowered along an axis repeat a pair that was not.
    fn drop_repeats(&mut self, found: usize) -> usize {
        let ([earlier, later], faces, mut kept) = (&mut self.batch.0, &self.cloud.faces[..], 0);
        let (earlier, later) = (&mut earlier[..found], &mut later[..found]);
        for index in 0..found {
            let (a, b) = (earlier[index], later[index]);
            (earlier[kept], later[kept]) = (a, b);
            kept += usize::from(faces[a as usize] & faces[b as usize] == 0);
        }
        kept
    }
}

#[inline(always)]
fn tile_at(list: &mut [u32], start: usize) -> &mut [u32; TILE] {
    list[start..].first_chunk_mut().expect("a batch has a tile to spare")
}

/// Calls `visit` on each pair of a batch.
#[inline(always)]
fn in_turns([earlier, later]: [&[u32]; 2], mut visit: impl FnMut(usize, usize)) {
    let (len, later) = (earlier.len(), &later[..earlier.len()]);
    let stretch = len.div_ceil(STRETCHES);
    for start in 0..stretch {
        let mut index = start;
        while index < len {
            visit(earlier[index] as usize, later[index] as usize);
            index += stretch;
        }
    }
}

/// The iterator of [`Grid::pairs`](super::Grid::pairs).
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Pairs<'g, const N: usize, S = f32> {
    search: Search<'g, N, S>,
    sources: &'g [u32],
    /// The pairs of the batch that are still to come.
    ready: Range<usize>,
}

impl<'g, const N: usize, S: Float> Pairs<'g, N, S> {
    pub(super) fn new(search: Search<'g, N, S>) -> Self {
        Self { sources: search.cloud.sources(), search, ready: 0..0 }
    }
}

impl<const N: usize, S: Float> Iterator for Pairs<'_, N, S> {
    type Item = (usize, usize);

    #[inline]
    fn next(&mut self) -> Option<(usize, usize)> {
        loop {
            if let Some(index) = self.ready.next() {
                let source = |list: &[u32]| self.sources[list[index] as usize] as usize;
                let [earlier, later] = &self.search.batch.0;
                let (a, b) = (source(earlier), source(later));
                return Some((a.min(b), a.max(b)));
            }
            self.ready = 0..self.search.next_batch()?;
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.ready.len(), None)
    }
}

impl<const N: usize, S: Float> FusedIterator for Pairs<'_, N, S> {}
opaque_debug!(impl['g, const N: usize, S] Pairs<'g, N, S>);
