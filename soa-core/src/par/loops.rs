//! Decides whether a loop is worth threads, and cuts its rows into pieces.

use core::time::Duration;
use std::time::Instant;

use crate::checked::SoaSliceMut;
use crate::checked::slice_mut::first_line_boundary;
use crate::raw::memory::layout::{CACHE_LINE, LARGE};
use crate::row::Soa;

/// This many rows fill whole cache lines in a column of any width.
const GRAIN: usize = CACHE_LINE;
/// From here on even the cheapest closure takes about as long as waking a thread.
const ALWAYS_PARALLEL: usize = 1 << 17;
/// How long a shorter loop runs alone before the rest goes to other threads: a few times the cost of that.
const TRIAL: Duration = Duration::from_micros(50);
/// More pieces than threads let a thread that finishes early take work from a slower one.
const PIECES_PER_THREAD: usize = 8;

/// Calls `run` on pieces that together are `rows`.
pub(super) fn in_pieces<T: Soa + Send>(
    mut rows: SoaSliceMut<'_, T>,
    run: &(impl Fn(SoaSliceMut<'_, T>) + Sync),
) {
    if rows.len() < LARGE {
        return run(rows);
    }
    let mut boundary = first_line_boundary(&rows);
    // Only a clock can tell a thousand cheap rows from a thousand expensive ones. Wasm may have none.
    if rows.len() < ALWAYS_PARALLEL && cfg!(not(target_family = "wasm")) {
        let (started, mut size) = (Instant::now(), GRAIN);
        loop {
            let mid = rows.len().min(boundary + size);
            let (piece, rest) = rows.into_split_at(mid);
            run(piece);
            (rows, boundary) = (rest, 0);
            let spent = started.elapsed();
            if rows.is_empty() {
                return;
            } else if spent >= TRIAL {
                break;
            }
            // Far from the limit, take larger steps: each costs a reading of the clock.
            size *= if spent < TRIAL / 16 { 8 } else { 2 };
        }
    }
    let pieces = rayon::current_num_threads() * PIECES_PER_THREAD;
    let piece = rows.len().div_ceil(pieces).next_multiple_of(GRAIN);
    fork(rows, boundary, piece, run);
}

/// Cuts only at `boundary` plus a multiple of `GRAIN`, so that no two threads write one cache line.
fn fork<T: Soa + Send>(
    rows: SoaSliceMut<'_, T>,
    boundary: usize,
    piece: usize,
    run: &(impl Fn(SoaSliceMut<'_, T>) + Sync),
) {
    let mid = boundary + rows.len().saturating_sub(boundary) / 2 / GRAIN * GRAIN;
    if rows.len() <= piece || mid == boundary {
        return run(rows);
    }
    let (left, right) = rows.into_split_at(mid);
    rayon::join(|| fork(left, boundary, piece, run), || fork(right, 0, piece, run));
}
