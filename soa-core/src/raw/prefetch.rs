//! Cache hints. They never fault, so any address will do.

use super::memory::layout::CACHE_LINE;

/// Of a longer value only the start is fetched: the processor's own prefetcher follows from there.
const MOST_BYTES: usize = 4 * CACHE_LINE;

/// Starts to load each cache line of the `size` bytes at `address`.
#[inline(always)]
pub(super) fn prefetch(address: *const u8, size: usize) {
    let size = size.min(MOST_BYTES);
    let mut offset = 0;
    while offset < size {
        prefetch_line(address.wrapping_add(offset));
        offset += CACHE_LINE;
    }
    // In a column that starts on a line, a value whose size is a power of two straddles none.
    if size != 0 && !size.is_power_of_two() {
        prefetch_line(address.wrapping_add(size - 1));
    }
}

#[inline(always)]
fn prefetch_line(address: *const u8) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse", not(miri)))]
    // SAFETY: the target has SSE, and a prefetch accesses nothing.
    unsafe {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(all(target_arch = "aarch64", not(miri)))]
    // SAFETY: a prefetch accesses nothing.
    unsafe {
        core::arch::asm!(
            "prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags)
        );
    }
    let _ = address;
}
