//! The contract with the derive: what a row is, its views, and what generated code calls.
//!
//! Generated code reaches these items through `__private`. Being hidden protects nothing, so
//! whatever could do harm here is `unsafe` or has private fields.

pub(crate) mod aliasable;
mod array_pointers;
mod array_views;
mod as_row;
mod bounds;
pub(crate) mod columns;
mod detour;
pub(crate) mod fields;
pub(crate) mod flattening;
pub(crate) mod listing;
mod mirror;
pub(crate) mod mirroring;
mod pointers;
mod row_traits;
mod soa;
pub(crate) mod staging;
pub(crate) mod strided;
mod traits;
mod views;

pub use self::array_views::{ArrayColumns, ArrayColumnsMut, ArrayMut, ArrayRef};
pub use self::as_row::{AliasRow, RowGuard, SoaAsRow, alias};
pub(crate) use self::bounds::check_index;
pub(crate) use self::columns::{Column, Lengths, Visit};
pub(crate) use self::detour::{Detour, detour};
pub use self::listing::SoaFields;
pub use self::mirror::Mirror;
pub use self::pointers::Pointers;
pub use self::row_traits::{
    CloneRow, Cloner, CompareRow, FormatRow, RowImplementsDropSoRemoveCloneFromThisList, WholeRow,
};
pub use self::soa::{Columns, ColumnsMut, HotMut, HotRef, Mut, Ref, Soa, Views};
pub(crate) use self::traits::{DebugRow, cloner, row_equals, rows_equal, with_row, with_rows};
pub use self::traits::{SoaClone, SoaDebug, SoaPartialEq, SoaWhole};
pub use self::views::{ColumnsView, ColumnsViewMut, RowMut, RowRef};
