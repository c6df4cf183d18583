//! Compacts a column with vector shuffles.
//!
//! A value may hold padding or a pointer, which must not pass through an integer type. So the
//! load, the shuffle and the store are one piece of assembly.

use core::arch::asm;

use super::compact::WORD;
use super::layout::CACHE_LINE;
use super::prefetch::prefetch;

/// How many bytes ahead to prefetch. One column is too few streams to keep memory busy by itself.
const AHEAD: usize = 2048;

/// The lanes that one shuffle moves.
const LANES: usize = 8;

/// For each mask of the rows in one vector, the lanes of the chosen rows, in order.
const fn shuffles<const MASKS: usize>() -> [[u8; LANES]; MASKS] {
    let lanes_per_row = LANES / MASKS.ilog2() as usize;
    let mut table = [[0; LANES]; MASKS];
    let mut mask = 0;
    while mask < MASKS {
        let (mut lane, mut chosen) = (0, 0);
        while lane < LANES {
            if mask >> (lane / lanes_per_row) & 1 == 1 {
                table[mask][chosen] = lane as u8;
                chosen += 1;
            }
            lane += 1;
        }
        mask += 1;
    }
    table
}

static EIGHT_ROWS: [[u8; LANES]; 256] = shuffles();
static FOUR_ROWS: [[u8; LANES]; 16] = shuffles();

/// Returns the end of what it wrote, or `None`, with nothing done, for a size with no shuffle.
///
/// # Safety
///
/// As `Selection::compact`, for a block of `WORD` rows for each mask.
#[target_feature(enable = "avx2,popcnt")]
pub(super) unsafe fn compact(
    masks: &[u64],
    from: *mut u8,
    to: *mut u8,
    size: usize,
) -> Option<*mut u8> {
    // SAFETY: the caller's contract.
    unsafe {
        match size {
            1 => Some(shuffle_all::<1, 256>(masks, from, to, &EIGHT_ROWS)),
            2 => Some(shuffle_all::<1, 16>(masks, from, to, &FOUR_ROWS)),
            4 => Some(shuffle_all::<4, 256>(masks, from, to, &EIGHT_ROWS)),
            8 => Some(shuffle_all::<4, 16>(masks, from, to, &FOUR_ROWS)),
            _ => None,
        }
    }
}

#[target_feature(enable = "avx2,popcnt")]
unsafe fn shuffle_all<const LANE_BYTES: usize, const MASKS: usize>(
    masks: &[u64],
    mut from: *mut u8,
    mut to: *mut u8,
    table: &[[u8; LANES]; MASKS],
) -> *mut u8 {
    let rows = MASKS.ilog2() as usize;
    let size = LANES * LANE_BYTES / rows;
    for &word in masks {
        for line in 0..WORD * size / CACHE_LINE {
            prefetch(from.wrapping_add(AHEAD + line * CACHE_LINE), CACHE_LINE);
        }
        for step in 0..WORD / rows {
            let mask = (word >> (step * rows)) as usize % MASKS;
            // SAFETY: the load is within the block. `to <= from`, so the store ends no later than
            // the load did, and overwrites only values that were moved or are dead.
            unsafe {
                if LANE_BYTES == 4 {
                    asm!(
                        "vpmovzxbd {v}, qword ptr [{lanes}]",
                        "vpermd {v}, {v}, ymmword ptr [{from}]",
                        "vmovdqu ymmword ptr [{to}], {v}",
                        lanes = in(reg) &table[mask], from = in(reg) from, to = in(reg) to,
                        v = out(ymm_reg) _, options(nostack, preserves_flags),
                    );
                } else {
                    asm!(
                        "vmovq {order}, qword ptr [{lanes}]",
                        "vmovq {v}, qword ptr [{from}]",
                        "vpshufb {v}, {v}, {order}",
                        "vmovq qword ptr [{to}], {v}",
                        lanes = in(reg) &table[mask], from = in(reg) from, to = in(reg) to,
                        order = out(xmm_reg) _, v = out(xmm_reg) _,
                        options(nostack, preserves_flags),
                    );
                }
                from = from.add(rows * size);
                to = to.add(mask.count_ones() as usize * size);
            }
        }
    }
    // Else the caller's SSE code would pay for the upper halves that the assembly left dirty.
    core::arch::x86_64::_mm256_zeroupper();
    to
}
