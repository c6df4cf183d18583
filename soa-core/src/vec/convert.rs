//! Building a container from other collections, and the way back.

use alloc::vec::Vec;

use crate::checked::{IntoIter, SoaSlice, SoaSliceMut, SoaVec};
use crate::row::{Soa, SoaClone};

impl<T: Soa> Default for SoaVec<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: SoaClone> Clone for SoaVec<T> {
    fn clone(&self) -> Self {
        self.as_slice().into()
    }

    fn clone_from(&mut self, source: &Self) {
        self.clear();
        self.extend_from_soa_slice(source.as_slice());
    }
}

impl<T: Soa> FromIterator<T> for SoaVec<T> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = T>>(rows: I) -> Self {
        let mut container = Self::new();
        container.extend(rows);
        container
    }
}

/// As `collect`, but with no spare capacity.
fn exactly<T: Soa>(rows: impl ExactSizeIterator<Item = T>) -> SoaVec<T> {
    let mut container = SoaVec::with_capacity(rows.len());
    container.extend_plainly(rows);
    container
}

impl<T: Soa> From<Vec<T>> for SoaVec<T> {
    fn from(rows: Vec<T>) -> Self {
        exactly(rows.into_iter())
    }
}

impl<T: Soa, const N: usize> From<[T; N]> for SoaVec<T> {
    fn from(rows: [T; N]) -> Self {
        exactly(rows.into_iter())
    }
}

impl<T: Soa + Clone> From<&[T]> for SoaVec<T> {
    fn from(rows: &[T]) -> Self {
        exactly(rows.iter().cloned())
    }
}

impl<T: Soa + Clone, const N: usize> From<&[T; N]> for SoaVec<T> {
    fn from(rows: &[T; N]) -> Self {
        rows.as_slice().into()
    }
}

impl<T: SoaClone> From<SoaSlice<'_, T>> for SoaVec<T> {
    fn from(rows: SoaSlice<'_, T>) -> Self {
        let mut container = Self::with_capacity(rows.len());
        container.extend_from_soa_slice(rows);
        container
    }
}

impl<T: Soa> From<SoaVec<T>> for Vec<T> {
    fn from(rows: SoaVec<T>) -> Self {
        rows.into_iter().collect()
    }
}

impl<'a, T: Soa> From<&'a SoaVec<T>> for SoaSlice<'a, T> {
    fn from(rows: &'a SoaVec<T>) -> Self {
        rows.as_slice()
    }
}

impl<'a, T: Soa> From<&'a mut SoaVec<T>> for SoaSliceMut<'a, T> {
    fn from(rows: &'a mut SoaVec<T>) -> Self {
        rows.as_mut_slice()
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
