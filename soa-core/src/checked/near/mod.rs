//! What a search for neighbours needs from the containers: to have rows in the order of their cells.

mod buckets;
mod staging;
mod windows;

pub(crate) use self::buckets::{Buckets, Picks, make_room};
pub(crate) use self::staging::Scratch;
pub(crate) use self::windows::slide;
