//! The stable order of unsigned keys, by radix sort unless they are nearly in order.
//!
//! It has no `unsafe` code, but `Permutation` relies on each order being one. There are at most
//! `u32::MAX` keys.

use alloc::vec;
use alloc::vec::Vec;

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

fn by_digits(mut keys: Vec<u32>) -> Vec<u32> {
    let (low, high) =
        keys.iter().fold((u32::MAX, 0), |(low, high), &it| (it.min(low), it.max(high)));
    let (span, mut bits) = ((high - low) as usize, u32::BITS - (high - low).leading_zeros());
    if bits <= 8 || bits <= 16 && span < 2 * keys.len() {
        return by_counting(&keys, low, span);
    }
    let unsplit = keys.iter().enumerate().map(|(row, key)| entry(key - low, row));
    let mut ends = [0; 256];
    let mut entries: Vec<Entry>;
    if keys.len() < SPLIT {
        entries = unsplit.collect();
        ends.fill(keys.len() as u32);
    } else {
        bits -= 8;
        keys.iter().for_each(|key| ends[usize::from(((key - low) >> bits) as u8)] += 1);
        counts_to_starts(&mut ends);
        entries = vec![0; keys.len()];
        for entry in unsplit {
            entries[take_place(&mut ends[usize::from((entry >> 32 >> bits) as u8)])] = entry;
        }
    }
    let (mut start, mut spare) = (0, Vec::new());
    for end in ends.map(|end| end as usize) {
        if start != end {
            spare.resize(end - start, 0);
            let (entries, order) = (&mut entries[start..end], &mut keys[start..end]);
            match bits.div_ceil(8) {
                ..=2 => by_bytes::<2>(entries, &mut spare, order),
                3 => by_bytes::<3>(entries, &mut spare, order),
                _ => by_bytes::<4>(entries, &mut spare, order),
            }
        }
        start = end;
    }
    keys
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

/// Sorts by the lowest `BYTES` bytes of the keys, from the least significant up.
fn by_bytes<'a, const BYTES: usize>(
    mut from: &'a mut [Entry],
    mut to: &'a mut [Entry],
    order: &mut [u32],
) {
    let digit = |entry: Entry, byte: usize| usize::from((entry >> (32 + 8 * byte)) as u8);
    let mut next = [[0; 256]; BYTES];
    for &entry in &*from {
        next.iter_mut().enumerate().for_each(|(byte, counts)| counts[digit(entry, byte)] += 1);
    }
    for (byte, next) in next.iter_mut().enumerate() {
        counts_to_starts(next);
        if byte + 1 == BYTES {
            from.iter().for_each(|&it| order[take_place(&mut next[digit(it, byte)])] = it as u32);
        } else {
            from.iter().for_each(|&it| to[take_place(&mut next[digit(it, byte)])] = it);
            core::mem::swap(&mut from, &mut to);
        }
    }
}
