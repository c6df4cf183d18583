//! Recognises rows that are almost in order, and need no list of all their positions.
//!
//! It has no `unsafe` code, but `Permutation` relies on it to compare only rows below `len`, and on
//! what each result promises.
#![forbid(unsafe_code)]

use alloc::vec::Vec;

/// With fewer rows, looking would cost more than it saves.
const FEWEST: usize = 128;
/// Up to one row in this many may be in the tail.
const TAIL_SHARE: usize = 16;
/// Rows are compared this many at a time with no exit, so that the loop is vectorised.
const BLOCK: usize = 64;

pub(crate) enum Shape {
    /// Each row is less than the one before.
    Reversed,
    /// This many rows are in order, which is at most all. The others are few.
    SortedUntil(usize),
    Other,
}

#[inline(always)]
pub(crate) fn shape(len: usize, mut is_less: impl FnMut(usize, usize) -> bool) -> Shape {
    if len < FEWEST {
        return Shape::Other;
    }
    let falls = is_less(1, 0);
    let end = first_break(len, |row| is_less(row, row - 1) != falls);
    match falls {
        true if end == len => Shape::Reversed,
        false if len - end <= len / TAIL_SHARE => Shape::SortedUntil(end),
        _ => Shape::Other,
    }
}

#[inline(always)]
fn first_break(len: usize, mut breaks: impl FnMut(usize) -> bool) -> usize {
    let mut row = 2;
    loop {
        let end = len.min(row + BLOCK);
        if let Some(found) = (row..end).find(|&row| breaks(row)) {
            return found;
        }
        row = end;
        if row == len {
            return len;
        }
        while len - row >= BLOCK && !(0..BLOCK).fold(false, |any, at| any | breaks(row + at)) {
            row += BLOCK;
        }
    }
}

/// For each of the sorted `tail`, how many of the first `head` rows are to come before it. The counts
/// never fall, and are at most `head`.
#[inline]
pub(crate) fn places(
    head: usize,
    tail: impl ExactSizeIterator<Item = usize>,
    mut is_less: impl FnMut(usize, usize) -> bool,
) -> Vec<usize> {
    // Strides of the mean gap keep each search near the one before, and so in the cache.
    let (stride, mut place) = ((head / tail.len().max(1)).next_power_of_two() * 2, 0);
    let place_of = |row: usize| {
        let mut passes = |count: usize| count <= head && !is_less(row, count - 1);
        while passes(place + stride) {
            place += stride;
        }
        let mut step = stride / 2;
        while step != 0 {
            place += core::hint::select_unpredictable(passes(place + step), step, 0);
            step /= 2;
        }
        place
    };
    tail.map(place_of).collect()
}
