//! Dropping the rows that fail a test.

use crate::checked::{Gap, SoaSlice, SoaVec};
use crate::raw::simd::isa::Isa;
use crate::raw::simd::marks::for_each_marked;
use crate::row::{Mut, Ref, RowMut, Soa, SoaPartialEq, detour, rows_equal};

/// The rows that `retain_unordered` tests at a time.
const BLOCK: usize = 512;
/// Up to this many, taking them one by one is faster than starting a kernel.
const SHORT: usize = 96;

impl<T: Soa> SoaVec<T> {
    /// Keeps the rows for which `keep` is true, in order. O(n): the test runs in a fast loop,
    /// which is vectorised if the test allows, and the rows move column by column. Fewer than about
    /// 100 rows are taken one by one.
    ///
    /// Rejected rows are dropped in order, but `keep` may have been asked about later rows by then.
    /// If it panics, the rows that it has not rejected stay.
    #[doc = example!()]
    /// let mut v = soa_vec![Hp(1), Hp(0), Hp(2)];
    /// v.retain(|hp| *hp.0 > 0);
    /// assert_eq!(v, [Hp(1), Hp(2)]);
    /// ```
    #[inline]
    pub fn retain(&mut self, keep: impl FnMut(Ref<'_, T>) -> bool) {
        Gap::open(self, 0).retain(keep);
    }

    /// As [`retain`](Self::retain), but `keep` may change each row. O(n).
    #[doc = example!()]
    /// let mut v = soa_vec![Hp(1), Hp(5)];
    /// v.retain_mut(|hp| { *hp.0 -= 1; *hp.0 > 0 });
    /// assert_eq!(v, [Hp(4)]);
    /// ```
    #[inline]
    pub fn retain_mut(&mut self, keep: impl FnMut(Mut<'_, T>) -> bool) {
        Gap::open(self, 0).retain_mut(keep);
    }

    /// `Vec::retain_mut`: lends each row as [`update`](Self::update) does, and keeps those for which
    /// `keep` is true. O(n). It steps rows and removes the dead in one vectorised pass.
    #[doc = example!()]
    /// let mut v = soa_vec![Hp(1), Hp(5)];
    /// v.update_retain(|hp| { hp.0 -= 1; hp.0 > 0 });
    /// assert_eq!(v, [Hp(4)]);
    /// ```
    #[inline]
    pub fn update_retain(&mut self, keep: impl FnMut(&mut T) -> bool) {
        Gap::open(self, 0).retain_lent(keep);
    }

    /// As [`retain`](Self::retain), but fills each gap from the end, as `swap_remove` does. It asks
    /// about each row once, in no set order, and moves one row for each that it drops. O(n). That is
    /// the fastest way to remove a few rows from many.
    #[doc = example!()]
    /// let mut v = soa_vec![Hp(0), Hp(1), Hp(2)];
    /// v.retain_unordered(|hp| *hp.0 > 0);
    /// assert_eq!(v, [Hp(2), Hp(1)]);
    /// ```
    #[inline]
    pub fn retain_unordered(&mut self, mut keep: impl FnMut(Ref<'_, T>) -> bool) {
        if self.len() <= SHORT {
            let mut index = 0;
            while index < self.len() {
                if detour::<T::__Pointers, _, _, _>(&mut keep, self.at(index)) {
                    index += 1
                } else {
                    drop(self.swap_remove(index))
                }
            }
            return;
        }
        let (mut start, mut room) = (0, [false; BLOCK]);
        while start < self.len() {
            let end = self.len().min(start + BLOCK);
            let fails = &mut room[..end - start];
            keep = mark_failures(self.slice(start..end), fails, keep);
            for_each_marked(fails, |offset| {
                let hole = start + offset;
                let mut is_rejected = true;
                while is_rejected && hole < self.len() {
                    drop(self.swap_remove(hole));
                    is_rejected = match fails.get(self.len() - start) {
                        Some(&known) => known,
                        None => !detour::<T::__Pointers, _, _, _>(&mut keep, self.at(hole)),
                    };
                }
            });
            start = end;
        }
    }

    /// Drops each row that equals the one kept before it. O(n).
    #[doc = example!()]
    /// let mut v = soa_vec![Hp(1), Hp(1), Hp(2), Hp(1)];
    /// v.dedup();
    /// assert_eq!(v, [Hp(1), Hp(2), Hp(1)]);
    /// ```
    pub fn dedup(&mut self)
    where
        T: SoaPartialEq + PartialEq,
    {
        self.dedup_by(|row, previous| rows_equal::<T>(row.into_ref(), previous.into_ref()));
    }

    /// Drops each row for which `same(row, previous)` is true, where `previous` is the row kept
    /// before it. O(n).
    #[doc = example!()]
    /// let mut v = soa_vec![Hp(1), Hp(2), Hp(9)];
    /// v.dedup_by(|hp, previous| *hp.0 - *previous.0 < 5);
    /// assert_eq!(v, [Hp(1), Hp(9)]);
    /// ```
    pub fn dedup_by(&mut self, mut same: impl for<'r> FnMut(Mut<'r, T>, Mut<'r, T>) -> bool) {
        let mut gap = Gap::open(self, 0);
        gap.keep();
        while let Some(repeats) = gap.peek_both().map(|(row, previous)| same(row, previous)) {
            if repeats {
                drop(gap.take());
            } else {
                gap.keep();
            }
        }
    }

    /// Drops each row whose key equals that of the one kept before it. O(n).
    #[doc = example!()]
    /// let mut v = soa_vec![Hp(10), Hp(11), Hp(20)];
    /// v.dedup_by_key(|hp| *hp.0 / 10);
    /// assert_eq!(v, [Hp(10), Hp(20)]);
    /// ```
    pub fn dedup_by_key<K: PartialEq>(&mut self, mut key: impl FnMut(Mut<'_, T>) -> K) {
        self.dedup_by(|row, previous| key(row) == key(previous));
    }
}

/// Tests each row in a kernel. The closure goes in and out by value, as that needs it.
#[inline(always)]
fn mark_failures<T: Soa, F: FnMut(Ref<'_, T>) -> bool>(
    rows: SoaSlice<'_, T>,
    fails: &mut [bool],
    mut keep: F,
) -> F {
    rows.views().run(|job| {
        job.in_kernel(
            Isa::detect(),
            fails,
            #[inline(always)]
            move |mut walk, fails| {
                let fails = &mut fails[..walk.len()];
                walk.each(
                    0,
                    fails.len(),
                    #[inline(always)]
                    |turn| {
                        let offset = turn.offset();
                        fails[offset] = !turn.answer(
                            true,
                            #[inline(always)]
                            |row| detour::<T::__Pointers, _, _, _>(&mut keep, row),
                        );
                    },
                );
                keep
            },
        )
    })
}
