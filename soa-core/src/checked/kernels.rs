//! Runs safe code in a kernel. Every fast loop is a body for one of these.
//!
//! A body gets the kernel's instructions only where it is inlined. So it is `#[inline(always)]`, and
//! walks its rows with the loops in `row_loops`. It should call the user's closure in one place, and
//! capture nothing else: see `raw::simd::kernel`.

use core::mem::ManuallyDrop;

use super::{SoaSlice, SoaSliceMut};
use crate::raw::simd::isa::Isa;
use crate::raw::simd::kernel;
use crate::raw::simd::operands::Plain;
use crate::row::Soa;

#[inline(always)]
pub(crate) fn shared<'a, T: Soa, R>(
    isa: Isa,
    rows: SoaSlice<'a, T>,
    body: impl FnOnce(SoaSlice<'a, T>) -> R,
) -> R {
    kernel::shared(
        isa,
        rows.first,
        rows.len,
        #[inline(always)]
        // SAFETY: these are the same rows.
        move |first, len, _| body(unsafe { SoaSlice::from_raw(first, len) }),
    )
}

/// `input` reaches `body` as a parameter, so that `body` need not capture it.
#[inline(always)]
pub(crate) fn exclusive<T: Soa, X, R>(
    rows: SoaSliceMut<'_, T>,
    input: X,
    body: impl FnOnce(SoaSliceMut<'_, T>, X) -> R,
) -> R {
    let input = ManuallyDrop::new(input);
    // SAFETY: the slice is exclusive and is given up, for one of the same rows that `body` cannot
    // keep. `input` is read once, and not dropped here.
    unsafe {
        kernel::exclusive(
            Isa::detect(),
            (rows.first, rows.len, Plain(&raw const *input)),
            #[inline(always)]
            move |first, len, Plain(input)| body(SoaSliceMut::from_raw(first, len), input.read()),
        )
    }
}
