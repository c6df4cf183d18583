//! The fast loops, and the other methods that lend rows to a closure.

macro_rules! shared_loops {
    () => {
        /// Calls `visit` on each row, in order, in a loop compiled for the best vector instructions
        /// that the processor has. O(n). See [`for_each_mut`](SoaVec::for_each_mut) for when it
        /// pays.
        #[doc = example!()]
        /// let v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// let mut total = 0;
        /// v.for_each(|hp| total += *hp.0);
        /// assert_eq!(total, 6);
        /// ```
        #[inline]
        pub fn for_each(&self, visit: impl FnMut(Ref<'_, T>)) {
            loops::for_each(Isa::detect(), self.as_slice(), visit);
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
            loops::for_each_at(self.as_slice(), indices.into_iter(), visit);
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
            self.lending(|rows| loops::for_each_mut(Isa::detect(), rows, visit));
        }

        /// As [`for_each_mut`](Self::for_each_mut), but `change` gets a real `&mut T`, so it can
        /// call the row's own methods. The row is stored back even if `change` panics. O(n).
        ///
        /// The compiler removes the copies of fields that `change` leaves alone, but only if it
        /// sees all of `change`. If that hands the row, or a field of it, to a function that is not
        /// inlined (`row.label.push('x')`, say), each whole row is copied in and out, which for a
        /// large row is many times slower than a `Vec`. `for_each_mut` has no such cliff. Mark a
        /// method from another crate or module `#[inline]`.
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
            self.lending(|rows| loops::update(Isa::detect(), rows, change));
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
            self.lending(|rows| loops::update_at(rows, index, change))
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
            self.lending(|rows| loops::update_pair(rows, [a, b], change))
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
            loops::for_each_at_mut(self.as_mut_slice(), indices.into_iter(), visit);
        }
    };
}
