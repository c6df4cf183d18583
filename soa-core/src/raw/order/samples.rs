//! Splits many rows into ranges of their order, so that each range can be sorted within the cache.
//!
//! A sort of row numbers reads the rows at random, and a merge waits for each miss in turn. This is
//! the first level of a sample sort (Sanders and Winkel, 2004), which reads them in order.
//!
//! It has no `unsafe` code, but `Permutation` relies on it to compare only rows below `len`, and on
//! the invariant of `Ranges`.
#![forbid(unsafe_code)]

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use crate::raw::gather::Position;

/// From this many rows on, it pays.
pub(crate) const FEWEST: usize = if cfg!(test) { 1 << 10 } else { 1 << 21 };
/// About this many rows are in a range, unless that would make more than `1 << MOST_LEVELS`.
const RANGE: usize = FEWEST >> 6;
const MOST_LEVELS: u32 = 10;
/// This many rows are sorted for each bound between two ranges, so that the ranges are about even.
const SAMPLES_A_BOUND: usize = 8;
/// This many rows descend the tree of bounds at once, since each step waits for the one before.
const SIDE_BY_SIDE: usize = 16;

/// Invariant: the ranges start at 0, and each is as long as it has labels.
pub(crate) struct Ranges {
    /// The range of each row.
    labels: Vec<u16>,
    /// Where each range starts, and then the number of rows.
    starts: Vec<usize>,
}

impl Ranges {
    pub(crate) fn labels(&self) -> impl Iterator<Item = usize> {
        self.labels.iter().map(|&label| label.into())
    }

    pub(crate) fn starts(&self) -> &[usize] {
        &self.starts
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Range<usize>> {
        self.starts.windows(2).map(|ends| ends[0]..ends[1])
    }

    /// The row numbers by range, and within each in their old order.
    pub(crate) fn order<P: Position>(&self) -> Vec<P> {
        let (mut order, mut next) = (vec![P::new(0); self.labels.len()], self.starts.clone());
        for (row, label) in self.labels().enumerate() {
            order[next[label]] = P::new(row);
            next[label] += 1;
        }
        order
    }
}

/// Equal rows get the same range. `sort` must only reorder what it is given.
pub(crate) fn split<P: Position, C>(
    len: usize,
    comparer: &mut C,
    is_less: impl Fn(&mut C, P, P) -> bool,
    sort: impl FnOnce(&mut C, &mut [P]),
) -> Ranges {
    let levels = (len / RANGE).ilog2().min(MOST_LEVELS);
    let ranges = 1_usize << levels;
    let mut samples = samples::<P>(len, ranges * SAMPLES_A_BOUND);
    sort(comparer, &mut samples);
    // A binary tree, with the root at 1 and the children of `node` at twice that and one more.
    let bounds = Vec::from_iter((0..ranges).map(|node| {
        let (node, depth) = (node.max(1), node.max(1).ilog2());
        samples[((2 * (node - (1 << depth)) + 1) << (levels - 1 - depth)) * SAMPLES_A_BOUND]
    }));

    let (mut labels, mut starts) = (vec![0_u16; len], vec![0; ranges + 1]);
    for (first, labels) in (0..).step_by(SIDE_BY_SIDE).zip(labels.chunks_mut(SIDE_BY_SIDE)) {
        let mut nodes = [1; SIDE_BY_SIDE];
        for _ in 0..levels {
            for (row, node) in (first..first + labels.len()).zip(&mut nodes) {
                *node = 2 * *node + usize::from(!is_less(comparer, P::new(row), bounds[*node]));
            }
        }
        for (label, node) in labels.iter_mut().zip(nodes) {
            *label = (node - ranges) as u16;
            starts[node - ranges] += 1;
        }
    }

    let mut start = 0;
    starts.iter_mut().for_each(|count| start += core::mem::replace(count, start));
    Ranges { labels, starts }
}

/// One row from each of `count` equal stretches, at uneven places, since rows may repeat in a cycle.
fn samples<P: Position>(len: usize, count: usize) -> Vec<P> {
    let stretch = len / count;
    let jitter =
        |sample: usize| ((sample as u32).wrapping_mul(0x9e37_79b9) >> 8) as usize % stretch;
    (0..count).map(|sample| P::new(sample * stretch + jitter(sample))).collect()
}
