//! Sorting and selection. Each finds the order of the row numbers first, which is all that user
//! code can interrupt, and then moves each column once.

use alloc::vec::Vec;
use core::cmp::Ordering;

use crate::checked::permutation::{Method, Permutation, Select, Stable};
use crate::checked::{SoaSlice, SoaSliceMut, index};
use crate::row::{Mut, Ref, Soa, check_index};

/// Runs `$reorder` with the narrowest `$position` type that fits.
macro_rules! reorder_by {
    ($rows:ident, |$position:ident| $reorder:expr) => {
        if $rows.len() < 2 || size_of::<T>() == 0 {
            // No order can be told from another.
        } else if u32::try_from($rows.len()).is_ok() {
            type $position = u32;
            $reorder;
        } else {
            type $position = usize;
            $reorder;
        }
    };
}

pub(crate) fn by<T: Soa>(
    rows: SoaSliceMut<'_, T>,
    method: impl Method,
    compare: impl for<'r> FnMut(Ref<'r, T>, Ref<'r, T>) -> Ordering,
) {
    reorder_by!(rows, |P| Permutation::<P>::apply_by(rows, method, compare));
}

pub(crate) fn by_key<T: Soa, K: Ord>(
    rows: SoaSliceMut<'_, T>,
    method: impl Method,
    key: impl FnMut(Ref<'_, T>) -> K,
) {
    reorder_by!(rows, |P| Permutation::<P>::by_key(rows.as_slice(), method, key).apply(rows));
}

pub(crate) fn order_by_key<'a, T: Soa, K: Ord>(
    rows: SoaSlice<'a, T>,
    key: impl FnMut(Ref<'a, T>) -> K,
) -> Vec<usize> {
    Permutation::by_key(rows, Stable, key).into_vec()
}

/// What `sort_by_float_key` sorts by: `f32` or `f64`. It is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not `f32` or `f64`",
    note = "write `*row.x` for a field, or use `sort_by_key` for a key that is `Ord`"
)]
pub trait FloatKey: Ordered {}

pub trait Ordered {
    type Integer: Ord;

    /// An integer that is ordered as `total_cmp` orders the float.
    fn to_ordered(self) -> Self::Integer;
}

macro_rules! float_keys {
    ($($float:ty: $integer:ty),*) => {$(
        impl FloatKey for $float {}

        impl Ordered for $float {
            type Integer = $integer;

            #[inline(always)]
            fn to_ordered(self) -> $integer {
                let bits = self.to_bits().cast_signed();
                if bits < 0 { bits ^ <$integer>::MAX } else { bits }
            }
        }
    )*};
}
float_keys!(f32: i32, f64: i64);

/// The rows before the selected one, that row, and the rows after it.
pub(crate) type Selected<'a, T> = (SoaSliceMut<'a, T>, Mut<'a, T>, SoaSliceMut<'a, T>);

#[track_caller]
pub(crate) fn select_by<T: Soa>(
    mut rows: SoaSliceMut<'_, T>,
    index: usize,
    compare: impl for<'r> FnMut(Ref<'r, T>, Ref<'r, T>) -> Ordering,
) -> Selected<'_, T> {
    check_index(index, rows.len());
    by(rows.reborrow(), Select(index), compare);
    split_around(rows, index)
}

#[track_caller]
pub(crate) fn select_by_key<T: Soa, K: Ord>(
    mut rows: SoaSliceMut<'_, T>,
    index: usize,
    key: impl FnMut(Ref<'_, T>) -> K,
) -> Selected<'_, T> {
    check_index(index, rows.len());
    by_key(rows.reborrow(), Select(index), key);
    split_around(rows, index)
}

fn split_around<T: Soa>(rows: SoaSliceMut<'_, T>, index: usize) -> Selected<'_, T> {
    let (before, rest) = rows.into_split_at(index);
    let (selected, after) = rest.into_split_at(1);
    (before, index::at_mut(selected, 0), after)
}
