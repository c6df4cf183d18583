//! Compacts columns with AVX-512's compress instructions.
//!
//! As in `compact_avx2`, values pass only through assembly, because they may hold padding.

use core::arch::asm;
use core::arch::x86_64::_mm256_zeroupper;

use super::marks::WORD;
use crate::raw::memory::layout::CACHE_LINE;
use crate::raw::prefetch::prefetch;

/// How many bytes ahead each column is prefetched.
const AHEAD: isize = 1024;
/// The bytes of one vector.
const VECTOR: usize = 64;

/// As `compact_avx2::compact`.
///
/// # Safety
///
/// As there, on a processor that has the AVX-512 kernel.
#[target_feature(enable = "avx512f,avx512bw,avx512vbmi2,popcnt")]
pub(super) unsafe fn compact(
    masks: &[u64],
    columns: &[*mut u8],
    size: usize,
    shift: usize,
) -> Option<usize> {
    // SAFETY: the caller's contract.
    unsafe {
        match size {
            1 => Some(compress_all::<1>(masks, columns, shift)),
            2 => Some(compress_all::<2>(masks, columns, shift)),
            4 => Some(compress_all::<4>(masks, columns, shift)),
            8 => Some(compress_all::<8>(masks, columns, shift)),
            _ => None,
        }
    }
}

#[target_feature(enable = "avx512f,avx512bw,avx512vbmi2,popcnt")]
unsafe fn compress_all<const SIZE: usize>(
    masks: &[u64],
    columns: &[*mut u8],
    shift: usize,
) -> usize {
    let rows = VECTOR / SIZE;
    // In bytes from the block's start. `write` starts before it, and never passes `read`.
    let (mut read, mut write) = (0, -((shift * SIZE) as isize));
    for &word in masks {
        let mut next_write = write;
        for &column in columns {
            next_write = write;
            for step in 0..WORD / rows {
                let mask = word >> (step * rows) & u64::MAX >> (WORD - rows);
                let from = column.wrapping_offset(read).wrapping_add(step * VECTOR);
                prefetch(from.wrapping_offset(AHEAD), CACHE_LINE);
                // SAFETY: the load is within the block. The store ends no later than the load did,
                // so it overwrites only values that were moved or are dead.
                unsafe { compress::<SIZE>(from, column.offset(next_write), mask) };
                next_write += (mask.count_ones() as usize * SIZE) as isize;
            }
        }
        (read, write) = (read + (WORD * SIZE) as isize, next_write);
    }
    // Else the caller's SSE code would pay for the upper halves that the assembly left dirty.
    _mm256_zeroupper();
    (write + (shift * SIZE) as isize) as usize / SIZE
}

/// Loads a vector, and stores a whole one that starts with the values that `mask` chooses. A
/// compress straight to memory is many times slower on AMD's processors.
#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512vbmi2")]
unsafe fn compress<const SIZE: usize>(from: *const u8, to: *mut u8, mask: u64) {
    macro_rules! compress_with {
        ($instruction:literal) => {
            // SAFETY: the caller may read and write those bytes.
            unsafe {
                asm!(
                    "vmovdqu64 {values}, zmmword ptr [{from}]",
                    concat!($instruction, " {values} {{{mask}}}, {values}"),
                    "vmovdqu64 zmmword ptr [{to}], {values}",
                    from = in(reg) from,
                    to = in(reg) to,
                    mask = in(kreg) mask,
                    values = out(zmm_reg) _,
                    options(nostack, preserves_flags),
                )
            }
        };
    }
    match SIZE {
        1 => compress_with!("vpcompressb"),
        2 => compress_with!("vpcompressw"),
        4 => compress_with!("vpcompressd"),
        _ => compress_with!("vpcompressq"),
    }
}
