#![doc = include_str!("../docs/crate.md")]
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
// Set only by `cargo soa`, which learns from the warnings where a program calls its loops.
#![cfg_attr(cargo_soa, deprecated = "listed for cargo soa")]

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
#[cfg(feature = "serde")]
pub mod by_column;
mod casts;
pub mod chain;
mod checked;
mod error;
mod impls;
#[cfg(feature = "slotmap")]
mod map;
pub mod math;
mod methods;
mod near;
#[cfg(feature = "rayon")]
mod par;
mod quaternion;
mod random;
mod raw;
mod row;
mod slice;
mod vec;
mod vectorize;
mod xyz;

#[doc = include_str!("../docs/as_row_field.md")]
pub use soa_core_derive::AsRowField;
#[doc = include_str!("../docs/derive.md")]
pub use soa_core_derive::Soa;
#[doc = include_str!("../docs/soa_enum.md")]
pub use soa_core_derive::SoaEnum;
#[doc = include_str!("../docs/vectorize.md")]
pub use soa_core_derive::vectorize;

pub use self::checked::{
    CopySource, Drain, IntoIter, Iter, IterHot, IterHotMut, IterMut, SoaIndex, SoaSlice,
    SoaSliceMut, SoaVec,
};
pub use self::error::{LengthMismatch, TryReserveError};
#[cfg(feature = "slotmap")]
pub use self::map::{InvalidKeys, SoaMap};
pub use self::math::float::Float;
pub use self::math::vectors::Integer;
pub use self::near::{Grid, Pairs, Point};
#[cfg(feature = "rayon")]
pub use self::par::*;
pub use self::quaternion::Quaternion;
pub use self::random::{Random, RangeNumber, RowRng};
pub use self::raw::simd::isa::Kernel;
pub use self::row::strided::{Strided, StridedIter, StridedIterMut, StridedMut};
pub use self::row::{
    ArrayColumns, ArrayColumnsMut, ArrayMut, ArrayRef, Columns, ColumnsMut, ColumnsView,
    ColumnsViewMut, HotMut, HotRef, Mirror, Mut, Ref, RowGuard, RowMut, RowRef, Soa, SoaAsRow,
    SoaClone, SoaDebug, SoaFields, SoaPartialEq, SoaWhole,
};
pub use self::slice::sort::FloatKey;
pub use self::slice::*;
pub use self::vec::{ExtractIf, Splice};
pub use self::xyz::{Xy, Xyz, Xyzw};

/// What most programs need: `use soa_core::prelude::*;`.
pub mod prelude {
    pub use crate::{
        AsRowField, ColumnsView, ColumnsViewMut, RowMut, RowRef, Soa, SoaEnum, SoaSlice,
        SoaSliceMut, SoaVec, Xy, Xyz, Xyzw, soa_vec, vectorize,
    };
    // Keeps the methods in scope where a name is hidden, as `RowRef` is by the view of a `Row`.
    #[doc(hidden)]
    pub use crate::{ColumnsView as _, ColumnsViewMut as _, RowMut as _, RowRef as _};
}
