//! Winds the cells of an unbounded space around a table of buckets.
//!
//! A step along x leads to the next bucket, and a step along y or z a fixed number of buckets on. So
//! the cells around a run of buckets are 3 or 9 runs of buckets. Distant cells may share a bucket,
//! which costs only time, and no point can make the table larger.

use core::ops::Range;

use super::space::{FINE, cell_along};

/// The most points in one table, so that places and buckets fit a `u32`.
pub(super) const MOST_POINTS: usize = 1 << 30;
/// With fewer, lines of cells would overlap more. With more, the sort would take longer.
const BUCKETS_A_POINT: usize = 2;
const FEWEST_BUCKETS: usize = 64;

/// Steps of these shares of the table spread lines of cells evenly over it: the inverse of the golden
/// ratio, and for two axes the powers of that of the plastic number (Roberts, 2018).
const PLANE_STEP: f64 = 0.618_033_988_749_895;
const SPACE_STEPS: [f64; 2] = [0.754_877_666_246_693, 0.569_840_290_998_053];

const MOST_LINES: usize = 9;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Table<const N: usize> {
    /// A power of two. The bucket of this number, past the end, is for points that are not finite.
    pub(super) buckets: usize,
    steps: [u32; N],
    /// How far on each line of cells around a cell is, in rising order.
    lines: [u32; MOST_LINES],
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
        Self { buckets, steps, lines }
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

    #[inline(always)]
    pub(super) fn bucket(&self, point: [f64; N], scales: [f64; N]) -> u32 {
        let (mut bucket, mut is_finite) = (0_u32, true);
        for axis in 0..N {
            let cell = cell_along(point[axis], scales[axis]);
            bucket = bucket.wrapping_add(cell.wrapping_mul(self.steps[axis]));
            is_finite &= point[axis].is_finite();
        }
        if is_finite { bucket & (self.buckets - 1) as u32 } else { self.buckets as u32 }
    }

    /// The places of the points that may be close to one in the buckets `first..=last`, each once.
    /// `starts` has the place at which each bucket starts.
    #[inline(always)]
    pub(super) fn around(&self, starts: &[u32], [first, last]: [u32; 2]) -> Runs {
        // Places go on rising from one lap of the table to the next.
        let (bits, len) = (self.buckets.trailing_zeros(), u64::from(starts[self.buckets]));
        let place = |bucket: u64| {
            u64::from(starts[bucket as usize & (self.buckets - 1)]) + (bucket >> bits) * len
        };
        let low = (u64::from(first) + (self.buckets - FINE) as u64) & (self.buckets as u64 - 1);
        let high = low + u64::from(last - first) + 2 * FINE as u64 + 1;
        let mut done = place(low);
        let whole_lap = done + len;
        let mut runs = Runs { bounds: [[0; 2]; MOST_LINES + 1], count: 0 };
        for &line in &self.lines[..Self::LINES] {
            let mut start = place(low + u64::from(line)).max(done).min(whole_lap);
            done = place(high + u64::from(line)).min(whole_lap);
            if start < len && done > len {
                runs.push(start, len);
                start = len;
            }
            let lap = if start < len { 0 } else { len };
            runs.push(start - lap, done - lap);
        }
        runs
    }
}

#[track_caller]
pub(super) fn check_len(len: usize) {
    assert!(len <= MOST_POINTS, "a grid takes at most {MOST_POINTS} points, but there are {len}");
}

/// Ranges of places: one for each line of cells, and two for a line that passes the table's end.
pub(super) struct Runs {
    bounds: [[u32; 2]; MOST_LINES + 1],
    count: usize,
}

impl Runs {
    #[inline(always)]
    fn push(&mut self, start: u64, end: u64) {
        self.bounds[self.count] = [start as u32, end as u32];
        self.count += 1;
    }

    #[inline(always)]
    pub(super) fn iter(&self) -> impl Iterator<Item = Range<usize>> {
        self.bounds[..self.count].iter().map(|&[start, end]| start as usize..end as usize)
    }
}
