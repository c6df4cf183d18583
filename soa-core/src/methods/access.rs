//! Reaching rows and ranges through `&self`.

macro_rules! access_methods {
    ($a:lifetime) => {
        /// The row at an index, or the slice in a range, or `None` if that is out of bounds. O(1).
        #[doc = example!()]
        /// let v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// assert_eq!(*v.get(1).unwrap().0, 2);
        /// assert_eq!(v.get(1..).unwrap(), [Hp(2), Hp(3)]);
        /// assert!(v.get(3).is_none());
        /// ```
        #[inline]
        pub fn get<I: SoaIndex>(&self, index: I) -> Option<I::Output<$a, T>> {
            index::get(self.as_slice(), index)
        }

        /// The row at `index`: what `&v[index]` is for a `Vec`. O(1).
        ///
        /// # Panics
        ///
        /// If `index >= len`.
        #[doc = example!()]
        /// let v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// assert_eq!(*v.at(1).0, 2);
        /// ```
        #[inline]
        #[track_caller]
        pub fn at(&self, index: usize) -> Ref<$a, T> {
            index::at(self.as_slice(), index)
        }

        /// The first row, if there is one. O(1).
        #[doc = example!()]
        /// let v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// assert_eq!(*v.first().unwrap().0, 1);
        /// ```
        #[inline]
        pub fn first(&self) -> Option<Ref<$a, T>> {
            self.get(0)
        }

        /// The last row, if there is one. O(1).
        #[doc = example!()]
        /// let v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// assert_eq!(*v.last().unwrap().0, 3);
        /// ```
        #[inline]
        pub fn last(&self) -> Option<Ref<$a, T>> {
            self.get(self.len().checked_sub(1)?)
        }

        /// Iterates over the rows. A field that the loop does not use is not loaded. O(1) a row.
        #[doc = example!()]
        /// let v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// assert_eq!(v.iter().map(|hp| *hp.0).sum::<i32>(), 6);
        /// ```
        #[inline]
        pub fn iter(&self) -> Iter<$a, T> {
            Iter::new(self.as_slice())
        }

        /// Iterates over the rows without their cold fields, so that a loop that names one does not
        /// compile. O(1) a row.
        #[doc = example!()]
        /// let v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// assert_eq!(v.iter_hot().map(|hp| *hp.0).max(), Some(3));
        /// ```
        #[inline]
        pub fn iter_hot(&self) -> IterHot<$a, T> {
            IterHot::new(self.as_slice())
        }

        /// Each field's values, as a slice, or as a [`Strided`](crate::Strided) if the field is
        /// cold or grouped. O(1).
        #[doc = example!()]
        /// let v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// assert_eq!(v.columns().0, [1, 2, 3]);
        /// ```
        #[inline]
        pub fn columns(&self) -> Columns<$a, T> {
            self.as_slice().into_columns()
        }

        /// The rows in `range`: what `&v[range]` is for a `Vec`. O(1).
        ///
        /// # Panics
        ///
        /// If the range is out of bounds, or starts after it ends.
        #[doc = example!()]
        /// let v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// assert_eq!(v.slice(1..), [Hp(2), Hp(3)]);
        /// ```
        #[inline]
        #[track_caller]
        pub fn slice(&self, range: impl RangeBounds<usize>) -> SoaSlice<$a, T> {
            self.as_slice().narrow(index::resolve(&range, self.len()))
        }

        /// The rows before `mid`, and the rest. O(1).
        ///
        /// # Panics
        ///
        /// If `mid > len`.
        #[doc = example!()]
        /// let v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// let (left, right) = v.split_at(1);
        /// assert!(left == [Hp(1)] && right == [Hp(2), Hp(3)]);
        /// ```
        #[inline]
        #[track_caller]
        pub fn split_at(&self, mid: usize) -> (SoaSlice<$a, T>, SoaSlice<$a, T>) {
            self.split_at_checked(mid).expect("mid > len")
        }

        /// As [`split_at`](Self::split_at), but `None` if `mid > len`. O(1).
        #[doc = example!()]
        /// let v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// assert!(v.split_at_checked(3).is_some() && v.split_at_checked(4).is_none());
        /// ```
        #[inline]
        pub fn split_at_checked(&self, mid: usize) -> Option<(SoaSlice<$a, T>, SoaSlice<$a, T>)> {
            self.as_slice().split(mid)
        }

        /// The first row and the rest, if there is a row. O(1).
        #[doc = example!()]
        /// let v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// let (first, rest) = v.split_first().unwrap();
        /// assert_eq!((*first.0, rest.len()), (1, 2));
        /// ```
        #[inline]
        pub fn split_first(&self) -> Option<(Ref<$a, T>, SoaSlice<$a, T>)> {
            Some((self.first()?, self.slice(1..)))
        }

        /// The last row and the rest, if there is a row. O(1).
        #[doc = example!()]
        /// let v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// let (last, rest) = v.split_last().unwrap();
        /// assert_eq!((*last.0, rest.len()), (3, 2));
        /// ```
        #[inline]
        pub fn split_last(&self) -> Option<(Ref<$a, T>, SoaSlice<$a, T>)> {
            Some((self.last()?, self.slice(..self.len() - 1)))
        }

        /// Iterates over slices of `size` rows, of which the last may be shorter. O(1) a chunk.
        ///
        /// # Panics
        ///
        /// If `size` is 0.
        #[doc = example!()]
        /// let v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// assert!(v.chunks(2).map(|chunk| chunk.len()).eq([2, 1]));
        /// ```
        #[inline]
        #[track_caller]
        pub fn chunks(&self, size: usize) -> Chunks<$a, T> {
            Chunks::new(self.as_slice(), size)
        }

        /// Iterates over slices of exactly `size` rows, and leaves a remainder. O(1) a chunk.
        ///
        /// # Panics
        ///
        /// If `size` is 0.
        #[doc = example!()]
        /// let v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// let chunks = v.chunks_exact(2);
        /// assert!(chunks.len() == 1 && chunks.remainder() == [Hp(3)]);
        /// ```
        #[inline]
        #[track_caller]
        pub fn chunks_exact(&self, size: usize) -> ChunksExact<$a, T> {
            ChunksExact::new(self.as_slice(), size)
        }

        /// Iterates over all slices of `size` rows, which overlap. O(1) a window.
        ///
        /// # Panics
        ///
        /// If `size` is 0.
        #[doc = example!()]
        /// let v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// assert!(v.windows(2).all(|pair| pair.at(0).0 < pair.at(1).0));
        /// ```
        #[inline]
        #[track_caller]
        pub fn windows(&self, size: usize) -> Windows<$a, T> {
            Windows::new(self.as_slice(), size)
        }

        /// Iterates over the runs in which `together` is true of each row and the next. O(n) in
        /// all.
        #[doc = example!()]
        /// let v = soa_vec![Hp(1), Hp(1), Hp(2)];
        /// assert!(v.chunk_by(|a, b| a.0 == b.0).map(|run| run.len()).eq([2, 1]));
        /// ```
        #[inline]
        pub fn chunk_by<P>(&self, together: P) -> ChunkBy<$a, T, P>
        where
            P: for<'r> FnMut(Ref<'r, T>, Ref<'r, T>) -> bool,
        {
            ChunkBy::new(self.as_slice(), together)
        }

        /// Copies the rows into a `Vec` of structs. O(n).
        #[doc = example!()]
        /// let v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// assert_eq!(v.to_vec(), vec![Hp(1), Hp(2), Hp(3)]);
        /// ```
        pub fn to_vec(&self) -> Vec<T>
        where
            T: SoaClone,
        {
            self.iter().map(|row| row.to_row()).collect()
        }
    };
}
