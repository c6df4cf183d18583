//! Bounds checks, and the indices and ranges that `get` takes.

use core::ops::{
    Bound, Range, RangeBounds, RangeFrom, RangeFull, RangeInclusive, RangeTo, RangeToInclusive,
};
use core::slice::GetDisjointMutError;

use self::sealed::Locate;
use crate::checked::{SoaSlice, SoaSliceMut};
use crate::row::{Mut, Pointers, Ref, Soa, check_index};

/// A slice that costs nothing, to borrow std's range checks and their messages.
#[inline(always)]
fn units(len: usize) -> &'static [()] {
    &[(); usize::MAX][..len]
}

#[inline(always)]
#[track_caller]
pub(crate) fn check_pair(a: usize, b: usize, len: usize) {
    check_index(a, len);
    check_index(b, len);
    assert!(a != b, "two different rows are needed, but both indices are {a}");
}

/// Checks a range as `slice[range]` does. It asks for each bound once, as `range` may lie.
#[inline]
#[track_caller]
pub(crate) fn resolve(range: &impl RangeBounds<usize>, len: usize) -> Range<usize> {
    let bounds = (range.start_bound().cloned(), range.end_bound().cloned());
    starting_at(bounds.0, units(len)[bounds].len())
}

#[inline]
fn starting_at(start: Bound<usize>, count: usize) -> Range<usize> {
    let start = match start {
        Bound::Included(start) => start,
        Bound::Excluded(before) => before + 1,
        Bound::Unbounded => 0,
    };
    start..start + count
}

mod sealed {
    use core::ops::Range;

    pub trait Locate {
        /// The rows meant, or `None` unless they are all below `len`.
        fn locate(self, len: usize) -> Option<Range<usize>>;
    }
}

/// What `get` and its relatives take: a `usize` for a row, or a range for a slice. It is sealed.
pub trait SoaIndex: Locate {
    /// A [`Ref`] or a [`SoaSlice`].
    type Output<'a, T: Soa + 'a>;
    /// A [`Mut`] or a [`SoaSliceMut`].
    type OutputMut<'a, T: Soa + 'a>;

    /// Given the rows that `locate` chose.
    #[doc(hidden)]
    fn __shared<T: Soa>(rows: SoaSlice<'_, T>) -> Self::Output<'_, T>;

    /// Given the rows that `locate` chose.
    #[doc(hidden)]
    fn __mutable<T: Soa>(rows: SoaSliceMut<'_, T>) -> Self::OutputMut<'_, T>;
}

impl Locate for usize {
    #[inline(always)]
    fn locate(self, len: usize) -> Option<Range<usize>> {
        if self < len { Some(self..self + 1) } else { None }
    }
}

impl SoaIndex for usize {
    type Output<'a, T: Soa + 'a> = Ref<'a, T>;
    type OutputMut<'a, T: Soa + 'a> = Mut<'a, T>;

    #[inline(always)]
    fn __shared<T: Soa>(rows: SoaSlice<'_, T>) -> Ref<'_, T> {
        at(rows, 0)
    }

    #[inline(always)]
    fn __mutable<T: Soa>(rows: SoaSliceMut<'_, T>) -> Mut<'_, T> {
        at_mut(rows, 0)
    }
}

macro_rules! range_indices {
    ($($range:ty),*) => {$(
        impl Locate for $range {
            #[inline]
            fn locate(self, len: usize) -> Option<Range<usize>> {
                let start = self.start_bound().cloned();
                Some(starting_at(start, units(len).get(self)?.len()))
            }
        }

        impl SoaIndex for $range {
            type Output<'a, T: Soa + 'a> = SoaSlice<'a, T>;
            type OutputMut<'a, T: Soa + 'a> = SoaSliceMut<'a, T>;

            #[inline]
            fn __shared<T: Soa>(rows: SoaSlice<'_, T>) -> SoaSlice<'_, T> {
                rows
            }

            #[inline]
            fn __mutable<T: Soa>(rows: SoaSliceMut<'_, T>) -> SoaSliceMut<'_, T> {
                rows
            }
        }
    )*};
}

range_indices!(
    Range<usize>,
    RangeFrom<usize>,
    RangeFull,
    RangeInclusive<usize>,
    RangeTo<usize>,
    RangeToInclusive<usize>,
    (Bound<usize>, Bound<usize>)
);

#[inline(always)]
#[track_caller]
pub(crate) fn at<T: Soa>(rows: SoaSlice<'_, T>, index: usize) -> Ref<'_, T> {
    check_index(index, rows.len);
    // SAFETY: the index is in bounds.
    unsafe { rows.first.0.add(index).row() }
}

#[inline(always)]
#[track_caller]
pub(crate) fn at_mut<T: Soa>(rows: SoaSliceMut<'_, T>, index: usize) -> Mut<'_, T> {
    check_index(index, rows.len);
    // SAFETY: the index is in bounds, and the slice is given up.
    unsafe { rows.first.0.add(index).row_mut() }
}

#[inline]
pub(crate) fn get<T: Soa, I: SoaIndex>(
    rows: SoaSlice<'_, T>,
    index: I,
) -> Option<I::Output<'_, T>> {
    let range = index.locate(rows.len)?;
    Some(I::__shared(rows.narrow(range)))
}

#[inline]
pub(crate) fn get_mut<T: Soa, I: SoaIndex>(
    rows: SoaSliceMut<'_, T>,
    index: I,
) -> Option<I::OutputMut<'_, T>> {
    let range = index.locate(rows.len)?;
    Some(I::__mutable(rows.into_slice(range)))
}

#[inline]
pub(crate) fn get_disjoint_mut<T: Soa, I: SoaIndex, const N: usize>(
    rows: SoaSliceMut<'_, T>,
    indices: [I; N],
) -> Result<[I::OutputMut<'_, T>; N], GetDisjointMutError> {
    let mut ranges = [const { 0..0 }; N];
    for (number, index) in indices.into_iter().enumerate() {
        let range = index.locate(rows.len).ok_or(GetDisjointMutError::IndexOutOfBounds)?;
        if ranges[..number].iter().any(|other| range.start < other.end && other.start < range.end) {
            return Err(GetDisjointMutError::OverlappingIndices);
        }
        ranges[number] = range;
    }
    // SAFETY: the ranges are in bounds and do not overlap, and the slice is given up.
    Ok(ranges.map(|range| unsafe {
        I::__mutable(SoaSliceMut::from_raw(rows.first.add(range.start), range.len()))
    }))
}
