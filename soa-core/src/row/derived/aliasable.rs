//! Which fields `as_row` may read from a bitwise copy.
//!
//! "`Copy` or in a list" cannot be one trait, because the impls would overlap. So generated code
//! picks a kind of `Evidence` for each part of a field's type, by method lookup, and `require` checks
//! it. A user's trait that captures the lookup can only pick evidence that is then checked too.
#![allow(unsafe_code)]
#![allow(missing_docs, reason = "each kind of evidence is described by its impl")]

use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet, BinaryHeap, LinkedList, VecDeque};
use alloc::rc::Rc;
use alloc::string::String;
#[cfg(target_has_atomic = "ptr")]
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::hash::BuildHasherDefault;
use core::marker::PhantomData;
#[cfg(feature = "std")]
use std::collections::{HashMap, HashSet};

use crate::row::AliasRow;

/// # Safety
///
/// `Self` has no cell outside an allocation, and nothing that `&Self` allows depends on its address.
#[diagnostic::on_unimplemented(
    message = "`as_row` cannot read a field of type `{Self}`",
    label = "this is not `Copy`, and not a std type that is known to be safe in a bitwise copy",
    note = "`as_row` reads a copy of the row, so a write to a `Cell` would be lost, and an address would differ",
    note = "for an enum or a struct of your own, add `#[derive(AsRowField)]` to it",
    note = "or put the field in a `Box`, bound a type parameter by `Copy`, or remove `AsRow` from `#[soa(derive(..))]`"
)]
pub unsafe trait Aliasable {
    /// Holds the checks of `#[derive(AsRowField)]`. It is never called.
    fn __check(&self) {}
}

macro_rules! aliasable {
    ($($(#[$condition:meta])* [$($generics:tt)*] $ty:ty),* $(,)?) => {$(
        $(#[$condition])*
        #[diagnostic::do_not_recommend]
        // SAFETY: it holds only plain values, pointers and what its bounds vouch for.
        unsafe impl<$($generics)*> Aliasable for $ty {}
    )*};
}

aliasable! {
    [] String, [T] Vec<T>, [T: ?Sized] Box<T>, [T: ?Sized] Rc<T>, [T: ?Sized] &T, [T: ?Sized] &mut T,
    #[cfg(target_has_atomic = "ptr")] [T: ?Sized] Arc<T>,
    [T] VecDeque<T>, [T] LinkedList<T>, [T] BinaryHeap<T>, [T] BTreeSet<T>, [K, V] BTreeMap<K, V>,
    #[cfg(feature = "std")] [K, V, S: Aliasable] HashMap<K, V, S>,
    #[cfg(feature = "std")] [T, S: Aliasable] HashSet<T, S>,
    #[cfg(feature = "std")] [] std::hash::RandomState,
    [H] BuildHasherDefault<H>,
    // For the parts of a type alias, which the derive cannot take apart.
    [T: Aliasable] Option<T>, [T: Aliasable, const N: usize] [T; N],
    [] u8, [] u16, [] u32, [] u64, [] u128, [] usize, [] i8, [] i16, [] i32, [] i64, [] i128, [] isize,
    [] f32, [] f64, [] bool, [] char, [] (),
}

/// # Safety
///
/// `F` keeps the contract of `Aliasable`.
pub unsafe trait Evidence<F> {}

pub struct IsCopy;
pub struct IsListed;
pub struct HasCopyHasher;
pub struct InOption<E>(pub E);
pub struct InArray<E>(pub E);

// SAFETY: a `Copy` type has no cell, and any copy of it is as good as the original.
unsafe impl<F: Copy> Evidence<F> for IsCopy {}
// SAFETY: the bound.
unsafe impl<F: Aliasable> Evidence<F> for IsListed {}
#[cfg(feature = "std")]
// SAFETY: all but the hasher is behind a pointer.
unsafe impl<K, V, S: Copy> Evidence<HashMap<K, V, S>> for HasCopyHasher {}
#[cfg(feature = "std")]
// SAFETY: as above.
unsafe impl<T, S: Copy> Evidence<HashSet<T, S>> for HasCopyHasher {}
// SAFETY: it adds only a tag.
unsafe impl<F, E: Evidence<F>> Evidence<Option<F>> for InOption<E> {}
// SAFETY: it adds nothing.
unsafe impl<F, E: Evidence<F>, const N: usize> Evidence<[F; N]> for InArray<E> {}

macro_rules! tuples {
    () => {};
    ($first:ident $first_evidence:ident $($field:ident $evidence:ident)*) => {
        aliasable!([$first: Aliasable, $($field: Aliasable),*] ($first, $($field,)*));
        // SAFETY: it adds nothing.
        unsafe impl<$first, $first_evidence: Evidence<$first>, $($field, $evidence: Evidence<$field>),*>
            Evidence<($first, $($field,)*)> for ($first_evidence, $($evidence,)*) {}
        tuples!($($field $evidence)*);
    };
}
tuples!(A EA B EB C EC D ED E EE F EF G EG H EH I EI J EJ K EK L EL);

/// Picks the evidence for `F`. Lookup tries the inherent method, then each trait in turn.
pub struct Probe<F>(pub PhantomData<F>);

impl<F: Copy> Probe<F> {
    pub fn __soa_evidence(self) -> IsCopy {
        IsCopy
    }
}

pub trait ProbeHasher: Sized {
    fn __soa_evidence(self) -> HasCopyHasher {
        HasCopyHasher
    }
}

impl<F> ProbeHasher for Probe<F> where HasCopyHasher: Evidence<F> {}

pub trait ProbeList {
    fn __soa_evidence(&self) -> IsListed {
        IsListed
    }
}

impl<F> ProbeList for Probe<F> {}

/// Compiles only if the evidence holds for the field.
pub fn require<F>(_field: *const F, _: impl Evidence<F>) {}

/// Compiles only if a flattened field has `as_row`.
pub fn require_row<F: AliasRow>(_field: *const F) {}
