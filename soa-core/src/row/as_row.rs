//! A real `&T` for a row in columns, from a bitwise copy. docs/safety.md has the argument.
#![allow(unsafe_code)]

use core::fmt::{self, Debug, Formatter};
use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::ops::Deref;

use super::{Pointers, Soa, SoaWhole};

/// A row whose views have [`as_row`](super::RowRef::as_row), which gives a real `&T` with no clone.
///
/// A `Copy` row has it with no attribute. Any other lists `#[soa(derive(AsRow))]`, and each of its
/// fields must then be one of these:
///
/// - A `Copy` type, or a row that lists `AsRow`.
/// - An enum or a struct of yours with [`#[derive(AsRowField)]`](crate::AsRowField).
/// - `String`, `Vec`, `Box`, `Rc`, `Arc`, a reference or one of std's collections, whatever it holds.
///   The hasher of a `HashMap` or a `HashSet` must be std's, or `Copy`.
/// - An `Option`, an array or a tuple of those. If it mixes a `Copy` type of your own with the others,
///   spell it out: the derive cannot see into a type alias.
///
/// `as_row` reads from a bitwise copy of the fields, which is not safe for every type: a write to a
/// `Cell` would go to the copy. Put any other type in a `Box`.
///
/// A container of such rows is cloned, printed, compared, hashed, sorted and serialised through the
/// row's own impls, hand-written or derived.
///
/// # Examples
///
/// ```
/// use soa_core::{SoaAsRow, prelude::*};
///
/// fn shown<T: SoaAsRow + std::fmt::Display>(rows: &SoaVec<T>) -> Vec<String> {
///     rows.iter().map(|row| row.as_row().to_string()).collect()
/// }
///
/// #[derive(Soa)]
/// #[soa(derive(AsRow))]
/// struct Unit { name: String, hp: i32 }
///
/// impl std::fmt::Display for Unit {
///     fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
///         write!(out, "{}: {}", self.name, self.hp)
///     }
/// }
/// assert_eq!(shown(&soa_vec![Unit { name: "scout".into(), hp: 9 }]), ["scout: 9"]);
/// ```
#[diagnostic::on_unimplemented(
    message = "a view of a `{Self}` has no `as_row`",
    note = "add `#[soa(derive(AsRow))]` to the struct, or make it `Copy`",
    note = "in generic code, bound the type by `SoaAsRow`"
)]
pub trait SoaAsRow: SoaWhole + AliasRow {}

#[diagnostic::do_not_recommend]
impl<T: AliasRow + SoaWhole> SoaAsRow for T {}

/// What the derive implements in order that a row be `SoaAsRow`.
///
/// # Safety
///
/// While the fields are borrowed, a `&Self` to a bitwise copy of them acts as one to the fields would.
#[diagnostic::on_unimplemented(
    message = "a view of a `{Self}` has no `as_row`",
    note = "add `#[soa(derive(AsRow))]` to the struct, or make it `Copy`"
)]
pub unsafe trait AliasRow: Soa {}

// SAFETY: it is `Copy`.
unsafe impl<T: Copy, const N: usize> AliasRow for [T; N] {}

/// What [`as_row`](super::RowRef::as_row) gives: it dereferences to a row that is borrowed for `'a`.
pub struct RowGuard<'a, T> {
    /// Invariant: a bitwise copy of the row. As `MaybeUninit` it is never dropped, and moving it does
    /// not assert that a `Box` in it is unique.
    copy: MaybeUninit<T>,
    borrow: PhantomData<&'a T>,
}

// SAFETY: it is a `&T`. It gives no other access, and drops nothing.
unsafe impl<T: Sync> Send for RowGuard<'_, T> {}

impl<'a, T: Soa> RowGuard<'a, T> {
    /// # Safety
    ///
    /// `T` keeps the contract of `AliasRow`, and the fields may be read for `'a`.
    #[inline(always)]
    pub(super) unsafe fn new(fields: &T::__Pointers) -> Self {
        let mut guard = Self { copy: MaybeUninit::uninit(), borrow: PhantomData };
        // SAFETY: the caller's contract.
        unsafe { fields.read_into::<true>(guard.copy.as_mut_ptr()) };
        guard
    }
}

impl<T> Deref for RowGuard<'_, T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        // SAFETY: the invariant.
        unsafe { self.copy.assume_init_ref() }
    }
}

impl<T: Debug> Debug for RowGuard<'_, T> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        T::fmt(self, out)
    }
}

/// Lets generated code clone, print and compare a row that lists `AsRow`.
///
/// # Safety
///
/// The fields may be read for as long as the result lasts.
#[inline(always)]
pub unsafe fn alias<'a, T: AliasRow>(fields: &T::__Pointers) -> RowGuard<'a, T> {
    // SAFETY: the caller's contract.
    unsafe { RowGuard::new(fields) }
}
