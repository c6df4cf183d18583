//! The methods that the containers have in common: docs, and forwards to the slice algorithms.
//!
//! They are macros because there is no slice type to `Deref` to. A slice header behind a `&mut`
//! could be swapped out of its container by safe code.

#[macro_use]
mod changing;
#[macro_use]
mod looping;
#[macro_use]
mod ordering;
#[macro_use]
mod reading;
#[macro_use]
mod searching;

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::ops::RangeBounds;
use core::slice::GetDisjointMutError;

use crate::raw::isa::Isa;
use crate::slice::sort::{self, Stable, Unstable};
use crate::slice::{
    ChunkBy, ChunkByMut, Chunks, ChunksExact, ChunksExactMut, ChunksMut, Iter, IterHot, IterHotMut,
    IterMut, SoaIndex, Windows, index, loops, mutable,
};
use crate::traits::row_equals;
use crate::{
    Columns, ColumnsMut, Mut, Ref, RowMut, RowRef, Soa, SoaClone, SoaPartialEq, SoaSlice,
    SoaSliceMut, SoaVec,
};

/// `$lifetime` is that of what the methods return.
macro_rules! shared_methods {
    ($lifetime:lifetime) => {
        reading_methods!($lifetime);
        searching_methods!();
        shared_loops!();
    };
}

macro_rules! mutable_methods {
    () => {
        mutable_loops!();
        changing_methods!();
        ordering_methods!();
    };
}

impl<T: Soa> SoaVec<T> {
    shared_methods!('_);
    mutable_methods!();
}

impl<'a, T: Soa> SoaSlice<'a, T> {
    shared_methods!('a);
}

impl<T: Soa> SoaSliceMut<'_, T> {
    shared_methods!('_);
    mutable_methods!();
}
