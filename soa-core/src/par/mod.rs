//! Parallel iterators and loops, with the `rayon` feature.
#![forbid(unsafe_code)]

mod collect;
mod iter;
mod methods;

pub use self::iter::{IntoParIter, ParChunks, ParChunksMut, ParIter, ParIterMut};
