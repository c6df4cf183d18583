//! Adding many rows at once.

use alloc::vec;
use core::iter::{Cloned, Copied};
use core::mem::needs_drop;
use core::ops::RangeBounds;
use core::slice;

use super::PendingLen;
use crate::checked::{SoaSlice, SoaVec, resolve};
use crate::raw::row_ptr::RowPtr;
use crate::raw::simd::isa::{Isa, Kernel};
use crate::raw::simd::kernel;
use crate::raw::simd::operands::Exclusive;
use crate::row::{RowRef, Soa, SoaClone};

impl<T: Soa> SoaVec<T> {
    /// Moves all of `other`'s rows to the end of this container, column by column. O(added).
    ///
    /// # Panics
    ///
    /// If growing takes more than `isize::MAX` bytes.
    #[doc = example!()]
    /// let (mut v, mut other) = (soa_vec![Hp(1)], soa_vec![Hp(2)]);
    /// v.append(&mut other);
    /// assert!(v == [Hp(1), Hp(2)] && other.is_empty());
    /// ```
    #[track_caller]
    pub fn append(&mut self, other: &mut Self) {
        self.reserve(other.len);
        let count = core::mem::take(&mut other.len);
        // SAFETY: there is room, and the rows have just left `other`.
        unsafe { self.append_bitwise(other.buffer.first(), count) }
    }

    /// Adds a copy of each of `rows`: column by column if `T` is `Copy`. O(added).
    ///
    /// # Panics
    ///
    /// If growing takes more than `isize::MAX` bytes.
    #[doc = example!()]
    /// let mut v = soa_vec![Hp(1)];
    /// v.extend_from_soa_slice(soa_vec![Hp(2), Hp(3)].slice(1..));
    /// assert_eq!(v, [Hp(1), Hp(3)]);
    /// ```
    #[track_caller]
    pub fn extend_from_soa_slice(&mut self, rows: SoaSlice<'_, T>)
    where
        T: SoaClone,
    {
        self.reserve(rows.len);
        if T::__BITWISE {
            // SAFETY: there is room, and a copy of a `Copy` row's bytes is a row.
            unsafe { self.append_bitwise(rows.first, rows.len) }
        } else {
            self.extend_plainly(rows.into_iter().map(|row| row.to_row()));
        }
    }

    /// Adds a copy of each of this container's own rows in `range`. O(added).
    ///
    /// # Panics
    ///
    /// If the range is out of bounds, or growing takes more than `isize::MAX` bytes.
    #[doc = example!()]
    /// let mut v = soa_vec![Hp(1), Hp(2)];
    /// v.extend_from_within(..1);
    /// assert_eq!(v, [Hp(1), Hp(2), Hp(1)]);
    /// ```
    #[track_caller]
    pub fn extend_from_within(&mut self, range: impl RangeBounds<usize>)
    where
        T: SoaClone,
    {
        let range = resolve(&range, self.len);
        self.reserve(range.len());
        // SAFETY: the rows are live. With room reserved they neither move nor change while the
        // slice exists, as only the spare capacity is written.
        let rows = unsafe { SoaSlice::from_raw(self.buffer.first().add(range.start), range.len()) };
        self.extend_from_soa_slice(rows);
    }

    /// # Safety
    ///
    /// There is room for `count` more rows, and those at `source` become this container's.
    #[inline]
    pub(super) unsafe fn append_bitwise(&mut self, source: RowPtr<T>, count: usize) {
        debug_assert!(count <= self.capacity() - self.len);
        // SAFETY: the caller's contract.
        unsafe { source.copy_to(&self.buffer.first().add(self.len), count) };
        self.len += count;
    }

    /// Adds rows that are only copied, which gains nothing from a kernel.
    #[inline]
    #[track_caller]
    pub(crate) fn extend_plainly(&mut self, rows: impl Iterator<Item = T>) {
        self.extend_with(rows, |spare, room, len, rows| {
            // SAFETY: `extend_with` gives the spare capacity and its length.
            unsafe { fill(spare, room, len, rows) }
        });
    }

    /// Calls `fill`, or a function that does, on the spare capacity, and grows until the rows end.
    #[inline(always)]
    #[track_caller]
    fn extend_with<I: Iterator<Item = T>>(
        &mut self,
        mut rows: I,
        fill: impl Fn(RowPtr<T>, usize, &mut usize, I) -> Option<(T, I)>,
    ) {
        // If the hint is too large to be true, the rows will show it.
        _ = self.try_reserve(rows.size_hint().0);
        loop {
            // SAFETY: the length is at most the capacity.
            let spare = unsafe { self.buffer.first().add(self.len) };
            let room = self.capacity() - self.len;
            let Some((row, rest)) = fill(spare, room, &mut self.len, rows) else { return };
            self.reserve(rest.size_hint().0.saturating_add(1));
            self.push(row);
            rows = rest;
        }
    }
}

/// Writes `rows` to `spare`, and adds their number to `len`, even after a panic. If they do not all
/// fit, returns the first that is left over, and the rest. `next` has one call site, so it is inlined.
///
/// # Safety
///
/// `room` places start at `spare`, and none holds a row.
#[inline(always)]
unsafe fn fill<T: Soa, I: Iterator<Item = T>>(
    spare: RowPtr<T>,
    room: usize,
    len: &mut usize,
    mut rows: I,
) -> Option<(T, I)> {
    let before = *len;
    let mut filled = PendingLen { len: before, target: len };
    loop {
        let (row, index) = (rows.next()?, filled.len - before);
        if index == room {
            return Some((row, rows));
        }
        // SAFETY: the caller's contract.
        unsafe { spare.add(index).write(row) };
        filled.len += 1;
    }
}

/// Whether `I` is one of the usual iterators over an array of rows.
#[inline(always)]
fn only_copies<T, I>() -> bool {
    let copiers = [
        typeid::of::<Copied<slice::Iter<'_, T>>>(),
        typeid::of::<Cloned<slice::Iter<'_, T>>>(),
        typeid::of::<vec::IntoIter<T>>(),
        typeid::of::<vec::Drain<'_, T>>(),
    ];
    copiers.contains(&typeid::of::<I>())
}

impl<T: Soa> Extend<T> for SoaVec<T> {
    /// The loop is vectorised if it computes its rows, as `(0..n).map(..)` does. The size hint only
    /// decides how much is reserved, so a wrong one does no harm.
    #[inline]
    #[track_caller]
    fn extend<I: IntoIterator<Item = T>>(&mut self, rows: I) {
        if const { needs_drop::<T>() } {
            return self.extend_plainly(rows.into_iter());
        }
        // Before AVX-512, shuffling whole rows into columns is slower than moving each field.
        if only_copies::<T, I::IntoIter>() && Kernel::current() < Kernel::Avx512 {
            return self.extend_plainly(rows.into_iter());
        }
        // SAFETY: `extend_with` gives the spare capacity and its length. Nothing else reaches it.
        self.extend_with(rows.into_iter(), |spare, room, len, rows| unsafe {
            kernel::run(
                Isa::detect(),
                Exclusive(spare.0),
                room,
                len,
                #[inline(always)]
                move |spare, room, len| fill(RowPtr(spare.0), room, len, rows),
            )
        });
    }
}
