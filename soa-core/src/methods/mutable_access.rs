//! Reaching and replacing rows and ranges through `&mut self`.

macro_rules! mutable_access_methods {
    () => {
        /// As [`get`](Self::get), to change the rows. O(1).
        #[doc = example!()]
        /// let mut v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// *v.get_mut(0).unwrap().0 = 9;
        /// assert_eq!(*v.at(0).0, 9);
        /// ```
        #[inline]
        pub fn get_mut<I: SoaIndex>(&mut self, index: I) -> Option<I::OutputMut<'_, T>> {
            index::get_mut(self.as_mut_slice(), index)
        }

        /// The row at `index`: what `&mut v[index]` is for a `Vec`. O(1).
        ///
        /// # Panics
        ///
        /// If `index >= len`.
        #[doc = example!()]
        /// let mut v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// *v.at_mut(0).0 = 9;
        /// assert_eq!(*v.at(0).0, 9);
        /// ```
        #[inline]
        #[track_caller]
        pub fn at_mut(&mut self, index: usize) -> Mut<'_, T> {
            index::at_mut(self.as_mut_slice(), index)
        }

        /// The first row, if there is one. O(1).
        #[doc = example!()]
        /// let mut v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// *v.first_mut().unwrap().0 = 9;
        /// assert_eq!(*v.at(0).0, 9);
        /// ```
        #[inline]
        pub fn first_mut(&mut self) -> Option<Mut<'_, T>> {
            self.get_mut(0)
        }

        /// The last row, if there is one. O(1).
        #[doc = example!()]
        /// let mut v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// *v.last_mut().unwrap().0 = 9;
        /// assert_eq!(*v.at(2).0, 9);
        /// ```
        #[inline]
        pub fn last_mut(&mut self) -> Option<Mut<'_, T>> {
            self.get_mut(self.len().checked_sub(1)?)
        }

        /// Iterates over the rows, to change them. O(1) a row. On many rows,
        /// [`for_each_mut`](Self::for_each_mut) is usually faster.
        #[doc = example!()]
        /// let mut v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// for hp in v.iter_mut() { *hp.0 *= 2 }
        /// assert_eq!(v, [Hp(2), Hp(4), Hp(6)]);
        /// ```
        #[inline]
        pub fn iter_mut(&mut self) -> IterMut<'_, T> {
            IterMut::new(self.as_mut_slice())
        }

        /// As [`iter_hot`](Self::iter_hot), to change the rows. O(1) a row.
        #[doc = example!()]
        /// let mut v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// for hp in v.iter_hot_mut() { *hp.0 *= 2 }
        /// assert_eq!(v, [Hp(2), Hp(4), Hp(6)]);
        /// ```
        #[inline]
        pub fn iter_hot_mut(&mut self) -> IterHotMut<'_, T> {
            IterHotMut::new(self.as_mut_slice())
        }

        /// As [`columns`](Self::columns), to change the values. All columns are borrowed at once,
        /// and can be used apart. O(1).
        #[doc = example!()]
        /// let mut v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// v.columns_mut().0.fill(7);
        /// assert_eq!(v, [Hp(7); 3]);
        /// ```
        #[inline]
        pub fn columns_mut(&mut self) -> ColumnsMut<'_, T> {
            self.as_mut_slice().into_columns()
        }

        /// The rows in `range`: what `&mut v[range]` is for a `Vec`. O(1).
        ///
        /// # Panics
        ///
        /// If the range is out of bounds, or starts after it ends.
        #[doc = example!()]
        /// let mut v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// v.slice_mut(1..).reverse();
        /// assert_eq!(v, [Hp(1), Hp(3), Hp(2)]);
        /// ```
        #[inline]
        #[track_caller]
        pub fn slice_mut(&mut self, range: impl RangeBounds<usize>) -> SoaSliceMut<'_, T> {
            self.as_mut_slice().into_slice(range)
        }

        /// The rows before `mid`, and the rest. O(1).
        ///
        /// # Panics
        ///
        /// If `mid > len`.
        #[doc = example!()]
        /// let mut v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// let (mut left, right) = v.split_at_mut(1);
        /// *left.at_mut(0).0 += *right.at(1).0;
        /// assert_eq!(*v.at(0).0, 4);
        /// ```
        #[inline]
        #[track_caller]
        pub fn split_at_mut(&mut self, mid: usize) -> (SoaSliceMut<'_, T>, SoaSliceMut<'_, T>) {
            self.as_mut_slice().into_split_at(mid)
        }

        /// As [`split_at_mut`](Self::split_at_mut), but `None` if `mid > len`. O(1).
        #[doc = example!()]
        /// let mut v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// assert!(v.split_at_mut_checked(4).is_none());
        /// ```
        #[inline]
        pub fn split_at_mut_checked(
            &mut self,
            mid: usize,
        ) -> Option<(SoaSliceMut<'_, T>, SoaSliceMut<'_, T>)> {
            self.as_mut_slice().split(mid)
        }

        /// The first row and the rest, if there is a row. O(1).
        #[doc = example!()]
        /// let mut v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// let (first, rest) = v.split_first_mut().unwrap();
        /// *first.0 = *rest.at(0).0;
        /// assert_eq!(*v.at(0).0, 2);
        /// ```
        #[inline]
        pub fn split_first_mut(&mut self) -> Option<(Mut<'_, T>, SoaSliceMut<'_, T>)> {
            let (first, rest) = self.split_at_mut_checked(1)?;
            Some((index::at_mut(first, 0), rest))
        }

        /// The last row and the rest, if there is a row. O(1).
        #[doc = example!()]
        /// let mut v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// let (last, rest) = v.split_last_mut().unwrap();
        /// *last.0 = *rest.at(0).0;
        /// assert_eq!(*v.at(2).0, 1);
        /// ```
        #[inline]
        pub fn split_last_mut(&mut self) -> Option<(Mut<'_, T>, SoaSliceMut<'_, T>)> {
            let (rest, last) = self.split_at_mut(self.len().checked_sub(1)?);
            Some((index::at_mut(last, 0), rest))
        }

        /// As [`chunks`](Self::chunks), to change the rows. O(1) a chunk.
        ///
        /// # Panics
        ///
        /// If `size` is 0.
        #[doc = example!()]
        /// let mut v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// for mut chunk in v.chunks_mut(2) { chunk.reverse() }
        /// assert_eq!(v, [Hp(2), Hp(1), Hp(3)]);
        /// ```
        #[inline]
        #[track_caller]
        pub fn chunks_mut(&mut self, size: usize) -> ChunksMut<'_, T> {
            ChunksMut::new(self.as_mut_slice(), size)
        }

        /// As [`chunks_exact`](Self::chunks_exact), to change the rows. O(1) a chunk.
        ///
        /// # Panics
        ///
        /// If `size` is 0.
        #[doc = example!()]
        /// let mut v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// for mut chunk in v.chunks_exact_mut(2) { chunk.fill(Hp(0)) }
        /// assert_eq!(v, [Hp(0), Hp(0), Hp(3)]);
        /// ```
        #[inline]
        #[track_caller]
        pub fn chunks_exact_mut(&mut self, size: usize) -> ChunksExactMut<'_, T> {
            ChunksExactMut::new(self.as_mut_slice(), size)
        }

        /// As [`chunk_by`](Self::chunk_by), to change the rows. O(n) in all.
        #[doc = example!()]
        /// let mut v = soa_vec![Hp(3), Hp(1), Hp(2)];
        /// for mut run in v.chunk_by_mut(|a, b| a.0 < b.0) { run.reverse() }
        /// assert_eq!(v, [Hp(3), Hp(2), Hp(1)]);
        /// ```
        #[inline]
        pub fn chunk_by_mut<P>(&mut self, together: P) -> ChunkByMut<'_, T, P>
        where
            P: for<'r> FnMut(Ref<'r, T>, Ref<'r, T>) -> bool,
        {
            ChunkByMut::new(self.as_mut_slice(), together)
        }

        /// Several rows, or several ranges, at once. O(N²) to check them.
        ///
        /// # Errors
        ///
        /// If one is out of bounds, or two overlap.
        #[doc = example!()]
        /// let mut v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// let [a, b] = v.get_disjoint_mut([0, 2]).unwrap();
        /// *a.0 += *b.0;
        /// assert!(*v.at(0).0 == 4 && v.get_disjoint_mut([1, 1]).is_err());
        /// ```
        #[inline]
        pub fn get_disjoint_mut<I: SoaIndex, const N: usize>(
            &mut self,
            indices: [I; N],
        ) -> Result<[I::OutputMut<'_, T>; N], GetDisjointMutError> {
            index::get_disjoint_mut(self.as_mut_slice(), indices)
        }

        /// Puts `row` at `index`, and returns what was there. This stands in for `v[index] = row`.
        /// O(1).
        ///
        /// # Panics
        ///
        /// If `index >= len`.
        #[doc = example!()]
        /// let mut v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// assert_eq!(v.replace(0, Hp(9)), Hp(1));
        /// ```
        #[inline]
        #[track_caller]
        pub fn replace(&mut self, index: usize, row: T) -> T {
            self.at_mut(index).replace(row)
        }

        /// Exchanges all rows with `other`'s, column by column. O(n).
        ///
        /// # Panics
        ///
        /// If the lengths differ.
        #[doc = example!()]
        /// let (mut a, mut b) = (soa_vec![Hp(1)], soa_vec![Hp(2)]);
        /// a.swap_with_slice(b.as_mut_slice());
        /// assert!(a == [Hp(2)] && b == [Hp(1)]);
        /// ```
        #[inline]
        #[track_caller]
        pub fn swap_with_slice(&mut self, other: SoaSliceMut<'_, T>) {
            slice_mut::swap_all(self.as_mut_slice(), other);
        }

        /// Overwrites each row with the matching one of `source`: column by column if that is in
        /// columns too. O(n).
        ///
        /// # Panics
        ///
        /// If the lengths differ.
        #[doc = example!()]
        /// let (mut v, next) = (soa_vec![Hp(0); 3], soa_vec![Hp(1), Hp(2), Hp(3)]);
        /// v.copy_from_slice(&next);
        /// v.slice_mut(2..).copy_from_slice(&[Hp(9)]);
        /// assert_eq!(v, [Hp(1), Hp(2), Hp(9)]);
        /// ```
        #[inline]
        #[track_caller]
        pub fn copy_from_slice(&mut self, source: impl CopySource<T>)
        where
            T: Copy,
        {
            source.__copy_to(self.as_mut_slice());
        }

        /// Replaces each row with a clone of `row`, made by `T`'s own `Clone`. O(n).
        #[doc = example!()]
        /// let mut v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// v.fill(Hp(0));
        /// assert_eq!(v, [Hp(0); 3]);
        /// ```
        pub fn fill(&mut self, row: T)
        where
            T: Clone,
        {
            for (row, mut place) in core::iter::repeat_n(row, self.len()).zip(self) {
                place.replace(row);
            }
        }

        /// Replaces each row with what `make` returns. O(n).
        #[doc = example!()]
        /// let mut v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// v.fill_with(|| Hp(0));
        /// assert_eq!(v, [Hp(0); 3]);
        /// ```
        pub fn fill_with(&mut self, mut make: impl FnMut() -> T) {
            for mut place in self {
                place.replace(make());
            }
        }
    };
}
