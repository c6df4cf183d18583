//! The `Soa` trait, and the names of a row's views in generic code.
#![allow(unsafe_code)]

use crate::row::{ColumnsView, ColumnsViewMut, Pointers, RowMut, RowRef};

/// A struct that can be stored as columns. Implement it with [`#[derive(Soa)]`](derive@crate::Soa).
///
/// Use it as the bound of generic code, with [`Ref`], [`Mut`] and the other aliases for the views.
///
/// # Examples
///
/// ```
/// use soa_core::{Ref, Soa, SoaSlice, soa_vec};
///
/// fn count<T: Soa>(rows: SoaSlice<'_, T>, test: impl Fn(Ref<'_, T>) -> bool) -> usize {
///     rows.iter().filter(|&row| test(row)).count()
/// }
///
/// #[derive(Soa)]
/// struct Hp(i32);
/// assert_eq!(count(soa_vec![Hp(0), Hp(7)].as_slice(), |hp| *hp.0 > 0), 1);
/// ```
///
/// # Safety
///
/// Only the derive may implement this trait. Its items are hidden, and change between releases.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be stored as columns",
    label = "this type does not implement `Soa`",
    note = "add `#[derive(Soa)]` to the struct"
)]
pub unsafe trait Soa: Sized + for<'a> Views<'a> {
    #[doc(hidden)]
    type __Pointers: Pointers<Row = Self>;
}

/// The views of a row that last for `'a`.
///
/// `Bound` is never given. Its default limits `for<'a>` to the lifetimes that the row outlives,
/// where a generic associated type would make every closure method demand `T: 'static`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be stored as columns",
    label = "this type does not implement `Soa`",
    note = "add `#[derive(Soa)]` to the struct"
)]
pub trait Views<'a, Bound = &'a Self> {
    /// See [`Ref`].
    type Ref: RowRef<'a, Row = Self>;
    /// See [`Mut`].
    type Mut: RowMut<'a, Row = Self>;
    /// See [`Columns`].
    type Columns: ColumnsView<'a, Row = Self>;
    /// See [`ColumnsMut`].
    type ColumnsMut: ColumnsViewMut<'a, Row = Self>;
    /// See [`HotRef`].
    type HotRef: Copy;
    /// See [`HotMut`].
    type HotMut;
}

/// What stands in for `&T`: a shared reference to each field. For `Particle` it is `ParticleRef`.
pub type Ref<'a, T> = <T as Views<'a>>::Ref;

/// What stands in for `&mut T`: a mutable reference to each field. For `Particle` it is
/// `ParticleMut`.
pub type Mut<'a, T> = <T as Views<'a>>::Mut;

/// A slice for each field, or a [`Strided`](crate::Strided) for a cold or grouped one. For
/// `Particle` it is `ParticleColumns`.
pub type Columns<'a, T> = <T as Views<'a>>::Columns;

/// A mutable slice for each field, or a [`StridedMut`](crate::StridedMut) for a cold or grouped
/// one. For `Particle` it is `ParticleColumnsMut`.
pub type ColumnsMut<'a, T> = <T as Views<'a>>::ColumnsMut;

/// A [`Ref`] without the cold fields. For `Particle` it is `ParticleHotRef`.
pub type HotRef<'a, T> = <T as Views<'a>>::HotRef;

/// A [`Mut`] without the cold fields. For `Particle` it is `ParticleHotMut`.
pub type HotMut<'a, T> = <T as Views<'a>>::HotMut;
