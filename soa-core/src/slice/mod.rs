//! Borrowed ranges of rows, and their iterators.

mod chunks;
pub(crate) mod index;
mod iter;
pub(crate) mod loops;
pub(crate) mod mutable;
pub(crate) mod search;
mod shared;
pub(crate) mod sort;

pub use self::chunks::{
    ChunkBy, ChunkByMut, Chunks, ChunksExact, ChunksExactMut, ChunksMut, Windows,
};
pub use self::index::SoaIndex;
pub use self::iter::{Iter, IterHot, IterHotMut, IterMut};
pub use self::mutable::SoaSliceMut;
pub use self::shared::SoaSlice;
