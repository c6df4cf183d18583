//! Lists close pairs, a batch at a time, so that memory does not grow with their number.

use alloc::vec::Vec;
use core::iter::FusedIterator;
use core::ops::Range;

use super::cloud::{Cloud, TILE};
use super::space::squared_length;
use super::table::Table;
use crate::math::float::Float;
use crate::raw::simd::lanes::{Lanes, vectorised};

/// A batch ends once it has this many pairs.
const BATCH: usize = 1024;
/// How many stretches of a batch take turns. Pairs that follow each other in the list often share a
/// row, and one would have to wait for the other.
const STRETCHES: usize = 8;

/// The places of the two points of each pair, and then of their sources.
#[derive(Default)]
pub(super) struct Batch([Vec<u32>; 2]);

pub(super) struct Search<'g, const N: usize, S> {
    cloud: &'g Cloud<N, S>,
    table: Table<N>,
    limit: S,
    is_periodic: bool,
    batch: &'g mut Batch,
    /// The first place of the tile to go on with, and how many of its candidates are done.
    next: (usize, usize),
}

impl<'g, const N: usize, S: Float> Search<'g, N, S> {
    pub(super) fn new(
        cloud: &'g Cloud<N, S>,
        table: Table<N>,
        limit: S,
        is_periodic: bool,
        batch: &'g mut Batch,
    ) -> Self {
        batch.0.iter_mut().for_each(|list| list.resize(BATCH + TILE, 0));
        Self { cloud, table, limit, is_periodic, batch, next: (0, 0) }
    }

    /// The indices of the next pairs, or `None` at the end.
    pub(super) fn next_batch(&mut self) -> Option<[&[u32]; 2]> {
        if self.next.0 >= self.cloud.len {
            return None;
        }
        let found = vectorised(
            &mut *self,
            #[inline(always)]
            |search, lanes| search.find(lanes),
        );
        let kept = if self.is_periodic { self.drop_repeats(found) } else { found };
        let sources = self.cloud.sources();
        Some(self.batch.0.each_mut().map(|list| {
            list[..kept].iter_mut().for_each(|place| *place = sources[*place as usize]);
            &list[..kept]
        }))
    }

    /// Fills the batch with places, and counts the pairs. Each is found from its earlier place.
    #[inline(always)]
    fn find(&mut self, lanes: Lanes) -> usize {
        let (cloud, limit, mut found) = (self.cloud, self.limit, 0);
        let [earlier, later] = self.batch.0.each_mut().map(|list| &mut list[..BATCH + TILE]);
        let (mut first, mut done) = self.next;
        let mut axes = [&[][..]; N];
        (0..N).for_each(|axis| axes[axis] = &cloud.axes[axis][..cloud.len]);
        while first < cloud.len {
            let mut here = [[limit; TILE]; N];
            for (lanes, axis) in here.iter_mut().zip(&cloud.axes) {
                lanes.copy_from_slice(&axis[first..][..TILE]);
            }
            let buckets = cloud.buckets_of(first, TILE.min(cloud.len - first));
            let mut passed = 0;
            for run in self.table.around(cloud.starts(), buckets).iter() {
                let run = run.start.max(first + 1)..run.end.min(cloud.len);
                for other in run.start + done.saturating_sub(passed)..run.end {
                    if found >= BATCH {
                        self.next = (first, passed + other - run.start);
                        return found;
                    }
                    let (mut there, mut squares) = ([limit; N], [limit; TILE]);
                    (0..N).for_each(|axis| there[axis] = axes[axis][other]);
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
                passed += run.len();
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
pub(super) fn in_turns([earlier, later]: [&[u32]; 2], mut visit: impl FnMut(usize, usize)) {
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
    /// The pairs of the batch that are still to come.
    ready: Range<usize>,
}

impl<'g, const N: usize, S> Pairs<'g, N, S> {
    pub(super) fn new(search: Search<'g, N, S>) -> Self {
        Self { search, ready: 0..0 }
    }
}

impl<const N: usize, S: Float> Iterator for Pairs<'_, N, S> {
    type Item = (usize, usize);

    #[inline]
    fn next(&mut self) -> Option<(usize, usize)> {
        loop {
            if let Some(index) = self.ready.next() {
                let [a, b] = self.search.batch.0.each_ref().map(|list| list[index] as usize);
                return Some((a.min(b), a.max(b)));
            }
            self.ready = 0..self.search.next_batch()?[0].len();
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.ready.len(), None)
    }
}

impl<const N: usize, S: Float> FusedIterator for Pairs<'_, N, S> {}
opaque_debug!(impl['g, const N: usize, S] Pairs<'g, N, S>);
