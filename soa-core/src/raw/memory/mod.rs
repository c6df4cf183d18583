//! Allocating columns, and where each lies in its allocation.

mod block;
pub(crate) mod buffer;
pub(crate) mod layout;
pub(crate) mod recycler;
