//! One field of a cold or grouped column, whose values lie a record apart.
#![allow(unsafe_code)]

use core::fmt::{self, Debug, Formatter};
use core::marker::PhantomData;
use core::ops::{Index, IndexMut, Range};

use crate::row::check_index;

/// Where the values are. The type that holds it says who may reach them.
struct RawStrided<F> {
    /// Invariant: for each `i < len`, a live, aligned `F` lies `i * stride` bytes from here.
    first: *const F,
    stride: usize,
    len: usize,
}

impl<F> RawStrided<F> {
    #[inline]
    fn address(&self, index: usize) -> *mut F {
        self.first.wrapping_byte_add(index * self.stride).cast_mut()
    }
}

impl<F> Copy for RawStrided<F> {}

impl<F> Clone for RawStrided<F> {
    fn clone(&self) -> Self {
        *self
    }
}

// SAFETY: it gives no access by itself. Its holder's marker decides `Send` and `Sync`.
unsafe impl<F> Send for RawStrided<F> {}
// SAFETY: as above.
unsafe impl<F> Sync for RawStrided<F> {}

/// The values of a cold or grouped field: like `&[F]`, but with other fields between them.
///
/// # Examples
///
/// ```
/// # use soa_core::prelude::*;
/// #[derive(Soa)]
/// struct Unit { hp: i32, #[soa(cold)] name: &'static str }
///
/// let units = soa_vec![Unit { hp: 1, name: "a" }, Unit { hp: 2, name: "b" }];
/// let names = units.columns().name;
/// assert_eq!((names.len(), names[1], names.get(2)), (2, "b", None));
/// assert!(names.iter().eq(&["a", "b"]));
/// ```
pub struct Strided<'a, F> {
    raw: RawStrided<F>,
    borrow: PhantomData<&'a F>,
}

/// The values of a cold or grouped field: like `&mut [F]`, but with other fields between them.
///
/// # Examples
///
/// ```
/// # use soa_core::prelude::*;
/// #[derive(Soa)]
/// struct Unit { hp: i32, #[soa(cold)] kills: u32 }
///
/// let mut units = soa_vec![Unit { hp: 1, kills: 0 }, Unit { hp: 2, kills: 5 }];
/// let mut kills = units.columns_mut().kills;
/// kills[0] = 2;
/// kills.iter_mut().for_each(|kills| *kills *= 10);
/// assert!(kills.iter().eq(&[20, 50]));
/// ```
pub struct StridedMut<'a, F> {
    raw: RawStrided<F>,
    borrow: PhantomData<&'a mut F>,
}

/// The iterator of a [`Strided`].
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct StridedIter<'a, F> {
    values: Strided<'a, F>,
    indices: Range<usize>,
}

/// The iterator of a [`StridedMut`].
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct StridedIterMut<'a, F> {
    values: StridedMut<'a, F>,
    indices: Range<usize>,
}

/// # Safety
///
/// `first` is a field of the first of `len` records `R`, and those fields may be read for `'a`.
#[inline]
pub unsafe fn strided<'a, R, F>(first: *mut F, len: usize) -> Strided<'a, F> {
    Strided { raw: RawStrided { first, stride: size_of::<R>(), len }, borrow: PhantomData }
}

/// # Safety
///
/// As [`strided`], and nothing else reaches those fields for `'a`.
#[inline]
pub unsafe fn strided_mut<'a, R, F>(first: *mut F, len: usize) -> StridedMut<'a, F> {
    StridedMut { raw: RawStrided { first, stride: size_of::<R>(), len }, borrow: PhantomData }
}

macro_rules! reading {
    ($name:ident, $lifetime:lifetime) => {
        impl<'a, F> $name<'a, F> {
            /// The number of values. O(1).
            pub fn len(&self) -> usize {
                self.raw.len
            }

            /// Whether there are no values. O(1).
            pub fn is_empty(&self) -> bool {
                self.raw.len == 0
            }

            /// The value at `index`, or `None` if that is out of bounds. O(1).
            #[inline]
            pub fn get(&self, index: usize) -> Option<&$lifetime F> {
                // SAFETY: the index is in bounds, and the result borrows what `self` does.
                (index < self.raw.len).then(|| unsafe { &*self.raw.address(index) })
            }

            /// Iterates over the values.
            #[inline]
            pub fn iter(&self) -> StridedIter<$lifetime, F> {
                Strided { raw: self.raw, borrow: PhantomData }.into_iter()
            }
        }

        impl<F> Index<usize> for $name<'_, F> {
            type Output = F;

            #[inline]
            #[track_caller]
            fn index(&self, index: usize) -> &F {
                check_index(index, self.raw.len);
                // SAFETY: the index is in bounds, and the result borrows `self`.
                unsafe { &*self.raw.address(index) }
            }
        }

        impl<'a, 'b, F> IntoIterator for &'b $name<'a, F> {
            type Item = &'b F;
            type IntoIter = StridedIter<'b, F>;

            fn into_iter(self) -> StridedIter<'b, F> {
                self.iter()
            }
        }

        impl<F: Debug> Debug for $name<'_, F> {
            fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
                out.debug_list().entries(self).finish()
            }
        }
    };
}
reading!(Strided, 'a);
reading!(StridedMut, '_);

impl<F> StridedMut<'_, F> {
    /// The value at `index`, or `None` if that is out of bounds. O(1).
    #[inline]
    pub fn get_mut(&mut self, index: usize) -> Option<&mut F> {
        self.iter_mut().nth(index)
    }

    /// Iterates over the values, to change them.
    #[inline]
    pub fn iter_mut(&mut self) -> StridedIterMut<'_, F> {
        StridedMut { raw: self.raw, borrow: PhantomData }.into_iter()
    }
}

impl<F> IndexMut<usize> for StridedMut<'_, F> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, index: usize) -> &mut F {
        check_index(index, self.raw.len);
        // SAFETY: the index is in bounds, and the result borrows `self` exclusively.
        unsafe { &mut *self.raw.address(index) }
    }
}

impl<F> Copy for Strided<'_, F> {}

impl<F> Clone for Strided<'_, F> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<F> Clone for StridedIter<'_, F> {
    fn clone(&self) -> Self {
        Self { values: self.values, indices: self.indices.clone() }
    }
}

impl<'a, F> IntoIterator for Strided<'a, F> {
    type Item = &'a F;
    type IntoIter = StridedIter<'a, F>;

    #[inline]
    fn into_iter(self) -> StridedIter<'a, F> {
        StridedIter { indices: 0..self.raw.len, values: self }
    }
}

impl<'a, F> IntoIterator for StridedMut<'a, F> {
    type Item = &'a mut F;
    type IntoIter = StridedIterMut<'a, F>;

    #[inline]
    fn into_iter(self) -> StridedIterMut<'a, F> {
        StridedIterMut { indices: 0..self.raw.len, values: self }
    }
}

impl<'b, F> IntoIterator for &'b mut StridedMut<'_, F> {
    type Item = &'b mut F;
    type IntoIter = StridedIterMut<'b, F>;

    fn into_iter(self) -> StridedIterMut<'b, F> {
        self.iter_mut()
    }
}

indexed_iterator! {
    impl['a, F] StridedIter<'a, F>, yields &'a F,
    // SAFETY: the index is in bounds.
    |this, index| unsafe { &*this.values.raw.address(index) }
}
indexed_iterator! {
    impl['a, F] StridedIterMut<'a, F>, yields &'a mut F,
    // SAFETY: the index is in bounds, and is given out once.
    |this, index| unsafe { &mut *this.values.raw.address(index) }
}
opaque_debug!(impl[F] StridedIter<'_, F>);
opaque_debug!(impl[F] StridedIterMut<'_, F>);
