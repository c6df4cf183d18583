//! What generated code does to a field that is stored as its mirror.
//!
//! Each `unsafe` function here serves a method of `Pointers`, and has that method's contract.
#![allow(unsafe_code)]
#![allow(clippy::missing_safety_doc, reason = "stated once, above")]

use core::fmt::Debug;
use core::mem::MaybeUninit;

use super::fields::{Unaligned, borrow, borrow_mut};
use crate::row::Mirror;
use crate::row::Pointers;

/// Runs a conversion, which must not unwind: its caller is part-way through moving a row.
#[inline(always)]
fn abort_on_panic<A, R>(convert: impl FnOnce(A) -> R, argument: A) -> R {
    struct Abort;

    impl Drop for Abort {
        #[inline(always)]
        fn drop(&mut self) {
            // A panic cannot leave an `extern "C"` function, so this aborts even without `std`.
            #[cold]
            extern "C" fn abort() -> ! {
                panic!("a `Mirror` conversion panicked while a row was being moved")
            }
            abort()
        }
    }

    let guard = Abort;
    let result = convert(argument);
    core::mem::forget(guard);
    result
}

/// Copies a field out.
#[inline(always)]
pub unsafe fn read_mirrored<P: Pointers<Row: Mirror>>(home: &P) -> <P::Row as Mirror>::Of {
    // SAFETY: the caller's contract.
    abort_on_panic(Mirror::join, unsafe { home.read() })
}

/// Copies a field from its columns to a row, which may be packed.
#[inline(always)]
pub unsafe fn fetch_mirrored<P: Pointers<Row: Mirror>>(
    home: &P,
    field: *mut <P::Row as Mirror>::Of,
) {
    // SAFETY: the caller's contract.
    unsafe { borrow_mut(field.cast::<Unaligned<_>>()).0 = MaybeUninit::new(read_mirrored(home)) }
}

/// Copies a field from a row, which may be packed, to its columns.
#[inline(always)]
pub unsafe fn store_mirrored<P: Pointers<Row: Mirror>>(
    home: &P,
    field: *const <P::Row as Mirror>::Of,
) {
    // SAFETY: the caller's contract. A mirror is `Copy`, so there is nothing to forget.
    unsafe {
        let value = borrow(field.cast_mut().cast::<Unaligned<<P::Row as Mirror>::Of>>()).0;
        home.write(&abort_on_panic(P::Row::split, value.assume_init()));
    }
}

/// Copies a field out to print it.
pub unsafe fn debug_mirrored<M: Mirror<Of: Debug>>(home: &M::__Pointers) -> M::Of {
    // SAFETY: the caller's contract.
    unsafe { read_mirrored(home) }
}

/// Stores a field of a lent row when dropped.
pub struct WriteBackMirrored<P: Pointers<Row: Mirror>> {
    home: P,
    field: *const <P::Row as Mirror>::Of,
}

/// As `write_back`.
#[inline(always)]
pub unsafe fn write_back_mirrored<P: Pointers<Row: Mirror>>(
    home: &P,
    field: *const <P::Row as Mirror>::Of,
) -> WriteBackMirrored<P> {
    WriteBackMirrored { home: *home, field }
}

impl<P: Pointers<Row: Mirror>> Drop for WriteBackMirrored<P> {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: the contract of `write_back_mirrored`.
        unsafe { store_mirrored(&self.home, self.field) }
    }
}
