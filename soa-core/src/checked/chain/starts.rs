//! The methods that start a chain.

use core::marker::PhantomData;

use super::lender::Lender;
use super::sources::Source;
use super::{Chain, Rows, RowsMut, ViewsMut};
#[cfg(feature = "slotmap")]
use super::{Keyed, Keys};
use crate::checked::{SoaSlice, SoaSliceMut, SoaVec};
use crate::row::{Soa, SoaAsRow};

impl<S: Source> Chain<S> {
    #[inline(always)]
    fn over(len: usize, stage: S) -> Self {
        stage.check_len(len);
        Self { stage, len, mode: PhantomData }
    }

    /// The same chain, with the key of each row for `with_keys`.
    #[cfg(feature = "slotmap")]
    #[inline(always)]
    pub(crate) fn keyed<K: Copy>(self, keys: &[K]) -> Chain<Keyed<'_, K, S>> {
        keys.check_len(self.len);
        Chain::over(self.len, Keyed(Keys(keys), self.stage))
    }
}

macro_rules! shared_starts {
    ($a:lifetime) => {
        /// Starts a [chain](crate::chain) of `&T`s. Write it in place of a `Vec`'s `iter()`, and the
        /// chain is vectorised.
        ///
        /// The row must be `Copy` or list `#[soa(derive(AsRow))]`. Only the fields that the closures
        /// use are read.
        #[doc = example!()]
        /// let v = soa_vec![Hp(1), Hp(0), Hp(4)];
        /// assert_eq!(v.rows().filter(|hp| hp.0 > 0).map(|hp| hp.0 * 10).sum::<i32>(), 50);
        /// ```
        #[inline(always)]
        pub fn rows(&self) -> Chain<Rows<$a, T>>
        where
            T: SoaAsRow,
        {
            Chain::over(self.len(), Rows(self.as_slice()))
        }

        /// Starts a [chain](crate::chain) of [`Ref`](crate::Ref)s. It works for any row, and its
        /// closures may keep references to fields.
        #[doc = example!()]
        /// let v = soa_vec![Hp(1), Hp(0), Hp(4)];
        /// assert_eq!(v.views().map(|hp| hp.0).filter(|hp| **hp > 0).collect::<Vec<_>>(), [&1, &4]);
        /// ```
        #[inline(always)]
        pub fn views(&self) -> Chain<SoaSlice<$a, T>> {
            Chain::over(self.len(), self.as_slice())
        }
    };
}

macro_rules! mutable_starts {
    (|$this:ident| $lender:expr) => {
        /// Starts a [chain](crate::chain) of `&mut T`s. Write it in place of a `Vec`'s `iter_mut()`,
        /// and the chain is vectorised. Each row is stored back, even if a closure panics.
        ///
        /// The compiler removes the copies of fields that the closures leave alone, but only if it
        /// sees all of them. If one hands the row, or a field of it, to a function that is not
        /// inlined (`row.label.push('x')`, say), each whole row is copied in and out, which for a
        /// large row is many times slower than a `Vec`. [`views_mut`](Self::views_mut) has no such
        /// cliff. Put [`#[vectorize]`](crate::vectorize) on the methods that the closures call, and
        /// move rare calls to [`for_each_then`](Chain::for_each_then).
        #[doc = example!()]
        /// let mut v = soa_vec![Hp(1), Hp(0), Hp(4)];
        /// v.rows_mut().filter(|hp| hp.0 > 0).for_each(|hp| hp.0 += 10);
        /// assert_eq!(v, [Hp(11), Hp(0), Hp(14)]);
        /// ```
        #[inline(always)]
        pub fn rows_mut(&mut self) -> Chain<RowsMut<'_, T>> {
            let $this = self;
            Chain::over($this.len(), RowsMut($lender))
        }

        /// Starts a [chain](crate::chain) of [`Mut`](crate::Mut)s. The address of a field is
        /// unspecified: a small one may be on the stack. If a closure panics, what it wrote stays.
        #[doc = example!()]
        /// let mut v = soa_vec![Hp(1), Hp(2)];
        /// v.views_mut().enumerate().for_each(|(index, hp)| *hp.0 *= index as i32);
        /// assert_eq!(v, [Hp(0), Hp(2)]);
        /// ```
        #[inline(always)]
        pub fn views_mut(&mut self) -> Chain<ViewsMut<'_, T>> {
            let $this = self;
            Chain::over($this.len(), ViewsMut($lender))
        }
    };
}

impl<T: Soa> SoaVec<T> {
    shared_starts!('_);
    mutable_starts!(|rows| Lender::Owner(rows));
}

impl<'a, T: Soa> SoaSlice<'a, T> {
    shared_starts!('a);
}

impl<T: Soa> SoaSliceMut<'_, T> {
    shared_starts!('_);
    mutable_starts!(|rows| Lender::Slice(rows.reborrow()));
}
