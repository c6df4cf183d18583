//! Compacts columns with vector shuffles.
//!
//! A value may hold padding or a pointer, which must not pass through an integer type. So the
//! load, the shuffle and the store are one piece of assembly. It adds negative offsets in 64-bit
//! registers, so it is not for x32.

use core::arch::asm;
use core::arch::x86_64::{__m128i, _mm_cvtsi64_si128, _mm256_cvtepu8_epi32, _mm256_zeroupper};

use super::marks::WORD;
use crate::raw::memory::layout::CACHE_LINE;
use crate::raw::prefetch::prefetch;

/// How many bytes ahead each column is prefetched.
const AHEAD: isize = 1024;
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

/// Returns how many rows it kept, or `None`, with nothing done, for a size that has no shuffle.
///
/// # Safety
///
/// As `Selection::compact`, for a block of `WORD` rows for each mask, on a processor with AVX2
/// and POPCNT.
#[target_feature(enable = "avx2,popcnt")]
pub(super) unsafe fn compact(
    masks: &[u64],
    columns: &[*mut u8],
    size: usize,
    shift: usize,
) -> Option<usize> {
    // SAFETY: the caller's contract. A constant count keeps the columns in registers.
    unsafe {
        match *columns {
            [a] => by_size(masks, [a], size, shift),
            [a, b] => by_size(masks, [a, b], size, shift),
            [a, b, c] => by_size(masks, [a, b, c], size, shift),
            [a, b, c, d] => by_size(masks, [a, b, c, d], size, shift),
            _ => None,
        }
    }
}

#[target_feature(enable = "avx2,popcnt")]
unsafe fn by_size<const N: usize>(
    masks: &[u64],
    columns: [*mut u8; N],
    size: usize,
    shift: usize,
) -> Option<usize> {
    // SAFETY: the caller's contract.
    unsafe {
        match size {
            1 => Some(shuffle_all::<1, 256, N>(masks, columns, shift, &EIGHT_ROWS)),
            2 => Some(shuffle_all::<1, 16, N>(masks, columns, shift, &FOUR_ROWS)),
            4 => Some(shuffle_all::<4, 256, N>(masks, columns, shift, &EIGHT_ROWS)),
            8 => Some(shuffle_all::<4, 16, N>(masks, columns, shift, &FOUR_ROWS)),
            _ => None,
        }
    }
}

#[target_feature(enable = "avx2,popcnt")]
unsafe fn shuffle_all<const LANE_BYTES: usize, const MASKS: usize, const N: usize>(
    masks: &[u64],
    columns: [*mut u8; N],
    shift: usize,
    table: &[[u8; LANES]; MASKS],
) -> usize {
    let rows = MASKS.ilog2() as usize;
    let size = LANES * LANE_BYTES / rows;
    // In bytes from the block's start. `write` starts before it, and never passes `read`.
    let (mut read, mut write) = (0, -((shift * size) as isize));
    for &word in masks {
        for step in 0..WORD / rows {
            let mask = (word >> (step * rows)) as usize % MASKS;
            let order = _mm_cvtsi64_si128(i64::from_le_bytes(table[mask]));
            for column in columns {
                if (step * rows * size).is_multiple_of(CACHE_LINE) {
                    prefetch(column.wrapping_offset(read + AHEAD), CACHE_LINE);
                }
                // SAFETY: the load is within the block. The store ends no later than the load did,
                // so it overwrites only values that were moved or are dead.
                unsafe { shuffle::<LANE_BYTES>(column, read, write, order) };
            }
            read += (rows * size) as isize;
            write += (mask.count_ones() as usize * size) as isize;
        }
    }
    // Else the caller's SSE code would pay for the upper halves that the assembly left dirty.
    _mm256_zeroupper();
    (write + (shift * size) as isize) as usize / size
}

/// Loads eight lanes at `column + read`, and stores them in `order` at `column + write`.
#[inline]
#[target_feature(enable = "avx2")]
unsafe fn shuffle<const LANE_BYTES: usize>(
    column: *mut u8,
    read: isize,
    write: isize,
    order: __m128i,
) {
    // SAFETY: the caller may read and write those bytes.
    unsafe {
        if LANE_BYTES == 4 {
            asm!(
                "vpermd {values}, {order}, ymmword ptr [{column} + {read}]",
                "vmovdqu ymmword ptr [{column} + {write}], {values}",
                order = in(ymm_reg) _mm256_cvtepu8_epi32(order),
                column = in(reg) column,
                read = in(reg) read,
                write = in(reg) write,
                values = out(ymm_reg) _,
                options(nostack, preserves_flags),
            );
        } else {
            asm!(
                "vmovq {values}, qword ptr [{column} + {read}]",
                "vpshufb {values}, {values}, {order}",
                "vmovq qword ptr [{column} + {write}], {values}",
                order = in(xmm_reg) order,
                column = in(reg) column,
                read = in(reg) read,
                write = in(reg) write,
                values = out(xmm_reg) _,
                options(nostack, preserves_flags),
            );
        }
    }
}
