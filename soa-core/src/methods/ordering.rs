//! Moving rows around.

macro_rules! ordering_methods {
    () => {
        /// Exchanges two rows. O(1).
        ///
        /// # Panics
        ///
        /// If either index is out of bounds.
        #[doc = example!()]
        /// let mut v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// v.swap(0, 2);
        /// assert_eq!(v, [Hp(3), Hp(2), Hp(1)]);
        /// ```
        #[inline]
        #[track_caller]
        pub fn swap(&mut self, a: usize, b: usize) {
            slice_mut::swap(self.as_mut_slice(), a, b);
        }

        /// Reverses the order of the rows, column by column. O(n).
        #[doc = example!()]
        /// let mut v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// v.reverse();
        /// assert_eq!(v, [Hp(3), Hp(2), Hp(1)]);
        /// ```
        #[inline]
        pub fn reverse(&mut self) {
            slice_mut::reverse(self.as_mut_slice());
        }

        /// Moves the first `mid` rows to the end, column by column. O(n).
        ///
        /// # Panics
        ///
        /// If `mid > len`.
        #[doc = example!()]
        /// let mut v = soa_vec![Hp(3), Hp(1), Hp(2)];
        /// v.rotate_left(1);
        /// assert_eq!(v, [Hp(1), Hp(2), Hp(3)]);
        /// ```
        #[inline]
        #[track_caller]
        pub fn rotate_left(&mut self, mid: usize) {
            slice_mut::rotate_left(self.as_mut_slice(), mid);
        }

        /// Moves the last `count` rows to the front, column by column. O(n).
        ///
        /// # Panics
        ///
        /// If `count > len`.
        #[doc = example!()]
        /// let mut v = soa_vec![Hp(3), Hp(1), Hp(2)];
        /// v.rotate_right(2);
        /// assert_eq!(v, [Hp(1), Hp(2), Hp(3)]);
        /// ```
        #[inline]
        #[track_caller]
        pub fn rotate_right(&mut self, count: usize) {
            // More than `len` stays more than `len`, for the check there to report.
            self.rotate_left(self.len().checked_sub(count).unwrap_or(count));
        }

        /// Makes row `k` the old row `order[k]`. O(n), with scratch space for the widest column.
        ///
        /// # Panics
        ///
        /// Unless `order` is a permutation of `0..len()`. No row has moved then.
        #[doc = example!()]
        /// let mut v = soa_vec![Hp(3), Hp(1), Hp(2)];
        /// v.permute(&[1, 2, 0]);
        /// assert_eq!(v, [Hp(1), Hp(2), Hp(3)]);
        /// ```
        #[track_caller]
        pub fn permute(&mut self, order: &[usize]) {
            permute(self.as_mut_slice(), order);
        }

        /// Sorts stably by `T`'s own `Ord`. O(n log n), and
        /// [`sort_by_key`](Self::sort_by_key) is cheaper.
        ///
        /// # Panics
        ///
        /// It may, if the order is not total. After any panic no row has moved.
        #[doc = example!()]
        /// let mut v = soa_vec![Hp(3), Hp(1), Hp(2)];
        /// v.sort();
        /// assert_eq!(v, [Hp(1), Hp(2), Hp(3)]);
        /// ```
        #[track_caller]
        pub fn sort(&mut self)
        where
            T: SoaWhole + Ord,
        {
            match cloner::<T>() {
                Some(clone) => self.sort_by_key(clone),
                None => self.sort_by(|a, b| with_rows(a, b, T::cmp)),
            }
        }

        /// Sorts stably. O(n log n): it sorts the rows' indices, and then moves each column,
        /// through scratch space for the widest. Rows that are reversed, or in order but for a few at
        /// the end, take O(n).
        ///
        /// # Panics
        ///
        /// It may, if the order is not total. After any panic no row has moved.
        #[doc = example!()]
        /// let mut v = soa_vec![Hp(3), Hp(1), Hp(2)];
        /// v.sort_by(|a, b| b.0.cmp(a.0));
        /// assert_eq!(v, [Hp(3), Hp(2), Hp(1)]);
        /// ```
        #[track_caller]
        pub fn sort_by(&mut self, compare: impl for<'r> FnMut(Ref<'r, T>, Ref<'r, T>) -> Ordering) {
            sort::by(self.as_mut_slice(), Stable, compare);
        }

        /// Sorts stably by a key, which it computes once for each row. O(n log n), with scratch
        /// space for the keys and for the widest column. For a key that borrows from its row, use
        /// [`argsort_by_key`](Self::argsort_by_key) and [`permute`](Self::permute).
        ///
        /// A key that is an integer of up to 64 bits, or `Reverse` of one, gets a radix sort, which is
        /// several times faster.
        ///
        /// # Panics
        ///
        /// It may, if the order is not total. After any panic no row has moved.
        #[doc = example!()]
        /// let mut v = soa_vec![Hp(3), Hp(1), Hp(2)];
        /// v.sort_by_key(|hp| *hp.0);
        /// assert_eq!(v, [Hp(1), Hp(2), Hp(3)]);
        /// ```
        #[track_caller]
        pub fn sort_by_key<K: Ord>(&mut self, key: impl FnMut(Ref<'_, T>) -> K) {
            sort::by_key(self.as_mut_slice(), Stable, key);
        }

        /// Sorts stably by an `f32` or an `f64`, in the order of `total_cmp`. It is a radix sort, with
        /// the scratch space of [`sort_by_key`](Self::sort_by_key). After a panic in `key`, no row has
        /// moved.
        #[doc = example!()]
        /// let mut v = soa_vec![Hp(3), Hp(1), Hp(2)];
        /// v.sort_by_float_key(|hp| 1.0 / *hp.0 as f32);
        /// assert_eq!(v, [Hp(3), Hp(2), Hp(1)]);
        /// ```
        pub fn sort_by_float_key<K: FloatKey>(&mut self, mut key: impl FnMut(Ref<'_, T>) -> K) {
            self.sort_by_key(move |row| key(row).to_ordered());
        }

        /// The same as [`sort_by_key`](Self::sort_by_key), which caches its keys too. O(n log n).
        ///
        /// # Panics
        ///
        /// It may, if the order is not total. After any panic no row has moved.
        #[doc = example!()]
        /// let mut v = soa_vec![Hp(3), Hp(1), Hp(2)];
        /// v.sort_by_cached_key(|hp| hp.0.to_string());
        /// assert_eq!(v, [Hp(1), Hp(2), Hp(3)]);
        /// ```
        #[track_caller]
        pub fn sort_by_cached_key<K: Ord>(&mut self, key: impl FnMut(Ref<'_, T>) -> K) {
            self.sort_by_key(key);
        }

        /// As [`sort`](Self::sort), but equal rows may change their order. O(n log n).
        ///
        /// # Panics
        ///
        /// It may, if the order is not total. After any panic no row has moved.
        #[doc = example!()]
        /// let mut v = soa_vec![Hp(3), Hp(1), Hp(2)];
        /// v.sort_unstable();
        /// assert_eq!(v, [Hp(1), Hp(2), Hp(3)]);
        /// ```
        #[track_caller]
        pub fn sort_unstable(&mut self)
        where
            T: SoaWhole + Ord,
        {
            match cloner::<T>() {
                Some(clone) => self.sort_unstable_by_key(clone),
                None => self.sort_unstable_by(|a, b| with_rows(a, b, T::cmp)),
            }
        }

        /// As [`sort_by`](Self::sort_by), but equal rows may change their order. O(n log n).
        ///
        /// # Panics
        ///
        /// It may, if the order is not total. After any panic no row has moved.
        #[doc = example!()]
        /// let mut v = soa_vec![Hp(3), Hp(1), Hp(2)];
        /// v.sort_unstable_by(|a, b| b.0.cmp(a.0));
        /// assert_eq!(v, [Hp(3), Hp(2), Hp(1)]);
        /// ```
        #[track_caller]
        pub fn sort_unstable_by(
            &mut self,
            compare: impl for<'r> FnMut(Ref<'r, T>, Ref<'r, T>) -> Ordering,
        ) {
            sort::by(self.as_mut_slice(), Unstable, compare);
        }

        /// As [`sort_by_key`](Self::sort_by_key), but equal rows may change their order.
        /// O(n log n).
        ///
        /// # Panics
        ///
        /// It may, if the order is not total. After any panic no row has moved.
        #[doc = example!()]
        /// let mut v = soa_vec![Hp(3), Hp(1), Hp(2)];
        /// v.sort_unstable_by_key(|hp| *hp.0);
        /// assert_eq!(v, [Hp(1), Hp(2), Hp(3)]);
        /// ```
        #[track_caller]
        pub fn sort_unstable_by_key<K: Ord>(&mut self, key: impl FnMut(Ref<'_, T>) -> K) {
            sort::by_key(self.as_mut_slice(), Unstable, key);
        }

        /// Puts at `index` the row that a sort would, with no greater row before it and no lesser
        /// one after, and returns those three parts. O(n).
        ///
        /// # Panics
        ///
        /// If `index >= len`. It may, if the order is not total. After any panic no row has moved.
        #[doc = example!()]
        /// let mut v = soa_vec![Hp(3), Hp(1), Hp(2)];
        /// assert_eq!(*v.select_nth_unstable(1).1.0, 2);
        /// ```
        #[track_caller]
        pub fn select_nth_unstable(
            &mut self,
            index: usize,
        ) -> (SoaSliceMut<'_, T>, Mut<'_, T>, SoaSliceMut<'_, T>)
        where
            T: SoaWhole + Ord,
        {
            match cloner::<T>() {
                Some(clone) => self.select_nth_unstable_by_key(index, clone),
                None => self.select_nth_unstable_by(index, |a, b| with_rows(a, b, T::cmp)),
            }
        }

        /// As [`select_nth_unstable`](Self::select_nth_unstable), by a comparison. O(n), with the
        /// scratch space of [`sort_by`](Self::sort_by).
        ///
        /// # Panics
        ///
        /// If `index >= len`. It may, if the order is not total. After any panic no row has moved.
        #[doc = example!()]
        /// let mut v = soa_vec![Hp(3), Hp(1), Hp(2)];
        /// assert_eq!(*v.select_nth_unstable_by(0, |a, b| b.0.cmp(a.0)).1.0, 3);
        /// ```
        #[track_caller]
        pub fn select_nth_unstable_by(
            &mut self,
            index: usize,
            compare: impl for<'r> FnMut(Ref<'r, T>, Ref<'r, T>) -> Ordering,
        ) -> (SoaSliceMut<'_, T>, Mut<'_, T>, SoaSliceMut<'_, T>) {
            sort::select_by(self.as_mut_slice(), index, compare)
        }

        /// As [`select_nth_unstable`](Self::select_nth_unstable), by a key. O(n), with the scratch
        /// space of [`sort_by_key`](Self::sort_by_key).
        ///
        /// # Panics
        ///
        /// If `index >= len`. It may, if the order is not total. After any panic no row has moved.
        #[doc = example!()]
        /// let mut v = soa_vec![Hp(3), Hp(1), Hp(2)];
        /// assert_eq!(*v.select_nth_unstable_by_key(0, |hp| *hp.0).1.0, 1);
        /// ```
        #[track_caller]
        pub fn select_nth_unstable_by_key<K: Ord>(
            &mut self,
            index: usize,
            key: impl FnMut(Ref<'_, T>) -> K,
        ) -> (SoaSliceMut<'_, T>, Mut<'_, T>, SoaSliceMut<'_, T>) {
            sort::select_by_key(self.as_mut_slice(), index, key)
        }
    };
}
