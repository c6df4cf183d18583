//! Parallel iterators and loops, with the `rayon` feature.

mod collect;
mod iter;
mod loops;
mod methods;

pub use self::iter::{IntoParIter, ParChunks, ParChunksMut, ParIter, ParIterMut};
