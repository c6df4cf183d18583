//! Keeps the loads of a row ahead of the closures' tests.
//!
//! LLVM sinks a load into the one branch that uses it. There it needs a masked load, which is slower,
//! and which AVX2 lacks for fields of one or two bytes, so that the whole loop stays scalar. No load
//! sinks past an assumption, and an assumption costs nothing.

static ANCHOR: [u8; 2] = [0; 2];

/// Does nothing. It depends on `index` only so that it is not moved out of the loop.
#[inline(always)]
pub(crate) fn pin_loads(index: usize) {
    // With debug assertions this would be a check that can panic.
    if !cfg!(debug_assertions) {
        let address = (&raw const ANCHOR).addr().wrapping_add(index % 2);
        // SAFETY: the address just past an object fits in a `usize`. LLVM does not work that out.
        unsafe { core::hint::assert_unchecked(address != usize::MAX) };
    }
}
