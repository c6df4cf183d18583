//! The views of a flattened array.
//!
//! They are newtypes because `RowMut` on a bare array would capture `[&mut a, &mut b].swap(0, 1)`.

use core::fmt::{self, Debug, Formatter};
use core::ops::{Index, IndexMut};

/// One row of a flattened array `[T; N]`: a shared reference to each element.
///
/// `#[soa(flatten)]` stores an array as one column for each element. Printing or comparing such a
/// field through its container needs `T: Clone`. It suits short arrays: past 64 elements, an `update`
/// that can panic copies the array even if it leaves it alone.
///
/// # Examples
///
/// ```
/// # use soa_core::prelude::*;
/// #[derive(Soa)]
/// struct Pixel { #[soa(flatten)] rgb: [u8; 3] }
///
/// let mut image = soa_vec![Pixel { rgb: [1, 2, 3] }, Pixel { rgb: [4, 5, 6] }];
/// image.at_mut(0).rgb[1] = 9;
/// assert_eq!(image.at(0).rgb.to_row(), [1, 9, 3]);
/// assert_eq!(image.columns().rgb[1], [9, 5]);
///
/// let [red, _, blue] = image.columns_mut().rgb.0;
/// red.copy_from_slice(blue);
/// assert_eq!(image.at(1).rgb[0], 6);
/// ```
#[derive(PartialEq, Eq)]
pub struct ArrayRef<'a, T, const N: usize>(pub [&'a T; N]);

/// One row of a flattened array: a mutable reference to each element. See [`ArrayRef`].
#[derive(PartialEq, Eq)]
pub struct ArrayMut<'a, T, const N: usize>(pub [&'a mut T; N]);

/// The columns of a flattened array: a slice for each element. See [`ArrayRef`].
pub struct ArrayColumns<'a, T, const N: usize>(pub [&'a [T]; N]);

/// The columns of a flattened array: a mutable slice for each element. See [`ArrayRef`].
pub struct ArrayColumnsMut<'a, T, const N: usize>(pub [&'a mut [T]; N]);

macro_rules! indexed {
    ($shared:ident, $mutable:ident, $element:ty) => {
        indexed!($shared, $element);
        indexed!($mutable, $element);

        impl<T, const N: usize> IndexMut<usize> for $mutable<'_, T, N> {
            #[inline(always)]
            #[track_caller]
            fn index_mut(&mut self, index: usize) -> &mut $element {
                self.0[index]
            }
        }

        impl<T, const N: usize> Copy for $shared<'_, T, N> {}

        impl<T, const N: usize> Clone for $shared<'_, T, N> {
            #[inline(always)]
            fn clone(&self) -> Self {
                *self
            }
        }
    };
    ($view:ident, $element:ty) => {
        impl<T, const N: usize> Index<usize> for $view<'_, T, N> {
            type Output = $element;

            #[inline(always)]
            #[track_caller]
            fn index(&self, index: usize) -> &$element {
                &*self.0[index]
            }
        }

        impl<T: Debug, const N: usize> Debug for $view<'_, T, N> {
            fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
                self.0.fmt(out)
            }
        }
    };
}

indexed!(ArrayRef, ArrayMut, T);
indexed!(ArrayColumns, ArrayColumnsMut, [T]);
