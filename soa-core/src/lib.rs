#![doc = include_str!("../docs/crate.md")]
#![no_std]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;
// So that the derive works in this crate's own tests.
#[cfg(test)]
extern crate self as soa_core;

#[macro_use]
mod macros;

#[doc(hidden)]
pub mod __private;
mod array;
mod error;
mod impls;
pub mod math;
mod methods;
mod mirror;
#[cfg(feature = "rayon")]
mod par;
mod raw;
mod row;
mod slice;
mod strided;
mod traits;
mod vec;
mod vectors;
mod views;

#[doc = include_str!("../docs/derive.md")]
pub use soa_core_derive::Soa;
#[doc = include_str!("../docs/vectorize.md")]
pub use soa_core_derive::vectorize;

pub use self::array::{ArrayColumns, ArrayColumnsMut, ArrayMut, ArrayRef};
pub use self::error::{LengthMismatch, TryReserveError};
pub use self::mirror::Mirror;
#[cfg(feature = "rayon")]
pub use self::par::*;
pub use self::row::{Columns, ColumnsMut, HotMut, HotRef, Mut, Ref, Soa};
pub use self::slice::*;
pub use self::strided::{Strided, StridedIter, StridedIterMut, StridedMut};
pub use self::traits::{SoaClone, SoaDebug, SoaPartialEq};
pub use self::vec::*;
pub use self::vectors::{Xy, Xyz, Xyzw};
pub use self::views::{ColumnsView, ColumnsViewMut, RowMut, RowRef};

/// What most programs need: `use soa_core::prelude::*;`.
pub mod prelude {
    pub use crate::{
        ColumnsView, ColumnsViewMut, RowMut, RowRef, Soa, SoaSlice, SoaSliceMut, SoaVec, soa_vec,
        vectorize,
    };
}
