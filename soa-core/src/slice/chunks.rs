//! The iterators over a slice's subslices.

use core::iter::FusedIterator;
use core::mem::take;
use core::ops::Range;

use crate::checked::{SoaSlice, SoaSliceMut};
use crate::row::{Ref, Soa};

/// Defines the three kinds of chunks for one slice type.
macro_rules! chunk_iterators {
    (
        $slice:ident: $chunks:ident $chunks_doc:literal,
        $exact:ident $exact_doc:literal,
        $by:ident $by_doc:literal
    ) => {
        impl<T: Soa> $slice<'_, T> {
            /// Cuts off the first `count` rows, or all if there are fewer.
            #[inline]
            fn take_front(&mut self, count: usize) -> Self {
                let mid = count.min(self.len());
                let (front, back) = take(self).split(mid).unwrap_or_default();
                *self = back;
                front
            }

            /// Cuts off the rows from `mid` on.
            #[inline]
            fn take_from(&mut self, mid: usize) -> Self {
                let front = self.take_front(mid);
                core::mem::replace(self, front)
            }
        }

        #[doc = $chunks_doc]
        #[must_use = "iterators are lazy and do nothing unless consumed"]
        pub struct $chunks<'a, T: Soa> {
            rows: $slice<'a, T>,
            size: usize,
        }

        impl<'a, T: Soa> $chunks<'a, T> {
            #[inline]
            #[track_caller]
            pub(crate) fn new(rows: $slice<'a, T>, size: usize) -> Self {
                assert!(size != 0, "chunk size must be non-zero");
                Self { rows, size }
            }

            /// Cuts off the first `count` chunks, or all if there are fewer.
            #[inline]
            pub(crate) fn split_off_front(&mut self, count: usize) -> Self {
                Self {
                    rows: self.rows.take_front(count.saturating_mul(self.size)), size: self.size
                }
            }
        }

        impl<'a, T: Soa> Iterator for $chunks<'a, T> {
            type Item = $slice<'a, T>;

            #[inline]
            fn next(&mut self) -> Option<Self::Item> {
                (self.rows.len() != 0).then(|| self.rows.take_front(self.size))
            }

            #[inline]
            fn nth(&mut self, skipped: usize) -> Option<Self::Item> {
                _ = self.split_off_front(skipped);
                self.next()
            }

            #[inline]
            fn size_hint(&self) -> (usize, Option<usize>) {
                let count = self.rows.len().div_ceil(self.size);
                (count, Some(count))
            }
        }

        impl<T: Soa> DoubleEndedIterator for $chunks<'_, T> {
            #[inline]
            fn next_back(&mut self) -> Option<Self::Item> {
                self.nth_back(0)
            }

            #[inline]
            fn nth_back(&mut self, skipped: usize) -> Option<Self::Item> {
                let Some(number) = self.len().saturating_sub(skipped).checked_sub(1) else {
                    self.rows = $slice::default();
                    return None;
                };
                Some(self.rows.take_from(number * self.size).take_front(self.size))
            }
        }

        impl<T: Soa> ExactSizeIterator for $chunks<'_, T> {}
        impl<T: Soa> FusedIterator for $chunks<'_, T> {}
        opaque_debug!(impl[T: Soa] $chunks<'_, T>);

        #[doc = $exact_doc]
        #[must_use = "iterators are lazy and do nothing unless consumed"]
        pub struct $exact<'a, T: Soa> {
            whole: $chunks<'a, T>,
            remainder: $slice<'a, T>,
        }

        impl<'a, T: Soa> $exact<'a, T> {
            #[inline]
            #[track_caller]
            pub(crate) fn new(rows: $slice<'a, T>, size: usize) -> Self {
                let mut whole = $chunks::new(rows, size);
                let remainder = whole.rows.take_from(whole.rows.len() / size * size);
                Self { whole, remainder }
            }
        }

        forwarding_iterator!(impl['a, T: Soa] $exact<'a, T>, yields $slice<'a, T>, from whole);
        opaque_debug!(impl[T: Soa] $exact<'_, T>);

        #[doc = $by_doc]
        #[must_use = "iterators are lazy and do nothing unless consumed"]
        pub struct $by<'a, T: Soa, P> {
            rows: $slice<'a, T>,
            together: P,
        }

        impl<'a, T: Soa, P> $by<'a, T, P> {
            pub(crate) fn new(rows: $slice<'a, T>, together: P) -> Self {
                Self { rows, together }
            }
        }

        impl<'a, T: Soa, P> Iterator for $by<'a, T, P>
        where
            P: for<'r> FnMut(Ref<'r, T>, Ref<'r, T>) -> bool,
        {
            type Item = $slice<'a, T>;

            fn next(&mut self) -> Option<Self::Item> {
                let (rows, len) = (self.rows.as_slice(), self.rows.len());
                let end = (1..len).find(|&row| !(self.together)(rows.at(row - 1), rows.at(row)));
                (len != 0).then(|| self.rows.take_front(end.unwrap_or(len)))
            }

            fn size_hint(&self) -> (usize, Option<usize>) {
                (self.rows.len().min(1), Some(self.rows.len()))
            }
        }

        impl<T: Soa, P> DoubleEndedIterator for $by<'_, T, P>
        where
            P: for<'r> FnMut(Ref<'r, T>, Ref<'r, T>) -> bool,
        {
            fn next_back(&mut self) -> Option<Self::Item> {
                let (rows, len) = (self.rows.as_slice(), self.rows.len());
                let start = (1..len).rfind(|&row| !(self.together)(rows.at(row - 1), rows.at(row)));
                (len != 0).then(|| self.rows.take_from(start.unwrap_or(0)))
            }
        }

        impl<T: Soa, P> FusedIterator for $by<'_, T, P>
        where
            P: for<'r> FnMut(Ref<'r, T>, Ref<'r, T>) -> bool,
        {
        }

        opaque_debug!(impl[T: Soa, P] $by<'_, T, P>);
    };
}

chunk_iterators! {
    SoaSlice:
    Chunks "The iterator of [`chunks`](SoaSlice::chunks).",
    ChunksExact "The iterator of [`chunks_exact`](SoaSlice::chunks_exact).",
    ChunkBy "The iterator of [`chunk_by`](SoaSlice::chunk_by)."
}
chunk_iterators! {
    SoaSliceMut:
    ChunksMut "The iterator of [`chunks_mut`](SoaSliceMut::chunks_mut).",
    ChunksExactMut "The iterator of [`chunks_exact_mut`](SoaSliceMut::chunks_exact_mut).",
    ChunkByMut "The iterator of [`chunk_by_mut`](SoaSliceMut::chunk_by_mut)."
}

impl<'a, T: Soa> ChunksExact<'a, T> {
    /// The rows at the end that fill no chunk. O(1).
    pub fn remainder(&self) -> SoaSlice<'a, T> {
        self.remainder
    }
}

impl<'a, T: Soa> ChunksExactMut<'a, T> {
    /// The rows at the end that fill no chunk. O(1).
    pub fn into_remainder(self) -> SoaSliceMut<'a, T> {
        self.remainder
    }
}

/// The iterator of [`windows`](SoaSlice::windows).
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Windows<'a, T: Soa> {
    rows: SoaSlice<'a, T>,
    size: usize,
    indices: Range<usize>,
}

impl<'a, T: Soa> Windows<'a, T> {
    #[inline]
    #[track_caller]
    pub(crate) fn new(rows: SoaSlice<'a, T>, size: usize) -> Self {
        assert!(size != 0, "window size must be non-zero");
        Self { rows, size, indices: 0..rows.len().saturating_sub(size - 1) }
    }
}

indexed_iterator! {
    impl['a, T: Soa] Windows<'a, T>, yields SoaSlice<'a, T>,
    |this, start| this.rows.narrow(start..start + this.size)
}
opaque_debug!(impl[T: Soa] Windows<'_, T>);

impl<T: Soa> Clone for Chunks<'_, T> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

impl<T: Soa> Clone for ChunksExact<'_, T> {
    fn clone(&self) -> Self {
        Self { whole: self.whole.clone(), ..*self }
    }
}

impl<T: Soa, P: Clone> Clone for ChunkBy<'_, T, P> {
    fn clone(&self) -> Self {
        Self::new(self.rows, self.together.clone())
    }
}

impl<T: Soa> Clone for Windows<'_, T> {
    fn clone(&self) -> Self {
        Self { indices: self.indices.clone(), ..*self }
    }
}
