//! What a row needs in order to be cloned, printed or compared where it lies.
#![allow(unsafe_code)]

use core::fmt::{self, Debug, Formatter};

use crate::row::{CloneRow, CompareRow, FormatRow, Ref, RowRef, Soa};

/// A row that can be copied out of its columns.
///
/// No `&T` exists inside a column store, so `T`'s own `Clone` cannot be called there. A `Copy` row
/// is `SoaClone` with no attribute. Another becomes so with `#[soa(derive(Clone))]`, which clones
/// it field by field: list it only where `T`'s `Clone` is the derived one.
///
/// Given this, `Debug`, `PartialEq`, `Ord`, `Hash` and `Serialize` work on a container wherever
/// `T` has them, through `T`'s own impl on a copy. If the row lists `AsRow` too, that is no clone.
///
/// ```
/// use soa_core::{Soa, SoaClone, SoaVec, soa_vec};
///
/// fn show<T: SoaClone + std::fmt::Debug>(rows: &SoaVec<T>) -> String {
///     format!("{:?}", rows.clone())
/// }
///
/// #[derive(Soa, Clone, Debug)]
/// #[soa(derive(Clone))]
/// struct Name(String);
/// assert_eq!(show(&soa_vec![Name("a".into())]), r#"[Name("a")]"#);
/// ```
#[diagnostic::on_unimplemented(
    message = "a `{Self}` cannot be copied out of its columns",
    note = "add `#[soa(derive(Clone))]` to the struct, or make it `Copy`"
)]
pub trait SoaClone: SoaDebug + SoaPartialEq + CloneRow {}

#[diagnostic::do_not_recommend]
impl<T: CloneRow + SoaDebug + SoaPartialEq> SoaClone for T {}

/// A row that can be printed from its columns, if it is also `Debug`.
///
/// Every [`SoaClone`] row is, through a copy, and so is one that lists `AsRow`.
/// `#[soa(derive(Debug))]` prints it field by field instead,
/// with no copy: list it only where `T`'s `Debug` is the derived one.
#[diagnostic::on_unimplemented(
    message = "a `{Self}` cannot be printed from its columns",
    note = "add `#[soa(derive(Debug))]` or `#[soa(derive(Clone))]` to the struct"
)]
pub trait SoaDebug: Soa + FormatRow {}

#[diagnostic::do_not_recommend]
impl<T: FormatRow> SoaDebug for T {}

/// A row that can be compared in its columns, if it is also `PartialEq`.
///
/// Every [`SoaClone`] row is, through a copy, and so is one that lists `AsRow`.
/// `#[soa(derive(PartialEq))]` compares it field by field instead,
/// with no copy: list it only where `T`'s `PartialEq` is the derived one.
#[diagnostic::on_unimplemented(
    message = "a `{Self}` cannot be compared in its columns",
    note = "add `#[soa(derive(PartialEq))]` or `#[soa(derive(Clone))]` to the struct"
)]
pub trait SoaPartialEq: Soa + CompareRow {}

#[diagnostic::do_not_recommend]
impl<T: CompareRow> SoaPartialEq for T {}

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
