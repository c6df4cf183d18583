//! What a row is: its traits and its views. The derive's own support is in `derived`.

mod array_views;
mod as_row;
mod bounds;
pub(crate) mod derived;
mod detour;
mod mirror;
mod soa;
pub(crate) mod strided;
mod traits;
mod views;

pub use self::array_views::{ArrayColumns, ArrayColumnsMut, ArrayMut, ArrayRef};
pub use self::as_row::{AliasRow, RowGuard, SoaAsRow, alias};
pub(crate) use self::bounds::check_index;
pub(crate) use self::derived::columns::{Column, Lengths, Visit};
pub use self::derived::listing::SoaFields;
pub(crate) use self::derived::pointers::is_optimised;
pub use self::derived::pointers::{OptLevel, Pointers};
pub use self::derived::std_impls::{
    CloneRow, Cloner, CompareRow, FormatRow, RowImplementsDropSoRemoveCloneFromThisList, WholeRow,
};
pub(crate) use self::detour::{Detour, detour};
pub use self::mirror::Mirror;
pub use self::soa::{Columns, ColumnsMut, HotMut, HotRef, Mut, Ref, Soa, Views};
pub(crate) use self::traits::{DebugRow, cloner, row_equals, rows_equal, with_row, with_rows};
pub use self::traits::{SoaClone, SoaDebug, SoaPartialEq, SoaWhole};
pub use self::views::{ColumnsView, ColumnsViewMut, RowMut, RowRef};
