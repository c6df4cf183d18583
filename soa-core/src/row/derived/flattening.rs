//! Checks a flattened field's type, with one error if it is unsuitable.
//!
//! Generated code names the type dozens of times, and each would be an error. So it names
//! `Checked<F, { check }>`. If the check does not compile, the compiler takes the whole type for an
//! error that it has reported already.

use crate::row::{Mirror, Soa};

/// `F` itself.
pub type Checked<F, const PASSED: bool> = <Check<PASSED> as Pass<F>>::Type;

pub struct Check<const PASSED: bool>;

pub trait Pass<F> {
    type Type;
}

impl<F, const PASSED: bool> Pass<F> for Check<PASSED> {
    type Type = F;
}

#[diagnostic::on_unimplemented(
    message = "a field of type `{Self}` cannot be flattened",
    label = "this is not an array, and does not implement `Soa`",
    note = "for a struct of your own, add `#[derive(Soa)]` to it; for a type parameter, add the bound `Soa`",
    note = "for another crate's vector, write `#[soa(flatten = Xyz<_>)]`, or `Xy` or `Xyzw`; for other types, implement `Mirror`",
    note = "or remove `#[soa(flatten)]`, to store the field in one column"
)]
pub trait Flatten {}

#[diagnostic::do_not_recommend]
impl<F: Soa> Flatten for F {}

/// The check for `#[soa(flatten)]`.
pub const fn can_flatten<F: Flatten>() -> bool {
    true
}

/// The check for `#[soa(flatten = M)]`.
pub const fn can_mirror<M: Mirror<Of = F>, F>() -> bool {
    true
}

/// Whether a mirror's columns get their memory. A `SoaVec` allocates none for a zero-sized row.
pub const fn mirror_fits<M: Mirror>() -> bool {
    size_of::<M>() == 0 || size_of::<M::Of>() != 0
}
