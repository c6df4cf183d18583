//! What a search for neighbours needs from the containers: to have rows in the order of their cells.

mod buckets;
mod staging;

pub(crate) use self::buckets::{Buckets, Picks};
pub(crate) use self::staging::Scratch;
