//! `len` and `is_empty`, for each container.

macro_rules! length_methods {
    () => {
        /// The number of rows. O(1).
        #[doc = example!()]
        /// let v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// assert_eq!(v.len(), 3);
        /// ```
        #[inline(always)]
        pub const fn len(&self) -> usize {
            self.len
        }

        /// Whether there are no rows. O(1).
        #[doc = example!()]
        /// assert!(!soa_vec![Hp(1)].is_empty());
        /// ```
        #[inline(always)]
        pub const fn is_empty(&self) -> bool {
            self.len == 0
        }
    };
}
