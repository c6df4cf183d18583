//! The methods that the containers have in common: docs, and forwards to the slice algorithms.
//!
//! They are macros because there is no slice type to `Deref` to. A slice header behind a `&mut`
//! could be swapped out of its container by safe code.
#![forbid(unsafe_code)]

#[macro_use]
mod access;
#[macro_use]
mod lending;
#[macro_use]
mod looping;
#[macro_use]
mod mutable_access;
#[macro_use]
mod ordering;
#[macro_use]
mod reducing;
#[macro_use]
mod searching;

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::ops::RangeBounds;
use core::slice::GetDisjointMutError;

use crate::chain::{Item, Numbers, Zip};
use crate::checked::permutation::{Permutation, Stable, Unstable, permute};
use crate::checked::{
    CopySource, Iter, IterHot, IterHotMut, IterMut, SoaIndex, SoaSlice, SoaSliceMut, SoaVec, index,
    loans, slice_mut,
};
use crate::row::{
    Columns, ColumnsMut, Mut, Ref, RowMut, RowRef, Soa, SoaClone, SoaPartialEq, SoaWhole,
    check_index, cloner, row_equals, with_row, with_rows,
};
use crate::slice::sort::{self, FloatKey};
use crate::slice::{ChunkBy, ChunkByMut, Chunks, ChunksExact, ChunksExactMut, ChunksMut, Windows};

/// `$lifetime` is that of what the methods return.
macro_rules! shared_methods {
    ($lifetime:lifetime) => {
        access_methods!($lifetime);
        searching_methods!();
        shared_loans!();
        shared_loops!();
        reducing_methods!();
    };
}

macro_rules! mutable_methods {
    () => {
        mutable_loans!();
        mutable_loops!();
        mutable_access_methods!();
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
