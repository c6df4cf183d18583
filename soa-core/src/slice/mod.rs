//! Algorithms and iterators over a range of rows.
#![forbid(unsafe_code)]

mod chunks;
pub(crate) mod search;
pub(crate) mod sort;

pub use self::chunks::{
    ChunkBy, ChunkByMut, Chunks, ChunksExact, ChunksExactMut, ChunksMut, Windows,
};
