//! What a row needs in order to be cloned, printed or compared where it lies.
#![allow(unsafe_code)]

use core::fmt::{self, Debug, Formatter};

use crate::row::{CloneRow, CompareRow, FormatRow, Ref, RowGuard, RowRef, Soa, WholeRow};

/// A row that can be copied out of its columns.
///
/// A `Copy` row is `SoaClone` with no attribute. So is a `Clone` row that lists
/// [`AsRow`](crate::SoaAsRow), through its own `clone`.
///
/// For a row that cannot list `AsRow`, `#[soa(derive(Clone))]` derives a clone of each field, as
/// `#[derive(Clone)]` does.
///
/// # Examples
///
/// ```
/// use soa_core::{Soa, SoaClone, SoaVec, soa_vec};
///
/// fn show<T: SoaClone + std::fmt::Debug>(rows: &SoaVec<T>) -> String {
///     format!("{:?}", rows.clone())
/// }
///
/// #[derive(Soa, Clone, Debug)]
/// #[soa(derive(AsRow))]
/// struct Name(String);
/// assert_eq!(show(&soa_vec![Name("a".into())]), r#"[Name("a")]"#);
/// ```
#[diagnostic::on_unimplemented(
    message = "a `{Self}` cannot be copied out of its columns",
    note = "make the struct `Copy`, or make it `Clone` and add `#[soa(derive(AsRow))]`",
    note = "if a field does not allow `AsRow`, add `#[soa(derive(Clone))]`, which clones field by field"
)]
pub trait SoaClone: SoaWhole + CloneRow {}

#[diagnostic::do_not_recommend]
impl<T: CloneRow + SoaWhole> SoaClone for T {}

/// A row that can be shown whole to its own `Ord`, `Hash` or `Serialize`.
///
/// Every [`SoaAsRow`](crate::SoaAsRow) row is, and so is every [`SoaClone`] row. One that lists
/// `AsRow` is never cloned for it.
#[diagnostic::on_unimplemented(
    message = "a `{Self}` cannot be put together from its columns",
    note = "add `#[soa(derive(AsRow))]` to the struct, or make it `Copy`",
    note = "if a field does not allow `AsRow`, add `#[soa(derive(Clone))]`, which clones field by field"
)]
pub trait SoaWhole: SoaDebug + SoaPartialEq + WholeRow {}

#[diagnostic::do_not_recommend]
impl<T: WholeRow + SoaDebug + SoaPartialEq> SoaWhole for T {}

/// A row that can be printed from its columns, if it is also `Debug`.
///
/// Every [`SoaAsRow`](crate::SoaAsRow) or [`SoaClone`] row is, through its own impl. For a row that
/// cannot list `AsRow`, `#[soa(derive(Debug))]` prints every field, as `#[derive(Debug)]` does.
#[diagnostic::on_unimplemented(
    message = "a `{Self}` cannot be printed from its columns",
    note = "add `#[soa(derive(AsRow))]` to the struct, or make it `Copy`",
    note = "if a field does not allow `AsRow`, add `#[soa(derive(Debug))]`, which prints field by field"
)]
pub trait SoaDebug: Soa + FormatRow {}

#[diagnostic::do_not_recommend]
impl<T: FormatRow> SoaDebug for T {}

/// A row that can be compared in its columns, if it is also `PartialEq`.
///
/// Every [`SoaAsRow`](crate::SoaAsRow) or [`SoaClone`] row is, through its own impl. For a row that
/// cannot list `AsRow`, `#[soa(derive(PartialEq))]` compares every field, as `#[derive(PartialEq)]` does.
#[diagnostic::on_unimplemented(
    message = "a `{Self}` cannot be compared in its columns",
    note = "add `#[soa(derive(AsRow))]` to the struct, or make it `Copy`",
    note = "if a field does not allow `AsRow`, add `#[soa(derive(PartialEq))]`, which compares field by field"
)]
pub trait SoaPartialEq: Soa + CompareRow {}

#[diagnostic::do_not_recommend]
impl<T: CompareRow> SoaPartialEq for T {}

/// What clones a row, if `with_row` would. A sort then does better to clone each row once.
#[inline(always)]
pub(crate) fn cloner<T: SoaWhole>() -> Option<impl Fn(Ref<'_, T>) -> T> {
    // A function of the constant, and not its value, so that the clone can be inlined.
    fn clone<T: SoaWhole>(row: Ref<'_, T>) -> T {
        // SAFETY: the view borrows the fields.
        unsafe { T::__CLONER.expect("`cloner` has checked")(&row.__pointers()) }
    }

    T::__CLONER.map(|_| clone::<T>)
}

/// Shows `look` the whole row: without a clone if the row allows that, and else through one.
#[inline]
pub(crate) fn with_row<T: SoaWhole, R>(row: Ref<'_, T>, look: impl FnOnce(&T) -> R) -> R {
    match cloner::<T>() {
        Some(clone) => look(&clone(row)),
        // SAFETY: the view borrows the fields, and `WholeRow` vouches for the copy.
        None => look(&*unsafe { RowGuard::<T>::new(&row.__pointers()) }),
    }
}

/// As `with_row`, for two rows.
#[inline]
pub(crate) fn with_rows<T: SoaWhole, R>(
    a: Ref<'_, T>,
    b: Ref<'_, T>,
    look: impl FnOnce(&T, &T) -> R,
) -> R {
    with_row(a, |a| with_row(b, |b| look(a, b)))
}

/// Gives a view `Debug` in generic code.
pub(crate) struct DebugRow<'a, T: Soa + 'a>(pub(crate) Ref<'a, T>);

impl<T: SoaDebug + Debug> Debug for DebugRow<'_, T> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        // SAFETY: the view borrows the row.
        unsafe { T::__fmt(&self.0.__pointers(), out) }
    }
}

#[inline]
pub(crate) fn rows_equal<T: SoaPartialEq + PartialEq>(a: Ref<'_, T>, b: Ref<'_, T>) -> bool {
    // SAFETY: the views borrow the rows.
    unsafe { T::__eq(&a.__pointers(), &b.__pointers()) }
}

#[inline]
pub(crate) fn row_equals<T: SoaPartialEq + PartialEq>(row: Ref<'_, T>, value: &T) -> bool {
    // SAFETY: the view borrows the row.
    unsafe { T::__eq_value(&row.__pointers(), value) }
}
