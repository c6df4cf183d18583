//! Chains: the one way in which a loop reaches rows.
//!
//! A chain is a tree of types. Its leaves are `sources`, which hand out an item for an index, and
//! the rest are `stages`. `walk` runs the tree in a kernel, a block of rows at a time, and is all
//! that the endings see.

mod abilities;
mod adaptors;
mod closures;
mod draws;
mod gather;
mod into_iter;
mod lender;
mod output;
mod sources;
mod stages;
mod starts;
mod stash;
#[cfg(feature = "rayon")]
mod threads;
mod walk;
mod zip;

use core::marker::PhantomData;

pub use self::abilities::{Bare, Owned, Stoppable, Unfiltered, Unmapped};
#[cfg(feature = "rayon")]
pub use self::closures::Parallel;
pub use self::closures::{Cloning, Copying, Serial};
pub use self::draws::Draws;
pub use self::gather::{Gather, TableIndex};
pub use self::into_iter::IntoIter;
pub use self::output::Collection;
pub(crate) use self::output::Unzipped;
pub use self::sources::{Item, Items, Rows, RowsMut, ViewsMut};
#[cfg(feature = "slotmap")]
pub use self::sources::{Keyed, Keys};
pub(crate) use self::stages::Run;
pub use self::stages::{Filter, FilterMap, Map, Stage, Triple, Zipped};
pub(crate) use self::stash::Stash;
#[cfg(feature = "rayon")]
pub(crate) use self::threads::{Cuts, Piece, concatenate};
pub(crate) use self::walk::{Closures, Job, Revisit, Walk, block_size, blocks, for_each_block};
pub use self::zip::Zip;

/// An iterator chain over rows, which runs in a vectorised loop. See the [module](crate::chain).
///
/// `P` is its last [`Stage`], and `M` says whether it is [`Serial`] or runs on threads.
#[must_use = "a chain does nothing until it is given an ending, such as `for_each`"]
pub struct Chain<P, M = Serial> {
    /// Invariants:
    /// 1. Each of its sources has `len` items.
    /// 2. If `M` is `Parallel`, each source is `Send`, each table is `Sync`, and each closure is a
    ///    `Parallel` of a `Sync` one.
    stage: P,
    len: usize,
    mode: PhantomData<M>,
}

opaque_debug!(impl[P, M] Chain<P, M>);
