//! Consuming a container row by row.

use core::mem::{replace, take};

use super::super::owned::OwnedRows;
use crate::checked::{SoaSlice, SoaSliceMut, SoaVec};
use crate::raw::memory::buffer::Buffer;
use crate::row::Soa;

/// The iterator that moves the rows out of a [`SoaVec`].
pub struct IntoIter<T: Soa> {
    /// Invariant: before `_memory`, so that it is dropped first, even if a row panics. The lifetime
    /// stands for that of `_memory`, so a part that is handed out must borrow `self`.
    rows: OwnedRows<'static, T>,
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

    #[cfg(feature = "rayon")]
    pub(crate) fn take_all(&mut self) -> OwnedRows<'_, T> {
        self.rows.split_off_front(usize::MAX)
    }
}

forwarding_iterator!(impl[T: Soa] IntoIter<T>, yields T, from rows);
opaque_debug!(impl[T: Soa] IntoIter<T>);
