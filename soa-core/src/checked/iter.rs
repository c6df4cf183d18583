//! The iterators over a slice's rows.

use core::ops::Range;

use crate::checked::{SoaSlice, SoaSliceMut, SoaVec};
use crate::row::{HotMut, HotRef, Mut, Pointers, Ref, RowRef, Soa, SoaClone};

macro_rules! row_iterator {
    ($(#[$doc:meta])* $name:ident over $slice:ident yields $item:ident by $borrow:ident) => {
        $(#[$doc])*
        #[must_use = "iterators are lazy and do nothing unless consumed"]
        pub struct $name<'a, T: Soa> {
            /// Only the rows at `indices` may be reached: the others have been given out.
            rows: $slice<'a, T>,
            indices: Range<usize>,
        }

        impl<'a, T: Soa> $name<'a, T> {
            #[inline(always)]
            pub(crate) fn new(rows: $slice<'a, T>) -> Self {
                Self { indices: 0..rows.len, rows }
            }
        }

        impl<T: Soa> Default for $name<'_, T> {
            fn default() -> Self {
                Self::new($slice::default())
            }
        }

        indexed_iterator! {
            impl['a, T: Soa] $name<'a, T>, yields $item<'a, T>,
            // SAFETY: the index is in bounds, and is given out once.
            |this, index| unsafe { this.rows.first.0.add(index).$borrow() }
        }
        opaque_debug!(impl[T: Soa] $name<'_, T>);
    };
}

row_iterator! {
    /// The iterator of [`iter`](SoaSlice::iter).
    Iter over SoaSlice yields Ref by row
}
row_iterator! {
    /// The iterator of [`iter_mut`](SoaSliceMut::iter_mut).
    IterMut over SoaSliceMut yields Mut by row_mut
}
row_iterator! {
    /// The iterator of [`iter_hot`](SoaSlice::iter_hot).
    IterHot over SoaSlice yields HotRef by hot
}
row_iterator! {
    /// The iterator of [`iter_hot_mut`](SoaSliceMut::iter_hot_mut).
    IterHotMut over SoaSliceMut yields HotMut by hot_mut
}

impl<'a, T: Soa> Iter<'a, T> {
    /// The rows that are left. O(1).
    pub fn as_slice(&self) -> SoaSlice<'a, T> {
        self.rows.narrow(self.indices.clone())
    }

    /// Gives a clone of each row. After another adaptor, write `map(|row| row.to_row())`.
    #[doc = example!()]
    /// assert!(soa_vec![Hp(1), Hp(2)].iter().cloned().rev().eq([Hp(2), Hp(1)]));
    /// ```
    pub fn cloned(self) -> impl DoubleEndedIterator<Item = T> + ExactSizeIterator + Clone
    where
        T: SoaClone,
    {
        self.map(|row| row.to_row())
    }

    /// As [`cloned`](Self::cloned), for a `Copy` row.
    pub fn copied(self) -> impl DoubleEndedIterator<Item = T> + ExactSizeIterator + Clone
    where
        T: SoaClone + Copy,
    {
        self.cloned()
    }
}

impl<'a, T: Soa> IterMut<'a, T> {
    /// The rows that are left. O(1).
    pub fn into_slice(self) -> SoaSliceMut<'a, T> {
        self.rows.into_slice(self.indices)
    }
}

impl<T: Soa> Clone for Iter<'_, T> {
    fn clone(&self) -> Self {
        Self { rows: self.rows, indices: self.indices.clone() }
    }
}

impl<T: Soa> Clone for IterHot<'_, T> {
    fn clone(&self) -> Self {
        Self { rows: self.rows, indices: self.indices.clone() }
    }
}

macro_rules! into_iterator {
    ($(for $source:ty: $iterator:ident of $item:ident, |$this:ident| $rows:expr;)*) => {$(
        impl<'a, T: Soa> IntoIterator for $source {
            type Item = $item<'a, T>;
            type IntoIter = $iterator<'a, T>;

            #[inline]
            fn into_iter(self) -> $iterator<'a, T> {
                let $this = self;
                $iterator::new($rows)
            }
        }
    )*};
}

into_iterator! {
    for SoaSlice<'a, T>: Iter of Ref, |rows| rows;
    for &SoaSlice<'a, T>: Iter of Ref, |rows| *rows;
    for SoaSliceMut<'a, T>: IterMut of Mut, |rows| rows;
    for &'a SoaSliceMut<'_, T>: Iter of Ref, |rows| rows.as_slice();
    for &'a mut SoaSliceMut<'_, T>: IterMut of Mut, |rows| rows.as_mut_slice();
    for &'a SoaVec<T>: Iter of Ref, |rows| rows.as_slice();
    for &'a mut SoaVec<T>: IterMut of Mut, |rows| rows.as_mut_slice();
}
