//! The container that owns its rows, and the iterators that take rows out of it.

mod capacity;
mod convert;
mod drain;
mod edit;
mod extend;
mod extract_if;
mod gap;
mod into_iter;
#[cfg(feature = "rayon")]
mod portion;
mod retain;
mod splice;
mod storage;

pub use self::drain::Drain;
pub use self::extract_if::ExtractIf;
pub use self::into_iter::IntoIter;
#[cfg(feature = "rayon")]
pub(crate) use self::portion::Portion;
pub use self::splice::Splice;
pub use self::storage::SoaVec;
