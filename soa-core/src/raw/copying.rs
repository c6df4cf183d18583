//! Small copies that stay a load and a store in a build with debug assertions.

use core::mem::{MaybeUninit, transmute};
use core::ptr;

/// `ptr::copy_nonoverlapping`, for a size that is usually a constant. With debug assertions that
/// function compares its addresses, which pins values in memory and keeps a loop scalar.
///
/// # Safety
///
/// As that function.
#[inline(always)]
#[allow(clippy::transmute_ptr_to_ref, reason = "`&*` would add checks")]
pub(super) unsafe fn copy_bytes(from: *const u8, to: *mut u8, size: usize) {
    macro_rules! assign {
        ($($size:literal)*) => {
            match size {
                $($size if cfg!(debug_assertions) => {
                    type Bytes = MaybeUninit<[u8; $size]>;
                    *transmute::<*mut u8, &mut Bytes>(to) = *transmute::<*const u8, &Bytes>(from);
                })*
                _ => ptr::copy_nonoverlapping(from, to, size),
            }
        };
    }
    // SAFETY: the caller's contract. The bytes are untyped, so they keep padding and pointers.
    unsafe { assign!(4 8 1 2) }
}
