//! What generated code does to a single field.
//!
//! Each `unsafe` function here serves a method of `Pointers`, and has that method's contract.
#![allow(unsafe_code)]
#![allow(clippy::missing_safety_doc, reason = "stated once, above")]

use core::fmt::Debug;
use core::mem::{MaybeUninit, transmute};
use core::ptr;

use crate::row::Pointers;
use crate::row::{DebugRow, SoaDebug};

/// A place that may be unaligned. With debug assertions, `read_unaligned` and `copy_nonoverlapping`
/// check their addresses, which would pin a lent row in memory.
#[repr(C, packed)]
pub(super) struct Unaligned<F>(pub(super) MaybeUninit<F>);

/// Copies an `$F`, by `$typed_move` where that is best. It is a macro because each function costs
/// time in a debug build, even an inlined one.
///
/// - A typed move keeps a float a float for the vectoriser. But LLVM merges the typed moves of fields
///   over 16 bytes, and then cannot remove those of an untouched one.
/// - With debug assertions, each pointer method is a call that checks its arguments. An assignment of
///   bytes is none, and optimises well too.
macro_rules! copy_field {
    ($F:ty, $from:ident => $to:ident, $typed_move:expr) => {
        copy_field!($F, $from => $to, $typed_move, [4 8 1 2 12 16])
    };
    ($F:ty, $from:ident => $to:ident, $typed_move:expr, [$($size:literal)*]) => {
        $(if const { cfg!(debug_assertions) && size_of::<$F>() == $size } {
            use core::mem::transmute;
            type Bytes = core::mem::MaybeUninit<[u8; $size]>;
            #[allow(clippy::transmute_ptr_to_ref, reason = "`&*` would add checks")]
            {
                *transmute::<*mut $F, &mut Bytes>($to) = *transmute::<*const $F, &Bytes>($from);
            }
        } else)* if const { cfg!(debug_assertions) && size_of::<$F>() <= 256 } {
            use $crate::row::derived::fields::Unaligned;
            $to.cast::<Unaligned<$F>>().write($from.cast::<Unaligned<$F>>().read());
        } else if const { size_of::<$F>() <= 16 && core::mem::needs_drop::<$F>() } {
            // Moving a `Box` as its own type would invalidate raw pointers into it.
            let value = $from.cast::<core::mem::MaybeUninit<$F>>().read_unaligned();
            $to.cast::<core::mem::MaybeUninit<$F>>().write_unaligned(value);
        } else if const { size_of::<$F>() <= 16 } {
            $typed_move
        } else {
            core::ptr::copy_nonoverlapping($from as *const u8, $to as *mut u8, size_of::<$F>());
        }
    };
}
pub(super) use copy_field;

/// The same field, `rows` further on in a column of records `R`. It wraps, because the field of
/// the record just past the end lies outside the allocation.
#[inline(always)]
pub fn step_over<R, F>(field: *mut F, rows: usize) -> *mut F {
    field.cast::<R>().wrapping_add(rows).cast()
}

/// `&*field`, without the checks that a debug build would add.
#[inline(always)]
#[allow(clippy::transmute_ptr_to_ref)]
pub unsafe fn borrow<'a, F>(field: *mut F) -> &'a F {
    // SAFETY: the caller's contract.
    unsafe { transmute::<*mut F, &F>(field) }
}

/// As `borrow`, exclusively.
#[inline(always)]
#[allow(clippy::transmute_ptr_to_ref)]
pub unsafe fn borrow_mut<'a, F>(field: *mut F) -> &'a mut F {
    // SAFETY: the caller's contract.
    unsafe { transmute::<*mut F, &mut F>(field) }
}

/// A pointer that is only read through.
#[inline(always)]
pub fn address<F>(field: &F) -> *mut F {
    ptr::from_ref(field).cast_mut()
}

/// Copies a field out.
#[inline(always)]
pub unsafe fn read<F>(field: *mut F) -> F {
    // SAFETY: the caller's contract.
    unsafe { field.read() }
}

/// Copies a field from its column to a row, which may be packed.
#[inline(always)]
pub unsafe fn fetch<const ALIAS: bool, F>(home: *mut F, field: *mut F) {
    // SAFETY: the caller's contract. A row and a column never overlap.
    unsafe {
        copy_field!(F, home => field, if ALIAS {
            field.cast::<MaybeUninit<F>>().write_unaligned(home.cast::<MaybeUninit<F>>().read());
        } else {
            field.write_unaligned(home.read());
        })
    }
}

/// Copies a field from a row, which may be packed, to its column.
#[inline(always)]
pub unsafe fn store<F>(home: *mut F, field: *const F) {
    // SAFETY: the caller's contract. A row and a column never overlap.
    unsafe { copy_field!(F, field => home, home.write(field.read_unaligned())) }
}

/// Borrows a column.
#[inline(always)]
pub unsafe fn slice<'a, F>(first: *mut F, len: usize) -> &'a [F] {
    // SAFETY: the caller's contract.
    unsafe { &*ptr::slice_from_raw_parts(first, len) }
}

/// Borrows a column exclusively.
#[inline(always)]
pub unsafe fn slice_mut<'a, F>(first: *mut F, len: usize) -> &'a mut [F] {
    // SAFETY: the caller's contract.
    unsafe { &mut *ptr::slice_from_raw_parts_mut(first, len) }
}

/// `==`, as a function that an error about a missing impl can point to.
#[inline(always)]
pub fn equal<F: PartialEq>(a: &F, b: &F) -> bool {
    a == b
}

/// Borrows a field to print it.
pub unsafe fn debug_field<F: Debug>(field: &*mut F) -> &F {
    // SAFETY: the caller's contract.
    unsafe { &**field }
}

/// Borrows a flattened field to print it.
pub unsafe fn debug_flattened<'a, F: SoaDebug + Debug + 'a>(
    field: &'a F::__Pointers,
) -> impl Debug + 'a {
    // SAFETY: the caller's contract.
    DebugRow::<F>(unsafe { field.row() })
}

/// Keeps a `*const dyn Trait` field `'static`: under a bare `&'a` it would default to `'a`.
pub type Unchanged<F> = F;
