#![doc = include_str!("../../docs/chain.md")]
#![forbid(unsafe_code)]

mod endings;
mod loops;
mod numbers;
#[cfg(feature = "rayon")]
mod parallel;
mod reductions;
#[cfg(test)]
mod tests;

pub use self::numbers::{Number, Numbers};
#[cfg(feature = "rayon")]
pub use crate::checked::chain::Parallel;
pub use crate::checked::chain::{
    Bare, Chain, Cloning, Collection, Copying, Filter, FilterMap, Gather, IntoIter, Item, Items,
    Map, Owned, Rows, RowsMut, Serial, Stage, Stoppable, TableIndex, Unfiltered, Unmapped,
    ViewsMut, Zip, Zipped,
};
#[cfg(feature = "slotmap")]
pub use crate::checked::chain::{Keyed, Keys};
