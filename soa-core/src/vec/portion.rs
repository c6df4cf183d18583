//! Rows of a consumed container that can be handed to another thread.
#![allow(unsafe_code)]

use core::marker::PhantomData;

use super::IntoIter;
use crate::Soa;
use crate::raw::owned::OwnedRows;

/// Owns some rows of an [`IntoIter`], and borrows their memory from it.
pub(crate) struct Portion<'a, T: Soa> {
    rows: OwnedRows<T>,
    memory: PhantomData<&'a ()>,
}

impl<T: Soa> IntoIter<T> {
    pub(crate) fn take_all(&mut self) -> Portion<'_, T> {
        // SAFETY: the result borrows `self`, which keeps the memory.
        Portion { rows: unsafe { self.rows.split_off_front(usize::MAX) }, memory: PhantomData }
    }
}

impl<T: Soa> Portion<'_, T> {
    pub(crate) fn split_off_front(&mut self, count: usize) -> Self {
        // SAFETY: the result borrows the memory for as long as `self` does.
        Self { rows: unsafe { self.rows.split_off_front(count) }, memory: self.memory }
    }
}

forwarding_iterator!(impl[T: Soa] Portion<'_, T>, yields T, from rows);
