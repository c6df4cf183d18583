//! The fast loops, and the other methods that lend rows to a closure.

macro_rules! shared_loops {
    () => {
        /// Calls `visit` on each row, in order, in a loop that is compiled for AVX2 where the processor
        /// has it. O(n).
        ///
        /// A total that `visit` captures is rarely vectorised. Use [`count`](Self::count),
        /// [`sum_of`](Self::sum_of) or [`min_of`](Self::min_of) for that.
        #[doc = example!()]
        /// let v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// let mut total = 0;
        /// v.for_each(|hp| total += *hp.0);
        /// assert_eq!(total, 6);
        /// ```
        #[inline]
        pub fn for_each(&self, visit: impl FnMut(Ref<'_, T>)) {
            fast_loops::for_each(self.as_slice(), visit);
        }

        /// Calls `visit` on the rows at `indices`, in that order, repeats included. It reads a few
        /// indices ahead, to prefetch those rows' hot fields. O(1) an index.
        ///
        /// # Panics
        ///
        /// If an index is out of bounds, when its turn comes.
        #[doc = example!()]
        /// let v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// let mut seen = Vec::new();
        /// v.for_each_at([2, 0, 2], |hp| seen.push(*hp.0));
        /// assert_eq!(seen, [3, 1, 3]);
        /// ```
        #[inline]
        #[track_caller]
        pub fn for_each_at(
            &self,
            indices: impl IntoIterator<Item = usize>,
            visit: impl FnMut(Ref<'_, T>),
        ) {
            loans::for_each_at(self.as_slice(), indices.into_iter(), visit);
        }
    };
}

macro_rules! mutable_loops {
    () => {
        /// Calls `visit` on each row, in order, in a loop that the compiler can vectorise even if
        /// `visit` has branches. O(n).
        ///
        /// Results equal those of a loop over [`iter_mut`](Self::iter_mut) bit for bit, but for the
        /// bits of a NaN. The address of a field is unspecified: a small one may be on the stack.
        /// If `visit` panics, what it has written stays.
        ///
        /// The loop takes some nanoseconds to start, so `iter_mut` is faster on a handful of rows.
        #[doc = example!()]
        /// let mut v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// v.for_each_mut(|hp| if *hp.0 > 1 { *hp.0 *= 10 });
        /// assert_eq!(v, [Hp(1), Hp(20), Hp(30)]);
        /// ```
        #[inline]
        pub fn for_each_mut(&mut self, visit: impl FnMut(Mut<'_, T>)) {
            self.lending(|rows| fast_loops::for_each_mut(rows, visit));
        }

        /// As [`for_each_mut`](Self::for_each_mut), but `change` gets a real `&mut T`, so it can
        /// call the row's own methods. The row is stored back even if `change` panics. O(n).
        ///
        /// The compiler removes the copies of fields that `change` leaves alone, but only if it
        /// sees all of `change`. If that hands the row, or a field of it, to a function that is not
        /// inlined (`row.label.push('x')`, say), each whole row is copied in and out, which for a
        /// large row is many times slower than a `Vec`. `for_each_mut` has no such cliff. Put
        /// [`#[vectorize]`](crate::vectorize) on the methods that `change` calls, and move rare calls
        /// to [`update_then`](Self::update_then).
        ///
        /// A row of a megabyte needs that much stack.
        #[doc = example!()]
        /// impl Hp {
        ///     fn heal(&mut self) { self.0 = (self.0 + 5).min(7) }
        /// }
        /// let mut v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// v.update(Hp::heal);
        /// assert_eq!(v, [Hp(6), Hp(7), Hp(7)]);
        /// ```
        #[inline]
        pub fn update(&mut self, change: impl FnMut(&mut T)) {
            self.lending(|rows| fast_loops::update(rows, change));
        }

        /// As [`update`](Self::update), with the matching item of `other` beside each row. O(n).
        ///
        /// | `other` | Its item |
        /// |---|---|
        /// | `&[A]`, `&Vec<A>`, `&[A; N]` | `&A` |
        /// | `&mut [A]`, `&mut Vec<A>`, `&mut [A; N]` | `&mut A` |
        /// | [`SoaSlice<U>`], `&SoaVec<U>` | [`Ref<U>`] |
        /// | [`SoaSliceMut<U>`], `&mut SoaVec<U>` | [`Mut<U>`] |
        /// | `Range<usize>` | `usize` |
        /// | A tuple of two or three of those | A tuple of their items |
        ///
        /// # Panics
        ///
        /// If a length differs from the number of rows. Nothing has changed then.
        #[doc = example!()]
        /// let mut v = soa_vec![Hp(5), Hp(2)];
        /// let (damage, mut died) = (vec![1, 3], vec![false; 2]);
        /// v.update_zip((&damage, &mut died), |hp, (damage, died)| {
        ///     hp.0 -= damage;
        ///     *died = hp.0 <= 0;
        /// });
        /// assert_eq!(died, [false, true]);
        /// ```
        #[inline]
        #[track_caller]
        pub fn update_zip<Z: Zip>(&mut self, other: Z, change: impl FnMut(&mut T, Item<'_, Z>)) {
            let other = Zipped::new(other, self.len());
            self.lending(|rows| zip::update(rows, other, change));
        }

        /// As [`update_zip`](Self::update_zip), with a view of each row. O(n).
        ///
        /// # Panics
        ///
        /// If a length differs from the number of rows. Nothing has changed then.
        #[doc = example!()]
        /// let mut v = soa_vec![Hp(5), Hp(5)];
        /// v.for_each_zip_mut(0..2, |hp, index| *hp.0 += index as i32);
        /// assert_eq!(v, [Hp(5), Hp(6)]);
        /// ```
        #[inline]
        #[track_caller]
        pub fn for_each_zip_mut<Z: Zip>(
            &mut self,
            other: Z,
            visit: impl FnMut(Mut<'_, T>, Item<'_, Z>),
        ) {
            let other = Zipped::new(other, self.len());
            self.lending(|rows| zip::for_each_mut(rows, other, visit));
        }

        /// Runs `step` as [`update`](Self::update) does, and `then` on each row for which `step` was
        /// true, in row order. O(n).
        ///
        /// It is for rare work that would stop `step` from vectorising, such as a respawn that draws
        /// random numbers, or an event that is pushed to a list. `step` may have run on later rows by
        /// the time that `then` gets one. So if either panics, `then` may not have had every row that
        /// was due.
        #[doc = example!()]
        /// let (mut v, mut deaths) = (soa_vec![Hp(1), Hp(5)], 0);
        /// v.update_then(|hp| { hp.0 -= 1; hp.0 == 0 }, |hp| { deaths += 1; hp.0 = 9 });
        /// assert_eq!((v.pop(), v.pop(), deaths), (Some(Hp(4)), Some(Hp(9)), 1));
        /// ```
        #[inline]
        pub fn update_then(&mut self, step: impl FnMut(&mut T) -> bool, then: impl FnMut(&mut T)) {
            self.lending(|rows| fast_loops::update_then(rows, step, then));
        }

        /// Calls `meet` on each row with each of `others`, in a loop that is vectorised over the rows.
        /// O(n × others).
        ///
        /// Each row meets `others` in their order, so its result equals that of the plain double
        /// loop. Different rows take turns. To let rows meet each other, pass a copy of the fields
        /// that they read. Rows are vectorised 16 at a time, so call this on at least that many.
        #[doc = example!()]
        /// let (mut v, hits) = (soa_vec![Hp(10), Hp(20)], soa_vec![Hp(1), Hp(2)]);
        /// v.update_against(hits.as_slice(), |hp, hit| hp.0 -= hit.0);
        /// assert_eq!(v, [Hp(7), Hp(17)]);
        /// ```
        #[inline]
        pub fn update_against<U: Soa + Copy>(
            &mut self,
            others: SoaSlice<'_, U>,
            meet: impl FnMut(&mut T, &U),
        ) {
            self.lending(|rows| fast_loops::update_against(rows, others, meet));
        }

        /// Lends the row at `index` as a real `&mut T`, and stores it back even if `change` panics.
        /// O(1).
        ///
        /// # Panics
        ///
        /// If `index >= len`.
        #[doc = example!()]
        /// let mut v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// assert_eq!(v.update_at(1, |hp| { hp.0 *= 2; hp.0 }), 4);
        /// ```
        #[inline]
        #[track_caller]
        pub fn update_at<R>(&mut self, index: usize, change: impl FnOnce(&mut T) -> R) -> R {
            check_index(index, self.len());
            self.lending(|rows| loans::update_at(rows, index, change))
        }

        /// Lends the rows at `a` and `b` as real `&mut T`s, and stores them back even if `change`
        /// panics. O(1).
        ///
        /// # Panics
        ///
        /// If `a == b`, or either is out of bounds.
        #[doc = example!()]
        /// let mut v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// v.update_pair(0, 2, |thief, victim| thief.0 += std::mem::take(&mut victim.0));
        /// assert_eq!(v, [Hp(4), Hp(2), Hp(0)]);
        /// ```
        #[inline]
        #[track_caller]
        pub fn update_pair<R>(
            &mut self,
            a: usize,
            b: usize,
            change: impl FnOnce(&mut T, &mut T) -> R,
        ) -> R {
            index::check_pair(a, b, self.len());
            self.lending(|rows| loans::update_pair(rows, [a, b], change))
        }

        /// As [`for_each_at`](Self::for_each_at), with mutable views. O(1) an index.
        ///
        /// # Panics
        ///
        /// If an index is out of bounds, when its turn comes.
        #[doc = example!()]
        /// let mut v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// v.for_each_at_mut([2, 0, 2], |hp| *hp.0 -= 1);
        /// assert_eq!(v, [Hp(0), Hp(2), Hp(1)]);
        /// ```
        #[inline]
        #[track_caller]
        pub fn for_each_at_mut(
            &mut self,
            indices: impl IntoIterator<Item = usize>,
            visit: impl FnMut(Mut<'_, T>),
        ) {
            loans::for_each_at_mut(self.as_mut_slice(), indices.into_iter(), visit);
        }
    };
}
