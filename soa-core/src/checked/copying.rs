//! What `copy_from_slice` copies from, and how.

use alloc::vec::Vec;

use crate::checked::{SoaSlice, SoaSliceMut, SoaVec};
use crate::row::{RowMut, Soa};

/// What [`copy_from_slice`](SoaVec::copy_from_slice) takes: a [`SoaSlice`], or a reference to a
/// [`SoaVec`], a slice, a `Vec` or an array. It is sealed.
#[diagnostic::on_unimplemented(
    message = "rows of `{T}` cannot be copied from a `{Self}`",
    note = "pass a `SoaSlice`, a `&SoaVec`, or a `&[T]`"
)]
pub trait CopySource<T: Soa>: CopyTo<T> {}

#[diagnostic::do_not_recommend]
impl<T: Soa, S: CopyTo<T>> CopySource<T> for S {}

pub trait CopyTo<T: Soa> {
    #[track_caller]
    fn __copy_to(self, target: SoaSliceMut<'_, T>);
}

#[track_caller]
fn check_len(source: usize, target: usize) {
    assert!(source == target, "cannot copy {source} rows to {target} rows");
}

impl<T: Soa + Copy> CopyTo<T> for SoaSlice<'_, T> {
    fn __copy_to(self, target: SoaSliceMut<'_, T>) {
        check_len(self.len, target.len);
        // SAFETY: the lengths agree, the target is exclusive, and the rows are `Copy`.
        unsafe { self.first.copy_to(&target.first, self.len) }
    }
}

impl<T: Soa + Copy> CopyTo<T> for &[T] {
    fn __copy_to(self, target: SoaSliceMut<'_, T>) {
        check_len(self.len(), target.len);
        for (mut place, &row) in target.into_iter().zip(self) {
            place.replace(row);
        }
    }
}

macro_rules! as_slices {
    ($([$($generics:tt)*] $source:ty),*) => {$(
        impl<T: Soa + Copy, $($generics)*> CopyTo<T> for &$source {
            fn __copy_to(self, target: SoaSliceMut<'_, T>) {
                self.as_slice().__copy_to(target);
            }
        }
    )*};
}
as_slices!([] SoaVec<T>, [] SoaSlice<'_, T>, [] SoaSliceMut<'_, T>, [] Vec<T>, [const N: usize] [T; N]);
