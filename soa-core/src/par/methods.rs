//! The parallel methods that rayon has no trait for.

use super::{ParChunks, ParChunksMut};
use crate::checked::{SoaSlice, SoaSliceMut, SoaVec};
use crate::row::{Mut, Soa};

macro_rules! shared_methods {
    ($a:lifetime) => {
        /// As [`chunks`](Self::chunks), in parallel. O(1) a chunk.
        ///
        /// # Panics
        ///
        /// If `size` is 0.
        #[doc = example!()]
        /// use rayon::prelude::*;
        /// let v = soa_vec![Hp(1); 10];
        /// assert_eq!(v.par_chunks(4).map(|chunk| chunk.len()).min(), Some(2));
        /// ```
        #[track_caller]
        pub fn par_chunks(&self, size: usize) -> ParChunks<$a, T>
        where
            T: Sync,
        {
            ParChunks(self.chunks(size))
        }
    };
}

macro_rules! mutable_methods {
    () => {
        /// As [`chunks_mut`](Self::chunks_mut), in parallel. O(1) a chunk.
        ///
        /// # Panics
        ///
        /// If `size` is 0.
        #[doc = example!()]
        /// use rayon::prelude::*;
        /// let mut v = soa_vec![Hp(1), Hp(2), Hp(3)];
        /// v.par_chunks_mut(2).for_each(|mut chunk| chunk.reverse());
        /// assert_eq!(v, [Hp(2), Hp(1), Hp(3)]);
        /// ```
        #[track_caller]
        pub fn par_chunks_mut(&mut self, size: usize) -> ParChunksMut<'_, T>
        where
            T: Send,
        {
            ParChunksMut(self.chunks_mut(size))
        }

        /// Short for `views_mut().`[`par()`](crate::chain::Chain::par)`.for_each(visit)`. O(n).
        #[doc = example!()]
        /// let mut v = soa_vec![Hp(1); 1000];
        /// v.par_for_each_mut(|hp| *hp.0 += 1);
        /// assert_eq!(v, [Hp(2); 1000]);
        /// ```
        #[inline]
        pub fn par_for_each_mut(&mut self, visit: impl Fn(Mut<'_, T>) + Sync)
        where
            T: Send,
        {
            self.views_mut().par().for_each(visit);
        }

        /// Short for `rows_mut().`[`par()`](crate::chain::Chain::par)`.for_each(change)`. O(n).
        #[doc = example!()]
        /// let mut v = soa_vec![Hp(1); 1000];
        /// v.par_update(|hp| hp.0 += 1);
        /// assert_eq!(v, [Hp(2); 1000]);
        /// ```
        #[inline]
        pub fn par_update(&mut self, change: impl Fn(&mut T) + Sync)
        where
            T: Send,
        {
            self.rows_mut().par().for_each(change);
        }
    };
}

impl<T: Soa> SoaVec<T> {
    shared_methods!('_);
    mutable_methods!();
}

impl<'a, T: Soa> SoaSlice<'a, T> {
    shared_methods!('a);
}

impl<T: Soa> SoaSliceMut<'_, T> {
    shared_methods!('_);
    mutable_methods!();
}
