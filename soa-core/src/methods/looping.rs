//! The loops that are short forms of chains.

macro_rules! shared_loops {
    () => {
        /// Short for [`views().for_each(visit)`](crate::chain::Chain::for_each). O(n).
        #[doc = example!()]
        /// let mut seen = Vec::new();
        /// soa_vec![Hp(1), Hp(2)].for_each(|hp| seen.push(*hp.0));
        /// assert_eq!(seen, [1, 2]);
        /// ```
        #[inline]
        pub fn for_each(&self, mut visit: impl FnMut(Ref<'_, T>)) {
            self.views().for_each(
                #[inline(always)]
                move |row| visit(row),
            );
        }
    };
}

macro_rules! mutable_loops {
    () => {
        /// Calls `visit` on a view of each row, in a vectorised loop. Short for
        /// [`views_mut()`](Self::views_mut)`.for_each(visit)`. O(n).
        ///
        /// The loop takes some nanoseconds to start, so `iter_mut` is faster on a handful of rows.
        #[doc = example!()]
        /// let mut v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// v.for_each_mut(|hp| if *hp.0 > 1 { *hp.0 *= 10 });
        /// assert_eq!(v, [Hp(1), Hp(20), Hp(30)]);
        /// ```
        #[inline]
        pub fn for_each_mut(&mut self, visit: impl FnMut(Mut<'_, T>)) {
            if const { crate::row::is_optimised::<T>() } {
                self.views_mut().for_each(visit);
            } else {
                self.lending(|rows| crate::checked::unoptimised::for_each_mut(rows, visit));
            }
        }

        /// Calls `change` on each row as a real `&mut T`, in a vectorised loop. Short for
        /// [`rows_mut()`](Self::rows_mut)`.for_each(change)`. O(n).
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
            if const { crate::row::is_optimised::<T>() } {
                self.rows_mut().for_each(change);
            } else {
                self.lending(|rows| crate::checked::unoptimised::update(rows, change));
            }
        }

        /// As [`update`](Self::update), with the matching item of `other` beside each row. Short for
        /// `rows_mut().`[`zip(other)`](crate::chain::Chain::zip)`.for_each(..)`. O(n).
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
        pub fn update_zip<Z: Zip>(
            &mut self,
            other: Z,
            mut change: impl FnMut(&mut T, Item<'_, Z::Source>),
        ) {
            self.rows_mut().zip(other).for_each(
                #[inline(always)]
                move |(row, it)| change(row, it),
            );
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
            mut visit: impl FnMut(Mut<'_, T>, Item<'_, Z::Source>),
        ) {
            self.views_mut().zip(other).for_each(
                #[inline(always)]
                move |(row, it)| visit(row, it),
            );
        }

        /// Runs `step` on each row, and `then` on the few for which it was true. Short for
        /// `rows_mut().`[`for_each_then(step, then)`](crate::chain::Chain::for_each_then). O(n).
        #[doc = example!()]
        /// let (mut v, mut deaths) = (soa_vec![Hp(1), Hp(5)], 0);
        /// v.update_then(|hp| { hp.0 -= 1; hp.0 == 0 }, |hp| { deaths += 1; hp.0 = 9 });
        /// assert_eq!((v.pop(), v.pop(), deaths), (Some(Hp(4)), Some(Hp(9)), 1));
        /// ```
        #[inline]
        pub fn update_then(&mut self, step: impl FnMut(&mut T) -> bool, then: impl FnMut(&mut T)) {
            self.rows_mut().for_each_then(step, then);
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
            self.rows_mut().meet_each(others, meet);
        }
    };
}
