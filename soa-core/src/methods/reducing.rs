//! The short forms of chains that turn rows into one answer.

macro_rules! reducing_methods {
    () => {
        /// Short for [`views().fold(init, step)`](crate::chain::Chain::fold). O(n).
        #[doc = example!()]
        /// let v = soa_vec![Hp(1), Hp(2), Hp(4)];
        /// assert_eq!(v.fold(0, |bits, hp| bits | *hp.0), 7);
        /// ```
        #[inline]
        pub fn fold<'s, A>(&'s self, init: A, step: impl FnMut(A, Ref<'s, T>) -> A) -> A {
            self.views().fold(init, step)
        }

        /// How many rows pass `test`, in a vectorised loop. O(n).
        #[doc = example!()]
        /// assert_eq!(soa_vec![Hp(1), Hp(0), Hp(4)].count(|hp| *hp.0 > 0), 2);
        /// ```
        #[inline]
        pub fn count<'s>(&'s self, mut test: impl FnMut(Ref<'s, T>) -> bool) -> usize {
            self.views()
                .filter(
                    #[inline(always)]
                    move |&row| test(row),
                )
                .count()
        }

        /// The indices of the rows that pass `test`, in order, from a vectorised loop. O(n).
        #[doc = example!()]
        /// assert_eq!(soa_vec![Hp(1), Hp(0), Hp(4)].indices_where(|hp| *hp.0 > 0), [0, 2]);
        /// ```
        #[inline]
        pub fn indices_where<'s>(&'s self, mut test: impl FnMut(Ref<'s, T>) -> bool) -> Vec<usize> {
            let passes = self.views().enumerate().filter(
                #[inline(always)]
                move |it| test(it.1),
            );
            passes.map(|(index, _)| index).collect()
        }

        /// The sum of `term` over the rows, in a vectorised loop. O(n).
        ///
        /// `S` is a float, an integer, or an array of them, which is summed element by element.
        /// The order is that of a chain's [`sum`](crate::chain::Chain::sum). As in std, the sum of no floats is `-0.0`.
        ///
        /// # Panics
        ///
        /// If an integer overflows and overflow checks are on, as `Iterator::sum` does.
        #[doc = example!()]
        /// let v = soa_vec![Hp(1), Hp(2), Hp(4)];
        /// assert_eq!(v.sum_of(|hp| *hp.0 as f32 / 2.0), 3.5);
        /// assert_eq!(v.sum_of(|hp| [*hp.0, hp.0 * hp.0]), [7, 21]);
        /// ```
        #[inline]
        pub fn sum_of<'s, S: Numbers>(&'s self, term: impl FnMut(Ref<'s, T>) -> S) -> S {
            self.views().sum_of(term)
        }

        /// The least `value` of any row, or `None` if there is no row, in a vectorised loop. O(n).
        ///
        /// `S` is as in [`sum_of`](Self::sum_of). For an array it is the least of each element, so
        /// this and [`max_of`](Self::max_of) give a bounding box. A NaN is passed over, as in
        /// `f32::min`, unless every value is one. Of 0.0 and -0.0, either may count as the least.
        #[doc = example!()]
        /// let v = soa_vec![Hp(3), Hp(1), Hp(4)];
        /// assert_eq!(v.min_of(|hp| [*hp.0, -*hp.0]), Some([1, -4]));
        /// ```
        #[inline]
        pub fn min_of<'s, S: Numbers>(&'s self, value: impl FnMut(Ref<'s, T>) -> S) -> Option<S> {
            self.views().min_of(value)
        }

        /// As [`min_of`](Self::min_of), for the greatest value. O(n).
        #[doc = example!()]
        /// assert_eq!(soa_vec![Hp(3), Hp(1), Hp(4)].max_of(|hp| *hp.0), Some(4));
        /// ```
        #[inline]
        pub fn max_of<'s, S: Numbers>(&'s self, value: impl FnMut(Ref<'s, T>) -> S) -> Option<S> {
            self.views().max_of(value)
        }

        /// The index of the first row with the least key, from a vectorised loop. O(n).
        ///
        /// A key that is NaN is passed over, so return one for a row that should not count. The
        /// result is `None` if no other row is left.
        #[doc = example!()]
        /// let v = soa_vec![Hp(3), Hp(1), Hp(1)];
        /// assert_eq!(v.argmin_by_key(|hp| *hp.0), Some(1));
        /// assert_eq!(v.argmin_by_key(|hp| if *hp.0 > 5 { 0.0 } else { f32::NAN }), None);
        /// ```
        #[inline]
        pub fn argmin_by_key<'s, K: PartialOrd + Copy>(
            &'s self,
            key: impl FnMut(Ref<'s, T>) -> K,
        ) -> Option<usize> {
            self.views().argmin_by_key(key)
        }

        /// As [`argmin_by_key`](Self::argmin_by_key), for the first row with the greatest key. O(n).
        #[doc = example!()]
        /// assert_eq!(soa_vec![Hp(3), Hp(4), Hp(4)].argmax_by_key(|hp| *hp.0), Some(1));
        /// ```
        #[inline]
        pub fn argmax_by_key<'s, K: PartialOrd + Copy>(
            &'s self,
            key: impl FnMut(Ref<'s, T>) -> K,
        ) -> Option<usize> {
            self.views().argmax_by_key(key)
        }
    };
}
