//! The stable order of unsigned keys, by radix sort unless they are nearly in order.
//!
//! It has no `unsafe` code, but `Permutation` relies on each order being one. There are at most
//! `u32::MAX` keys.

use alloc::vec;
use alloc::vec::Vec;
use core::hint::select_unpredictable;

/// Below this many keys, comparing them beats counting.
const SHORT: usize = 128;
/// From this many keys on, they are first split by their top byte, so that the other passes stay
/// in the cache.
const SPLIT: usize = 60_000;
/// Up to this many sorted runs are merged.
const FEW_RUNS: usize = 4;

/// A key above its row number, so that comparing two is stable.
type Entry = u64;

#[inline(always)]
fn entry(key: u32, row: usize) -> Entry {
    u64::from(key) << 32 | row as u64
}

/// The row numbers in the order of their keys, or `None` if they are in order.
pub(crate) fn order(keys: Vec<u32>) -> Option<Vec<u32>> {
    let (mut descents, mut ascents) = (0_u32, 0_u32);
    for (key, next) in keys.iter().zip(keys.get(1..)?) {
        descents += u32::from(key > next);
        ascents += u32::from(key < next);
    }
    let descents = descents as usize;
    if descents == 0 {
        None
    } else if ascents == 0 {
        Some(reversed(&keys, descents + 1 != keys.len()))
    } else if descents == 1 {
        Some(merged(&keys))
    } else if keys.len() < SHORT {
        Some(by_comparing(keys, <[Entry]>::sort_unstable))
    } else if descents.min(ascents as usize) < FEW_RUNS {
        Some(by_comparing(keys, <[Entry]>::sort))
    } else if descents <= keys.len() / 16
        && let Some(order) = nearly_sorted(&keys)
    {
        Some(order)
    } else {
        Some(by_digits(keys))
    }
}

/// As `order`. It orders by the top 32 bits that differ, and then each run of ties by the whole key.
pub(crate) fn order_wide(keys: &[u64]) -> Option<Vec<u32>> {
    if keys.is_sorted() {
        return None;
    }
    let (low, high) =
        keys.iter().fold((u64::MAX, 0), |(low, high), &it| (it.min(low), it.max(high)));
    let shift = 32_u32.saturating_sub((high - low).leading_zeros());
    let top = |key: &u64| ((key - low) >> shift) as u32;
    let mut order =
        order(keys.iter().map(top).collect()).unwrap_or_else(|| (0..keys.len() as u32).collect());
    if shift != 0 {
        // Fetched in a loop of their own, so that the cache misses overlap.
        let sorted = Vec::from_iter(order.iter().map(|&row| keys[row as usize]));
        let (mut start, mut ties) = (0, Vec::new());
        for run in sorted.chunk_by(|a, b| top(a) == top(b)) {
            if !run.is_sorted() {
                let rows = &mut order[start..start + run.len()];
                ties.clear();
                ties.extend(run.iter().copied().zip(rows.iter().copied()));
                ties.sort_by_key(|&(key, _)| key);
                rows.iter_mut().zip(&ties).for_each(|(row, tie)| *row = tie.1);
            }
            start += run.len();
        }
    }
    Some(order)
}

fn reversed(keys: &[u32], has_ties: bool) -> Vec<u32> {
    let mut order = Vec::from_iter((0..keys.len() as u32).rev());
    if has_ties {
        order
            .chunk_by_mut(|&a, &b| keys[a as usize] == keys[b as usize])
            .for_each(<[u32]>::reverse);
    }
    order
}

/// For two sorted runs. It needs a third of the memory that std's merge sort would.
fn merged(keys: &[u32]) -> Vec<u32> {
    let middle = 1 + keys.windows(2).take_while(|pair| pair[0] <= pair[1]).count();
    let (mut order, mut left, mut right) = (Vec::with_capacity(keys.len()), 0, middle);
    while left < middle && right < keys.len() {
        let from_right = keys[right] < keys[left];
        order.push(select_unpredictable(from_right, right, left) as u32);
        left += usize::from(!from_right);
        right += usize::from(from_right);
    }
    order.extend((left as u32..middle as u32).chain(right as u32..keys.len() as u32));
    order
}

fn by_comparing(mut keys: Vec<u32>, sort: fn(&mut [Entry])) -> Vec<u32> {
    let mut entries = Vec::from_iter(keys.iter().enumerate().map(|(row, &key)| entry(key, row)));
    sort(&mut entries);
    keys.iter_mut().zip(entries).for_each(|(row, entry)| *row = entry as u32);
    keys
}

/// Sets both rows of each descent aside, sorts those, and merges them back. `None` if they are many.
fn nearly_sorted(keys: &[u32]) -> Option<Vec<u32>> {
    let entry_of = |row: u32| entry(keys[row as usize], row as usize);
    let (mut order, mut strays, mut kept, mut top) = (vec![0; keys.len()], Vec::new(), 0, 0);
    for (row, &key) in (0..keys.len() as u32).zip(keys) {
        if key >= top {
            (order[kept], top) = (row, key);
            kept += 1;
        } else if strays.len() > keys.len() / 4 {
            return None;
        } else {
            kept -= 1;
            strays.extend([entry_of(order[kept]), entry_of(row)]);
            top = order[..kept].last().map_or(0, |&row| keys[row as usize]);
        }
    }
    strays.sort_unstable();
    for (earlier, &stray) in strays.iter().enumerate().rev() {
        while kept > 0 && entry_of(order[kept - 1]) > stray {
            order[kept + earlier] = order[kept - 1];
            kept -= 1;
        }
        order[kept + earlier] = stray as u32;
    }
    Some(order)
}

/// Turns the count of each digit into where that digit starts.
fn counts_to_starts(counts: &mut [u32]) {
    let mut start = 0;
    for count in counts {
        start += core::mem::replace(count, start);
    }
}

#[inline(always)]
fn take_place(next: &mut u32) -> usize {
    *next += 1;
    *next as usize - 1
}

fn by_digits(keys: Vec<u32>) -> Vec<u32> {
    let (low, high) =
        keys.iter().fold((u32::MAX, 0), |(low, high), &it| (it.min(low), it.max(high)));
    let (span, mut bits) = ((high - low) as usize, u32::BITS - (high - low).leading_zeros());
    if bits <= 8 || bits <= 16 && span < 2 * keys.len() {
        return by_counting(&keys, low, span);
    }
    // The split moves only row numbers, since touching fresh memory costs more than fetching keys.
    let mut ends = [0; 256];
    let mut order: Vec<u32>;
    if keys.len() < SPLIT {
        order = (0..keys.len() as u32).collect();
        ends.fill(keys.len() as u32);
    } else {
        bits -= 8;
        let top = |key: u32| usize::from(((key - low) >> bits) as u8);
        keys.iter().for_each(|&key| ends[top(key)] += 1);
        counts_to_starts(&mut ends);
        order = vec![0; keys.len()];
        for (row, &key) in keys.iter().enumerate() {
            order[take_place(&mut ends[top(key)])] = row as u32;
        }
    }
    let (mut start, mut entries, mut spare) = (0, Vec::new(), Vec::new());
    for end in ends.map(|end| end as usize) {
        if start != end {
            let order = &mut order[start..end];
            entries.clear();
            entries.extend(order.iter().map(|&row| entry(keys[row as usize] - low, row as usize)));
            spare.resize(end - start, 0);
            // Wider digits save a pass, where there are enough keys to pay for their counters.
            let passes = match (bits, order.len()) {
                (..=16, _) => by_passes::<2, 256>,
                (..=20, 2048..) => by_passes::<2, 1024>,
                (..=22, 4096..) => by_passes::<2, 2048>,
                (..=24, _) => by_passes::<3, 256>,
                _ => by_passes::<4, 256>,
            };
            passes(&mut entries, &mut spare, order);
        }
        start = end;
    }
    order
}

fn by_counting(keys: &[u32], low: u32, span: usize) -> Vec<u32> {
    let (mut next, mut order) = (vec![0; span + 1], vec![0; keys.len()]);
    keys.iter().for_each(|key| next[(key - low) as usize] += 1);
    counts_to_starts(&mut next);
    for (row, key) in keys.iter().enumerate() {
        order[take_place(&mut next[(key - low) as usize])] = row as u32;
    }
    order
}

/// Sorts by the lowest `DIGITS` digits of the keys in base `RADIX`, from the least significant up.
fn by_passes<'a, const DIGITS: usize, const RADIX: usize>(
    mut from: &'a mut [Entry],
    mut to: &'a mut [Entry],
    order: &mut [u32],
) {
    let digit = |entry: Entry, pass: usize| {
        (entry >> (32 + RADIX.ilog2() as usize * pass)) as usize % RADIX
    };
    let mut next = [[0; RADIX]; DIGITS];
    for &entry in &*from {
        next.iter_mut().enumerate().for_each(|(pass, counts)| counts[digit(entry, pass)] += 1);
    }
    for (pass, next) in next.iter_mut().enumerate() {
        counts_to_starts(next);
        if pass + 1 == DIGITS {
            from.iter().for_each(|&it| order[take_place(&mut next[digit(it, pass)])] = it as u32);
        } else {
            from.iter().for_each(|&it| to[take_place(&mut next[digit(it, pass)])] = it);
            core::mem::swap(&mut from, &mut to);
        }
    }
}
