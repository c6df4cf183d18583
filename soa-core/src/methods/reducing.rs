//! The fast loops that turn rows into one answer.

macro_rules! reducing_methods {
    () => {
        /// Carries a value from row to row, in order, and gives what the plain loop would, bit for
        /// bit. O(n).
        ///
        /// The compiler may not reorder float arithmetic, so a float sum or minimum stays scalar
        /// here. [`sum_of`](Self::sum_of) and [`min_of`](Self::min_of) vectorise them.
        #[doc = example!()]
        /// let v = soa_vec![Hp(1), Hp(2), Hp(4)];
        /// assert_eq!(v.fold(0, |bits, hp| bits | *hp.0), 7);
        /// ```
        #[inline]
        pub fn fold<'s, A>(&'s self, init: A, step: impl FnMut(A, Ref<'s, T>) -> A) -> A {
            fast_loops::fold(self.as_slice(), init, step)
        }

        /// How many rows pass `test`, in a vectorised loop. O(n).
        #[doc = example!()]
        /// assert_eq!(soa_vec![Hp(1), Hp(0), Hp(4)].count(|hp| *hp.0 > 0), 2);
        /// ```
        #[inline]
        pub fn count<'s>(&'s self, test: impl FnMut(Ref<'s, T>) -> bool) -> usize {
            reductions::count(self.as_slice(), test)
        }

        /// The indices of the rows that pass `test`, in order, from a vectorised loop. O(n).
        #[doc = example!()]
        /// assert_eq!(soa_vec![Hp(1), Hp(0), Hp(4)].indices_where(|hp| *hp.0 > 0), [0, 2]);
        /// ```
        #[inline]
        pub fn indices_where<'s>(&'s self, test: impl FnMut(Ref<'s, T>) -> bool) -> Vec<usize> {
            reductions::indices_where(self.as_slice(), test)
        }

        /// The sum of `term` over the rows, in a vectorised loop. O(n).
        ///
        /// `S` is a float, an integer, or an array of them, which is summed element by element.
        /// Integers wrap. Floats are not added in row order, but in a fixed order that gives the
        /// same bits on every processor: row `i` goes to partial sum `i % 64`, and the upper half of
        /// those is added to the lower half until one is left. As in std, the sum of no floats is
        /// `-0.0`.
        #[doc = example!()]
        /// let v = soa_vec![Hp(1), Hp(2), Hp(4)];
        /// assert_eq!(v.sum_of(|hp| *hp.0 as f32 / 2.0), 3.5);
        /// assert_eq!(v.sum_of(|hp| [*hp.0, hp.0 * hp.0]), [7, 21]);
        /// ```
        #[inline]
        pub fn sum_of<'s, S: Numbers>(&'s self, term: impl FnMut(Ref<'s, T>) -> S) -> S {
            reductions::reduce(self.as_slice(), || Reduction::Sum, term)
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
            (!self.is_empty())
                .then(|| reductions::reduce(self.as_slice(), || Reduction::Min, value))
        }

        /// As [`min_of`](Self::min_of), for the greatest value. O(n).
        #[doc = example!()]
        /// assert_eq!(soa_vec![Hp(3), Hp(1), Hp(4)].max_of(|hp| *hp.0), Some(4));
        /// ```
        #[inline]
        pub fn max_of<'s, S: Numbers>(&'s self, value: impl FnMut(Ref<'s, T>) -> S) -> Option<S> {
            (!self.is_empty())
                .then(|| reductions::reduce(self.as_slice(), || Reduction::Max, value))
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
            reductions::best_by_key(self.as_slice(), K::lt, key)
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
            reductions::best_by_key(self.as_slice(), K::gt, key)
        }
    };
}
