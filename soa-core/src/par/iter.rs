//! The parallel iterators: each is its serial twin, which rayon cuts in two as it needs.

use rayon::iter::plumbing::{Consumer, Producer, ProducerCallback, UnindexedConsumer, bridge};
use rayon::prelude::*;

use crate::checked::{IntoIter, Iter, IterMut, OwnedRows, SoaSlice, SoaSliceMut, SoaVec};
use crate::row::{Mut, Ref, Soa};
use crate::slice::{Chunks, ChunksMut};

/// A serial iterator that can be cut in two in O(1).
trait Cut: DoubleEndedIterator + ExactSizeIterator + Send + Sized {
    fn cut(self, mid: usize) -> (Self, Self);
}

impl<T: Soa + Sync> Cut for Iter<'_, T> {
    fn cut(self, mid: usize) -> (Self, Self) {
        let (left, right) = self.as_slice().split_at(mid);
        (left.into_iter(), right.into_iter())
    }
}

impl<T: Soa + Send> Cut for IterMut<'_, T> {
    fn cut(self, mid: usize) -> (Self, Self) {
        let (left, right) = self.into_slice().into_split_at(mid);
        (left.into_iter(), right.into_iter())
    }
}

macro_rules! cut_off_front {
    ($($iterator:ident: $bound:ident),*) => {$(
        impl<T: Soa + $bound> Cut for $iterator<'_, T> {
            fn cut(mut self, mid: usize) -> (Self, Self) {
                (self.split_off_front(mid), self)
            }
        }
    )*};
}
cut_off_front!(Chunks: Sync, ChunksMut: Send, OwnedRows: Send);

struct Piece<I>(I);

impl<I: Cut> Producer for Piece<I> {
    type Item = I::Item;
    type IntoIter = I;

    fn into_iter(self) -> I {
        self.0
    }

    fn split_at(self, mid: usize) -> (Self, Self) {
        let (left, right) = self.0.cut(mid);
        (Self(left), Self(right))
    }
}

macro_rules! parallel_iterator {
    (
        $doc:literal $name:ident<$($a:lifetime,)? T: $bound:ident> over $serial:ty, yields $item:ty,
        |$rows:pat_param| $piece:expr
    ) => {
        #[doc = $doc]
        #[must_use = "iterators are lazy and do nothing unless consumed"]
        pub struct $name<$($a,)? T: Soa>(pub(super) $serial);

        impl<$($a,)? T: Soa + $bound> ParallelIterator for $name<$($a,)? T>
        where
            $item: Send,
        {
            type Item = $item;

            fn drive_unindexed<C: UnindexedConsumer<$item>>(self, consumer: C) -> C::Result {
                bridge(self, consumer)
            }

            fn opt_len(&self) -> Option<usize> {
                Some(self.0.len())
            }
        }

        impl<$($a,)? T: Soa + $bound> IndexedParallelIterator for $name<$($a,)? T>
        where
            $item: Send,
        {
            fn len(&self) -> usize {
                self.0.len()
            }

            fn drive<C: Consumer<$item>>(self, consumer: C) -> C::Result {
                bridge(self, consumer)
            }

            fn with_producer<C: ProducerCallback<$item>>(self, callback: C) -> C::Output {
                let $rows = self.0;
                callback.callback(Piece($piece))
            }
        }

        impl<$($a,)? T: Soa> core::fmt::Debug for $name<$($a,)? T> {
            fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                out.debug_tuple(stringify!($name)).field(&self.0).finish()
            }
        }
    };
}

parallel_iterator! {
    "The iterator of `par_iter`."
    ParIter<'a, T: Sync> over Iter<'a, T>, yields Ref<'a, T>, |rows| rows
}
parallel_iterator! {
    "The iterator of `par_iter_mut`."
    ParIterMut<'a, T: Send> over IterMut<'a, T>, yields Mut<'a, T>, |rows| rows
}
parallel_iterator! {
    "The iterator of [`par_chunks`](SoaVec::par_chunks)."
    ParChunks<'a, T: Sync> over Chunks<'a, T>, yields SoaSlice<'a, T>, |chunks| chunks
}
parallel_iterator! {
    "The iterator of [`par_chunks_mut`](SoaVec::par_chunks_mut)."
    ParChunksMut<'a, T: Send> over ChunksMut<'a, T>, yields SoaSliceMut<'a, T>, |chunks| chunks
}
parallel_iterator! {
    "The iterator of `into_par_iter`, which moves the rows out."
    IntoParIter<T: Send> over IntoIter<T>, yields T, |mut rows| rows.take_all()
}

macro_rules! into_parallel {
    ($(for[$($a:lifetime)?] $source:ty where T: $bound:ident, $iterator:ident of $item:ty;)*) => {$(
        impl<$($a,)? T: Soa + $bound> IntoParallelIterator for $source
        where
            $item: Send,
        {
            type Item = $item;
            type Iter = $iterator<$($a,)? T>;

            fn into_par_iter(self) -> Self::Iter {
                $iterator(self.into_iter())
            }
        }
    )*};
}

into_parallel! {
    for[] SoaVec<T> where T: Send, IntoParIter of T;
    for['a] &'a SoaVec<T> where T: Sync, ParIter of Ref<'a, T>;
    for['a] &'a mut SoaVec<T> where T: Send, ParIterMut of Mut<'a, T>;
    for['a] SoaSlice<'a, T> where T: Sync, ParIter of Ref<'a, T>;
    for['a] &SoaSlice<'a, T> where T: Sync, ParIter of Ref<'a, T>;
    for['a] SoaSliceMut<'a, T> where T: Send, ParIterMut of Mut<'a, T>;
    for['a] &'a SoaSliceMut<'_, T> where T: Sync, ParIter of Ref<'a, T>;
    for['a] &'a mut SoaSliceMut<'_, T> where T: Send, ParIterMut of Mut<'a, T>;
}
