//! What generated code calls. None of it is public API, and any release may change it.
//!
//! Being hidden protects nothing, so whatever could do harm here is `unsafe` or has private fields.

mod arrays;
mod columns;
mod fields;
mod flattening;
mod mirroring;
mod pointers;
mod row_traits;
mod staging;
pub mod vectorize;

pub use core::assert;
pub use core::clone::Clone;
pub use core::cmp::PartialEq;
pub use core::fmt::{Debug, DebugStruct, DebugTuple, Formatter, Result as FmtResult};
pub use core::marker::{Copy, PhantomData, Send, Sync};
pub use core::mem::offset_of;
pub use core::ops::FnOnce;
pub use core::primitive::{bool, usize};
pub use core::ptr::null_mut;

pub use self::columns::{
    Column, Lengths, Visit, column, columns_of, member, record, records_of, start, start_mut,
};
pub use self::fields::{
    address, debug_field, debug_flattened, equal, fetch, read, slice, slice_mut, step, step_over,
    store,
};
pub use self::flattening::{Checked, can_flatten, can_mirror, mirror_fits};
pub use self::mirroring::{
    debug_mirrored, fetch_mirrored, read_mirrored, store_mirrored, write_back_mirrored,
};
pub use self::pointers::Pointers;
pub use self::row_traits::{CloneRow, CompareRow, FormatRow};
pub use self::staging::{Slot, Staged, WriteBack, slot, stage, write_back};
pub use crate::raw::isa::Kernel;
pub use crate::row::Views;
pub use crate::strided::{strided, strided_mut};
pub use crate::{ColumnsView, ColumnsViewMut, RowMut, RowRef, Soa, SoaDebug, SoaPartialEq};

/// Keeps a `*const dyn Trait` field `'static`: under a bare `&'a` it would default to `'a`.
pub type Unchanged<F> = F;

/// Implemented for each row that lists `Clone`, which conflicts with the impl below if the row
/// implements `Drop`. The compiler prints the name, so the name is the advice.
pub trait RowImplementsDropSoRemoveCloneFromThisList {}

#[expect(drop_bounds, reason = "an impl of `Drop` itself is what is looked for")]
impl<T: Drop> RowImplementsDropSoRemoveCloneFromThisList for T {}

/// `soa_vec![row; count]`.
#[track_caller]
pub fn repeat<T: Soa + Clone>(row: T, count: usize) -> crate::SoaVec<T> {
    let mut rows = crate::SoaVec::with_capacity(count);
    rows.resize(count, row);
    rows
}
