//! Keeps a field on the stack while a closure works on it, and puts it back whatever happens.
//!
//! A local that is always stored back lets LLVM turn a store under an `if` into a select, and
//! delete the copies of a field that the closure leaves alone. Each field has its own guard: one
//! for the whole row is too large to be inlined on the unwind path, which pins the row in memory.
#![allow(unsafe_code)]

use core::mem::{MaybeUninit, needs_drop};

use super::fields::copy_field;

/// Room for a staged field. It is untyped, so that a large field takes no stack in a debug build.
#[repr(align(16))]
pub struct Slot(#[expect(dead_code, reason = "reached by pointer")] MaybeUninit<[u8; 16]>);

/// An empty slot.
#[inline(always)]
pub fn slot() -> Slot {
    Slot(MaybeUninit::uninit())
}

/// A size that is not zero is a multiple of the alignment, so such a field also fits a slot's.
const fn is_staged<F>() -> bool {
    size_of::<F>() != 0 && size_of::<F>() <= size_of::<Slot>() && !needs_drop::<F>()
}

/// A field that is in a slot if it is small, and goes home when this is dropped.
pub struct Staged<F> {
    home: *mut F,
    current: *mut F,
}

/// # Safety
///
/// `home` is a live field that nothing else reaches, and `slot` is left alone, until the result is
/// dropped.
#[inline(always)]
pub unsafe fn stage<F>(home: *mut F, slot: *mut Slot) -> Staged<F> {
    if const { is_staged::<F>() } {
        let current = slot as *mut F;
        // SAFETY: the field is live, and fits the slot.
        unsafe { copy_field!(F, home => current, current.write(home.read())) };
        Staged { home, current }
    } else {
        Staged { home, current: home }
    }
}

impl<F> Staged<F> {
    /// Where the field is for now.
    #[inline(always)]
    pub fn address(&self) -> *mut F {
        self.current
    }
}

impl<F> Drop for Staged<F> {
    #[inline(always)]
    fn drop(&mut self) {
        if const { is_staged::<F>() } {
            let Self { home, current } = *self;
            // SAFETY: the contract of `stage`.
            unsafe { copy_field!(F, current => home, home.write(current.read())) }
        }
    }
}

/// Copies a field of a lent row to its column when dropped.
pub struct WriteBack<F> {
    home: *mut F,
    field: *const F,
}

/// # Safety
///
/// When the result is dropped, `field` can be read and `home` written.
#[inline(always)]
pub unsafe fn write_back<F>(home: *mut F, field: *const F) -> WriteBack<F> {
    WriteBack { home, field }
}

impl<F> Drop for WriteBack<F> {
    #[inline(always)]
    fn drop(&mut self) {
        let Self { home, field } = *self;
        // SAFETY: the contract of `write_back`.
        unsafe { copy_field!(F, field => home, home.write(field.read_unaligned())) }
    }
}
