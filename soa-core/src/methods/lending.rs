//! The methods that lend chosen rows to a closure.

macro_rules! shared_loans {
    () => {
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

macro_rules! mutable_loans {
    () => {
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
