//! Winds the cells of an unbounded space around a table of buckets.
//!
//! A step along x leads to the next bucket, and a step along y or z a fixed number of buckets on. So
//! the cells around a run of buckets are 3 or 9 runs of buckets. Distant cells may share a bucket,
//! which costs only time, and no point can make the table larger.

use alloc::vec::Vec;
use core::ops::Range;

use super::space::{FINE, cell_along};
use crate::raw::simd::lanes::WIDTH;

/// The most points in one table, so that places and buckets fit 32 bits.
pub(super) const MOST_POINTS: usize = 1 << 30;
/// With fewer, lines of cells would overlap more. With more, the sort would take longer.
const BUCKETS_A_POINT: usize = 2;
const FEWEST_BUCKETS: usize = 64;

/// Steps of these shares of the table spread lines of cells evenly over it: the inverse of the golden
/// ratio, and for two axes the powers of that of the plastic number (Roberts, 2018).
const PLANE_STEP: f64 = 0.618_033_988_749_895;
const SPACE_STEPS: [f64; 2] = [0.754_877_666_246_693, 0.569_840_290_998_053];

/// The rows that meet their neighbours at once. LLVM unrolls a shorter loop before it would vectorise
/// it. The order of meetings depends on this, so it is the same for every kernel.
pub(super) const TILE: usize = WIDTH;
/// A *place* is an index into the sorted points. Lists of those have this many unused entries at
/// each end, so that a tile can hang over. A *slot* is an index into such a list.
pub(super) const MARGIN: usize = TILE;

const MOST_LINES: usize = 9;
const MOST_RUNS: usize = 2 * MOST_LINES + 1;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Table<const N: usize> {
    /// A power of two. The bucket of this number, past the end, is for points that are not finite.
    pub(super) buckets: usize,
    steps: [u32; N],
    /// The bucket of the cell at the origin.
    origin: u32,
    /// How far on each line of cells around a cell is, in rising order. The table is a ring, so each
    /// comes a lap back too, and the cell's own line also a lap on.
    shifts: [i64; MOST_RUNS],
}

impl<const N: usize> Table<N> {
    const LINES: usize = if N == 2 { 3 } else { 9 };

    #[track_caller]
    pub(super) fn for_points(len: usize) -> Self {
        check_len(len);
        let buckets = (len * BUCKETS_A_POINT).next_power_of_two().max(FEWEST_BUCKETS);
        let steps = core::array::from_fn(|axis| {
            let share = if N == 2 { PLANE_STEP } else { SPACE_STEPS[axis % 2] };
            if axis == 0 { 1 } else { (share * buckets as f64) as u32 | 1 }
        });
        let mut lines = [0; MOST_LINES];
        for (line, shift) in (0_u32..).zip(&mut lines[..Self::LINES]) {
            let along = |axis: usize, digit: u32| digit.wrapping_sub(1).wrapping_mul(steps[axis]);
            let depth = if N == 2 { 0 } else { along(N - 1, line / 3) };
            *shift = along(1, line % 3).wrapping_add(depth) & (buckets - 1) as u32;
        }
        lines[..Self::LINES].sort_unstable();
        let shifts = core::array::from_fn(|turn| {
            let lap = (turn / Self::LINES) as i64 - 1;
            i64::from(lines[turn % Self::LINES]) + lap * buckets as i64
        });
        Self { buckets, steps, origin: 0, shifts }
    }

    /// The table for `rows` that meet a second set. Rows that share a bucket cost nothing, so it need
    /// only suit the others. But if those are few, it should tell most rows that none is near.
    #[track_caller]
    pub(super) fn for_two_sets(rows: usize, others: usize) -> Self {
        let room = others.saturating_mul(if others <= rows / 16 { 256 } else { 2 });
        Self::for_points(rows.max(others).min(room))
    }

    /// A table in which lines of cells come in the order of space, for `sort_by_cell`. The first
    /// gives a point's bucket by x alone, and the second by the other axes.
    pub(super) fn by_axes(self) -> [Self; 2] {
        let across = 1 << self.buckets.ilog2().div_ceil(2);
        let with_steps = |steps: [u32; 3]| core::array::from_fn(|axis| steps[axis]);
        [
            Self { steps: with_steps([1, 0, 0]), ..self },
            Self { steps: with_steps([0, 1, across]), ..self },
        ]
    }

    /// The same table, turned so that `corner` is in its first bucket.
    pub(super) fn starting_at(self, corner: [f64; N], scales: [f64; N]) -> Self {
        Self { origin: self.origin.wrapping_sub(self.bucket(corner, scales)), ..self }
    }

    #[inline(always)]
    pub(super) fn bucket(&self, point: [f64; N], scales: [f64; N]) -> u32 {
        let (mut bucket, mut is_finite) = (self.origin, true);
        for axis in 0..N {
            let cell = cell_along(point[axis], scales[axis]);
            bucket = bucket.wrapping_add(cell.wrapping_mul(self.steps[axis]));
            is_finite &= point[axis].is_finite();
        }
        if is_finite { bucket & (self.buckets - 1) as u32 } else { self.buckets as u32 }
    }

    /// Says for each bucket, and the one past the end, whether it may be close to one of `keys`.
    pub(super) fn mark_around(&self, keys: &[u32], marks: &mut Vec<bool>) {
        let is_crowded = keys.len() >= self.buckets / (Self::LINES * FINE * 2);
        marks.clear();
        marks.resize(self.buckets + 1, is_crowded);
        marks[self.buckets] = false;
        for &key in if is_crowded { &[] } else { keys } {
            for shift in &self.shifts[..Self::LINES] {
                let first = (i64::from(key) + shift - FINE as i64) as usize;
                (0..=2 * FINE)
                    .for_each(|step| marks[first.wrapping_add(step) & (self.buckets - 1)] = true);
            }
        }
    }

    /// The slots of the points that may be close to any row of a tile, each once. `starts` has the
    /// place at which each bucket starts, and `keys` has the bucket of each row.
    #[inline]
    pub(super) fn around(&self, starts: &[u32], keys: &[u32; TILE]) -> Runs {
        let starts = &starts[..=self.buckets];
        self.runs(keys, true, 0, |low, high| {
            [place_at(starts, keys[0], low), place_at(starts, keys[TILE - 1], high)]
        })
    }

    /// As `around`, for a tile that slides: at a slot `s`, row `i` looks at the slot `s + i`. With
    /// `later`, it leaves out the slots before that one, which must be past the tile's first.
    pub(super) fn diagonals(
        &self,
        starts: &[u32],
        keys: &[u32; TILE],
        later: Option<usize>,
    ) -> Runs {
        let starts = &starts[..=self.buckets];
        let first_slot = later.unwrap_or(0);
        self.runs(keys, later.is_none(), first_slot, |low, high| {
            // Two rows share each lookup, which costs a step now and then, and saves more.
            let twos = || (0..).step_by(2).zip(keys.as_chunks::<2>().0);
            let lows = twos().map(|(lane, two)| place_at(starts, two[0], low) - (lane + 1));
            let highs = twos().map(|(lane, two)| place_at(starts, two[1], high) - lane);
            let is_cut_off = later.is_some() && low < 0;
            [
                if is_cut_off { 0 } else { lows.fold(i32::MAX, i32::min) },
                highs.fold(i32::MIN, i32::max),
            ]
        })
    }

    /// Joins the places that `span` gives for each line of cells, from its shifts in buckets.
    #[inline(always)]
    fn runs(
        &self,
        keys: &[u32; TILE],
        looks_back: bool,
        first_slot: usize,
        span: impl Fn(i64, i64) -> [i32; 2],
    ) -> Runs {
        let (buckets, fine) = (self.buckets as i64, FINE as i64);
        let (first, last) = (i64::from(keys[0]), i64::from(keys[TILE - 1]));
        let mut runs = Runs { bounds: [[0; 2]; MOST_RUNS], count: 0 };
        let mut done = first_slot as u32;
        for &shift in &self.shifts[if looks_back { 0 } else { Self::LINES }..=2 * Self::LINES] {
            if last + shift + fine >= 0 && first + shift - fine < buckets {
                let [start, end] = span(shift - fine, shift + fine + 1);
                let start = done.max((start + MARGIN as i32).cast_unsigned());
                done = done.max((end + MARGIN as i32).cast_unsigned());
                runs.bounds[runs.count] = [start, done];
                runs.count += 1;
            }
        }
        runs
    }
}

/// The place at which a bucket starts, or the nearer end of the table if there is no such bucket.
#[inline(always)]
fn place_at(starts: &[u32], key: u32, shift: i64) -> i32 {
    #[cold]
    #[inline(never)]
    fn at_end(starts: &[u32], bucket: i64) -> u32 {
        if bucket < 0 { 0 } else { starts[starts.len() - 1] }
    }

    let bucket = i64::from(key) + shift;
    match (bucket as u64) < starts.len() as u64 {
        true => starts[bucket as usize].cast_signed(),
        false => at_end(starts, bucket).cast_signed(),
    }
}

#[track_caller]
pub(super) fn check_len(len: usize) {
    assert!(len <= MOST_POINTS, "a grid takes at most {MOST_POINTS} points, but there are {len}");
}

/// Ranges of slots, in rising order.
pub(super) struct Runs {
    bounds: [[u32; 2]; MOST_RUNS],
    count: usize,
}

impl Runs {
    #[inline(always)]
    pub(super) fn iter(&self) -> impl Iterator<Item = Range<usize>> {
        self.bounds[..self.count].iter().map(|&[start, end]| start as usize..end as usize)
    }
}
