//! The parallel methods that rayon has no trait for.
#![allow(
    clippy::redundant_closure,
    reason = "a call through `&F` is not inlined, so not vectorised"
)]

use super::loops::in_pieces;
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

        /// Runs [`for_each_mut`](Self::for_each_mut) on pieces of the rows, on rayon's threads.
        /// O(n).
        ///
        /// Fewer than 256 rows, or a loop that is over in about 50 µs, stay on the calling thread:
        /// for a few expensive rows use `par_iter_mut`. Pieces of a `SoaVec` share no cache line.
        /// If `visit` panics, every row stays whole, but which were visited is unspecified.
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
            self.lend_to_threads(|rows| {
                in_pieces(rows, &|mut piece| piece.for_each_mut(|row| visit(row)))
            });
        }

        /// Runs [`update`](Self::update) on pieces of the rows, as
        /// [`par_for_each_mut`](Self::par_for_each_mut) does. O(n).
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
            self.lend_to_threads(|rows| {
                in_pieces(rows, &|mut piece| piece.update(|row| change(row)))
            });
        }
    };
}

impl<T: Soa> SoaVec<T> {
    shared_methods!('_);
    mutable_methods!();

    /// Runs `body` with the whole container moved out. If a thread-local owns it, `exit` on this
    /// thread would else free the memory under the other threads.
    fn lend_to_threads(&mut self, body: impl FnOnce(SoaSliceMut<'_, T>)) {
        struct MovedOut<'a, T: Soa> {
            home: &'a mut SoaVec<T>,
            rows: SoaVec<T>,
        }

        impl<T: Soa> Drop for MovedOut<'_, T> {
            fn drop(&mut self) {
                core::mem::swap(self.home, &mut self.rows);
            }
        }

        body(MovedOut { rows: self.take_before_user_code(), home: self }.rows.as_mut_slice());
    }
}

impl<'a, T: Soa> SoaSlice<'a, T> {
    shared_methods!('a);
}

impl<T: Soa> SoaSliceMut<'_, T> {
    shared_methods!('_);
    mutable_methods!();

    fn lend_to_threads(&mut self, body: impl FnOnce(SoaSliceMut<'_, T>)) {
        body(self.reborrow());
    }
}
