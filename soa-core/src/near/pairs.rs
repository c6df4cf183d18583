//! Lists close pairs, a batch at a time, so that memory does not grow with their number.

use alloc::vec::Vec;
use core::iter::FusedIterator;
use core::ops::Range;

use super::cloud::{Cloud, tile_at};
use super::space::{Space, difference, offset_in_box, squared_length};
use super::table::{MARGIN, TILE, Table};
use super::{Point, with_one_call_site};
use crate::checked::loans;
use crate::math::float::Float;
use crate::raw::simd::lanes::{Lanes, vectorised};
use crate::raw::simd::marks::mask_of_16;
use crate::row::{Soa, detour};

/// A batch ends once it has this many pairs.
const BATCH: usize = 1024;
/// How many stretches of a batch take turns. Pairs that follow each other in the list often share a
/// row, and one would have to wait for the other.
const STRETCHES: usize = 3;

/// The indices of the two points of each pair.
#[derive(Default)]
pub(super) struct Batch([Vec<u32>; 2]);

pub(super) struct Search<'g, const N: usize, S> {
    cloud: &'g Cloud<N, S>,
    table: Table<N>,
    space: Space<N, S>,
    batch: &'g mut Batch,
    /// The first place of the tile to go on with, and the first slot that it has not looked at.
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
        rows: &mut [T],
        mut point: impl FnMut(&T) -> P,
        mut meet: impl FnMut(&mut T, &mut T, P),
    ) {
        loans::in_kernel(
            rows,
            self,
            #[inline(always)]
            move |rows, mut search| {
                let (space, limit) = (search.space, search.space.limit());
                // A point that had to be wrapped was rounded by that, and must be again.
                let limit_in_box = if search.cloud.has_wrapped { S::narrow(0.0) } else { limit };
                let mut meet_if_close = with_one_call_site(
                    #[inline(always)]
                    |(a, b, size): (usize, usize, Option<[S; N]>)| {
                        let Ok([a, b]) = rows.get_disjoint_mut([a, b]) else {
                            unreachable!("a pair is of two rows")
                        };
                        let (from, to) = (point(a).into(), point(b).into());
                        let offset = match size.map(|size| offset_in_box(from, to, size)) {
                            None => difference(from, to),
                            Some(offset) if squared_length(offset) < limit_in_box => offset,
                            Some(_) => space.offset(from, to),
                        };
                        if squared_length(offset) < limit {
                            meet(a, b, offset.into());
                        }
                    },
                );
                while let Some(len) = search.next_batch() {
                    let pairs = search.batch.0.each_ref().map(|list| &list[..len]);
                    // An open space gets a copy of the loop with no faces.
                    match space.size {
                        Some(size) => in_turns::<T, _>(pairs, Some(size), &mut meet_if_close),
                        None => in_turns::<T, _>(pairs, None, &mut meet_if_close),
                    }
                }
            },
        );
    }

    /// How many pairs the next batch has, or `None` at the end.
    fn next_batch(&mut self) -> Option<usize> {
        (self.next.0 < self.cloud.len).then(|| {
            vectorised(
                self,
                #[inline(always)]
                |search, lanes| match search.space.size {
                    Some(_) => search.find(lanes, true),
                    None => search.find(lanes, false),
                },
            )
        })
    }

    /// Fills the batch, and counts its pairs. Each is found from its earlier place.
    #[inline(always)]
    fn find(&mut self, lanes: Lanes, is_periodic: bool) -> usize {
        let (cloud, limit, mut found) = (self.cloud, self.space.limit(), 0);
        let [earlier, later] = self.batch.0.each_mut().map(|list| &mut list[..BATCH + TILE]);
        let sources = &cloud.sources[..];
        let axes = cloud.axes.each_ref().map(|axis| &axis[..sources.len()]);
        let faces = if is_periodic { &cloud.faces[..sources.len()] } else { &[] };
        let (mut first, mut resumed) = self.next;
        while first < cloud.len {
            let own = MARGIN + first;
            let (mut here, own_sources) = ([[limit; TILE]; N], *tile_at(sources, own));
            (0..N).for_each(|axis| here[axis] = *tile_at(axes[axis], own));
            let own_faces = if is_periodic { *tile_at(faces, own) } else { [0; TILE] };
            let later_slots = Some(resumed.max(own + 1));
            for run in
                self.table.diagonals(cloud.starts(), cloud.keys_at(first), later_slots).iter()
            {
                assert!(run.end + TILE <= sources.len());
                for slot in run {
                    if found >= BATCH {
                        self.next = (first, slot);
                        return found;
                    }
                    let (mut there, mut squares) = (here, [limit; TILE]);
                    (0..N).for_each(|axis| there[axis] = *tile_at(axes[axis], slot));
                    for (lane, square) in squares.iter_mut().enumerate() {
                        let mut offset = [limit; N];
                        (0..N).for_each(|axis| offset[axis] = there[axis][lane] - here[axis][lane]);
                        *square = squared_length(offset);
                    }
                    let mut close = lanes.below(squares, limit);
                    if is_periodic {
                        close &= share_no_face(&own_faces, tile_at(faces, slot));
                    }
                    lanes.list(close, &own_sources, room_at(earlier, found));
                    lanes.list(close, tile_at(sources, slot), room_at(later, found));
                    found += close.count_ones() as usize;
                }
            }
            (first, resumed) = (first + TILE, 0);
        }
        self.next = (first, 0);
        found
    }
}

/// Two images that were both lowered along an axis repeat a pair that was not.
#[inline(always)]
fn share_no_face(a: &[u8; TILE], b: &[u8; TILE]) -> u16 {
    let mut marks = [false; TILE];
    (0..TILE).for_each(|lane| marks[lane] = a[lane] & b[lane] == 0);
    mask_of_16(&marks)
}

#[inline(always)]
fn room_at(list: &mut [u32], start: usize) -> &mut [u32; TILE] {
    list[start..].first_chunk_mut().expect("a batch has a tile to spare")
}

/// Calls `visit` on each pair of a batch.
#[inline(always)]
fn in_turns<T: Soa, I: Copy>(
    [earlier, later]: [&[u32]; 2],
    input: I,
    visit: &mut impl FnMut((usize, usize, I)),
) {
    let (len, later) = (earlier.len(), &later[..earlier.len()]);
    let stretch = len.div_ceil(STRETCHES);
    for start in 0..stretch {
        let mut index = start;
        while index < len {
            let pair = (earlier[index] as usize, later[index] as usize, input);
            detour::<T::__Pointers, _, _, _>(visit, pair);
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

impl<'g, const N: usize, S: Float> Pairs<'g, N, S> {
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
            self.ready = 0..self.search.next_batch()?;
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.ready.len(), None)
    }
}

impl<const N: usize, S: Float> FusedIterator for Pairs<'_, N, S> {}
opaque_debug!(impl['g, const N: usize, S] Pairs<'g, N, S>);
