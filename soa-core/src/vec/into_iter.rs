//! Consuming a container row by row.
#![allow(unsafe_code)]

use core::mem::{replace, take};

use crate::raw::buffer::Buffer;
use crate::raw::owned::OwnedRows;
use crate::{Soa, SoaClone, SoaSlice, SoaSliceMut, SoaVec};

/// The iterator that moves the rows out of a [`SoaVec`].
pub struct IntoIter<T: Soa> {
    /// Invariant: before `_memory`, so that it is dropped first, even if a row panics.
    pub(super) rows: OwnedRows<T>,
    _memory: Buffer<T>,
}

impl<T: Soa> IntoIterator for SoaVec<T> {
    type Item = T;
    type IntoIter = IntoIter<T>;

    #[inline]
    fn into_iter(mut self) -> IntoIter<T> {
        let (len, memory) = (take(&mut self.len), replace(&mut self.buffer, Buffer::new()));
        // SAFETY: the rows have just left the container, and the iterator keeps their memory.
        IntoIter { rows: unsafe { OwnedRows::new(memory.first(), 0..len) }, _memory: memory }
    }
}

impl<T: Soa> IntoIter<T> {
    /// The rows that are left. O(1).
    pub fn as_slice(&self) -> SoaSlice<'_, T> {
        self.rows.as_slice()
    }

    /// The rows that are left, to change them. O(1).
    pub fn as_mut_slice(&mut self) -> SoaSliceMut<'_, T> {
        self.rows.as_mut_slice()
    }
}

impl<T: SoaClone> Clone for IntoIter<T> {
    fn clone(&self) -> Self {
        SoaVec::from(self.as_slice()).into_iter()
    }
}

impl<T: Soa> Default for IntoIter<T> {
    fn default() -> Self {
        SoaVec::new().into_iter()
    }
}

forwarding_iterator!(impl[T: Soa] IntoIter<T>, yields T, from rows);
opaque_debug!(impl[T: Soa] IntoIter<T>);
