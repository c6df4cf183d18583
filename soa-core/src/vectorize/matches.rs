//! Keeps LLVM from turning a chain of tests back into a switch.
//!
//! When the tests cover every value of a tag's bits, as for an enum of four or eight variants, LLVM
//! makes them one switch whose default is unreachable, and takes that for an exit from the loop. It
//! merges only tests with nothing between them. An assumption counts as something, and costs nothing.
#![allow(unsafe_code)]

/// Returns false. Each `match` has an anchor of its own, since LLVM drops a repeated assumption, and
/// then merges the tests of two in a row, as of a step and of a `Mirror`.
#[inline]
pub fn separator(anchor: &'static u8) -> bool {
    // With debug assertions this would be a check that can panic.
    if !cfg!(debug_assertions) {
        // SAFETY: the address just past an object fits in a `usize`. LLVM does not work that out.
        unsafe { core::hint::assert_unchecked(core::ptr::from_ref(anchor).addr() != usize::MAX) };
    }
    false
}
