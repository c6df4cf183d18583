//! Keeps LLVM from turning a chain of tests back into a switch.
//!
//! When the tests cover every value of a tag's bits, as for an enum of four or eight variants, LLVM
//! makes them one switch whose default is unreachable, and takes that for an exit from the loop. It
//! merges only tests with nothing between them. An assumption counts as something, and costs nothing.
#![allow(unsafe_code)]

static ANCHOR: u8 = 0;

/// Returns false.
#[inline]
pub fn separator() -> bool {
    // With debug assertions this would be a check that can panic.
    if !cfg!(debug_assertions) {
        // SAFETY: the address just past an object fits in a `usize`. LLVM does not work that out.
        unsafe { core::hint::assert_unchecked((&raw const ANCHOR).addr() != usize::MAX) };
    }
    false
}
