//! The public methods that are `unsafe`.

use super::{SoaIndex, SoaSlice, SoaSliceMut, SoaVec, index};
use crate::row::Soa;

macro_rules! get_unchecked {
    ($a:lifetime) => {
        /// As [`get`](Self::get), with no bounds check. O(1).
        ///
        /// # Safety
        ///
        /// `index` is in bounds.
        #[doc = example!()]
        /// let v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// // SAFETY: there are three rows.
        /// assert_eq!(*unsafe { v.get_unchecked(2) }.0, 3);
        /// ```
        #[inline]
        pub unsafe fn get_unchecked<I: SoaIndex>(&self, index: I) -> I::Output<$a, T> {
            // SAFETY: the caller's contract.
            unsafe { index::get(self.as_slice(), index).unwrap_unchecked() }
        }
    };
}

macro_rules! get_unchecked_mut {
    () => {
        /// As [`get_mut`](Self::get_mut), with no bounds check. O(1).
        ///
        /// # Safety
        ///
        /// `index` is in bounds.
        #[doc = example!()]
        /// let mut v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// // SAFETY: there are three rows.
        /// *unsafe { v.get_unchecked_mut(2) }.0 = 9;
        /// assert_eq!(*v.at(2).0, 9);
        /// ```
        #[inline]
        pub unsafe fn get_unchecked_mut<I: SoaIndex>(&mut self, index: I) -> I::OutputMut<'_, T> {
            // SAFETY: the caller's contract.
            unsafe { index::get_mut(self.as_mut_slice(), index).unwrap_unchecked() }
        }
    };
}

impl<T: Soa> SoaVec<T> {
    get_unchecked!('_);
    get_unchecked_mut!();
}

impl<'a, T: Soa> SoaSlice<'a, T> {
    get_unchecked!('a);
}

impl<T: Soa> SoaSliceMut<'_, T> {
    get_unchecked!('_);
    get_unchecked_mut!();
}
