//! Searching rows, and finding their order without moving them.

macro_rules! searching_methods {
    () => {
        /// Whether any row equals `row`. O(n).
        #[doc = example!()]
        /// let v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// assert!(v.contains(&Hp(2)) && !v.contains(&Hp(4)));
        /// ```
        pub fn contains(&self, row: &T) -> bool
        where
            T: SoaPartialEq + PartialEq,
        {
            self.iter().any(|candidate| row_equals(candidate, row))
        }

        /// Finds `row` among sorted rows. O(log n).
        ///
        /// # Errors
        ///
        /// If no row matches, with the index at which one could be inserted in order.
        #[doc = example!()]
        /// let v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// assert_eq!((v.binary_search(&Hp(2)), v.binary_search(&Hp(9))), (Ok(1), Err(3)));
        /// ```
        pub fn binary_search(&self, row: &T) -> Result<usize, usize>
        where
            T: SoaWhole + Ord,
        {
            self.binary_search_by(|candidate| with_row(candidate, |it: &T| it.cmp(row)))
        }

        /// Finds a row for which `compare` is `Equal`, among rows sorted that way. O(log n).
        ///
        /// # Errors
        ///
        /// If no row matches, with the index at which one could be inserted in order.
        #[doc = example!()]
        /// let v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// assert_eq!(v.binary_search_by(|hp| hp.0.cmp(&3)), Ok(2));
        /// ```
        #[inline]
        pub fn binary_search_by<'s>(
            &'s self,
            compare: impl FnMut(Ref<'s, T>) -> Ordering,
        ) -> Result<usize, usize> {
            crate::slice::search::binary_search(self.as_slice(), compare)
        }

        /// Finds a row whose key is `wanted`, among rows sorted by that key. O(log n).
        ///
        /// # Errors
        ///
        /// If no row matches, with the index at which one could be inserted in order.
        #[doc = example!()]
        /// let v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// assert_eq!(v.binary_search_by_key(&20, |hp| *hp.0 * 10), Ok(1));
        /// ```
        #[inline]
        pub fn binary_search_by_key<'s, K: Ord>(
            &'s self,
            wanted: &K,
            mut key: impl FnMut(Ref<'s, T>) -> K,
        ) -> Result<usize, usize> {
            self.binary_search_by(|row| key(row).cmp(wanted))
        }

        /// The index of the first row for which `is_before` is false, if it is true of all before
        /// that one and of none after. O(log n).
        #[doc = example!()]
        /// let v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// assert_eq!(v.partition_point(|hp| *hp.0 < 3), 2);
        /// ```
        #[inline]
        pub fn partition_point(&self, mut is_before: impl FnMut(Ref<'_, T>) -> bool) -> usize {
            let side = |row| if is_before(row) { Ordering::Less } else { Ordering::Greater };
            self.binary_search_by(side).unwrap_or_else(|index| index)
        }

        /// Whether no row is greater than the next. O(n).
        #[doc = example!()]
        /// let v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// assert!(v.is_sorted());
        /// ```
        pub fn is_sorted(&self) -> bool
        where
            T: SoaWhole + PartialOrd,
        {
            match cloner::<T>() {
                Some(clone) => self.is_sorted_by_key(clone),
                None => self.is_sorted_by(|a, b| with_rows(a, b, T::le)),
            }
        }

        /// Whether `in_order` is true of each row and the next. O(n).
        #[doc = example!()]
        /// let v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// assert!(v.is_sorted_by(|a, b| a.0 < b.0));
        /// ```
        pub fn is_sorted_by<'s>(
            &'s self,
            mut in_order: impl FnMut(Ref<'s, T>, Ref<'s, T>) -> bool,
        ) -> bool {
            Iter::<'s, T>::new(self.as_slice()).is_sorted_by(|a, b| in_order(*a, *b))
        }

        /// Whether no row's key is greater than the next one's. O(n).
        #[doc = example!()]
        /// let v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// assert!(!v.is_sorted_by_key(|hp| -*hp.0));
        /// ```
        pub fn is_sorted_by_key<'s, K: PartialOrd>(
            &'s self,
            key: impl FnMut(Ref<'s, T>) -> K,
        ) -> bool {
            Iter::<'s, T>::new(self.as_slice()).is_sorted_by_key(key)
        }

        /// The rows' indices in the order that a stable sort would give. No row moves. O(n log n).
        ///
        /// # Panics
        ///
        /// It may, if `compare` is not a total order.
        #[doc = example!()]
        /// let v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// assert_eq!(v.argsort_by(|a, b| b.0.cmp(a.0)), [2, 1, 0]);
        /// ```
        #[track_caller]
        pub fn argsort_by<'s>(
            &'s self,
            compare: impl FnMut(Ref<'s, T>, Ref<'s, T>) -> Ordering,
        ) -> Vec<usize> {
            Permutation::by(self.as_slice(), Stable, compare).into_vec()
        }

        /// The rows' indices in the stable order of their keys, which may borrow from the rows. No
        /// row moves. O(n log n), and computes each key once.
        ///
        /// # Panics
        ///
        /// It may, if the keys have no total order.
        #[doc = example!()]
        /// let v = soa_vec![Hp(3), Hp(1), Hp(2)];
        /// assert_eq!(v.argsort_by_key(|hp| hp.0), [1, 2, 0]);
        /// ```
        #[track_caller]
        pub fn argsort_by_key<'s, K: Ord>(
            &'s self,
            key: impl FnMut(Ref<'s, T>) -> K,
        ) -> Vec<usize> {
            sort::order_by_key(self.as_slice(), key)
        }
    };
}
