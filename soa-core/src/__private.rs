//! What generated code calls. None of it is public API, and any release may change it.

pub use core::assert;
pub use core::clone::Clone;
pub use core::cmp::PartialEq;
pub use core::fmt::{Debug, DebugStruct, DebugTuple, Formatter, Result as FmtResult};
pub use core::marker::{Copy, PhantomData, Send, Sync};
pub use core::mem::offset_of;
pub use core::ops::FnOnce;
pub use core::option::Option::{None, Some};
pub use core::primitive::{bool, str, usize};
pub use core::ptr::null_mut;

pub use crate::row::derived::columns::{
    Agreement, Column, Lengths, Visit, column, columns_of, has_records, is_open, member, record,
    same_type, start, start_mut,
};
pub use crate::row::derived::constructors::{Components, Constructor};
pub use crate::row::derived::conversions::{
    debug_mirrored, fetch_mirrored, read_mirrored, store_mirrored, write_back_mirrored,
};
pub use crate::row::derived::fields::{
    Unchanged, address, borrow, borrow_mut, debug_field, debug_flattened, equal, fetch, read,
    slice, slice_mut, step_over, store,
};
pub use crate::row::derived::flattening::{Checked, can_flatten, can_mirror, mirror_fits};
pub use crate::row::derived::staging::{Slot, Staged, WriteBack, slot, stage, write_back};
pub use crate::row::strided::{strided, strided_mut};
pub use crate::row::{
    AliasRow, CloneRow, Cloner, Columns, ColumnsView, ColumnsViewMut, CompareRow, FormatRow,
    Mirror, OptLevel, Pointers, RowImplementsDropSoRemoveCloneFromThisList, RowMut, RowRef, Soa,
    SoaDebug, SoaPartialEq, Views, WholeRow, alias,
};
pub use crate::vec::repeat;

/// What code under `#[vectorize]` calls.
pub mod vectorize {
    pub use crate::vectorize::*;
}

/// What checks the fields of a row that lists `AsRow`.
pub mod aliasable {
    pub use crate::row::derived::aliasable::{
        Aliasable, InArray, InOption, Probe, require, require_row,
    };

    /// The traits have no names here, so they can hide no item of the user's.
    pub mod probes {
        pub use crate::row::derived::aliasable::{ProbeHasher as _, ProbeList as _};
    }
}

/// What lists the fields of a row, for the derive and for soa-arrow.
pub mod listing {
    pub use crate::row::derived::listing::*;
}
