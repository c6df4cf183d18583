//! The containers, and the only code that sees their lengths and pointers.
//!
//! What it offers the rest of the crate is safe, so no file outside can break an invariant.
#![allow(unsafe_code)]

#[macro_use]
mod length;

pub(crate) mod chain;
mod copying;
pub(crate) mod index;
mod iter;
pub(crate) mod loans;
pub(crate) mod near;
mod owned;
pub(crate) mod permutation;
mod slice;
pub(crate) mod slice_mut;
mod unchecked;
pub(crate) mod unoptimised;
mod vec;

pub use self::copying::CopySource;
pub use self::index::SoaIndex;
pub(crate) use self::index::resolve;
pub use self::iter::{Iter, IterHot, IterHotMut, IterMut};
#[cfg(feature = "rayon")]
pub(crate) use self::owned::OwnedRows;
pub use self::slice::SoaSlice;
pub use self::slice_mut::SoaSliceMut;
pub(crate) use self::vec::Gap;
pub use self::vec::{Drain, IntoIter, SoaVec};
