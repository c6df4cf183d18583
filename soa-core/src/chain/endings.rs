//! The methods that run a serial chain.

use core::iter::{Sum, once};
use core::ops::Add;

use super::numbers::{Greatest, Least, Number, Numbers, SumOf, Total};
use crate::checked::SoaSlice;
use crate::checked::chain::{
    Chain, Collection, Item, Owned, RowsMut, Stage, Stoppable, Unfiltered, Unmapped,
};
use crate::row::Soa;

impl<P: Stage> Chain<P> {
    /// Calls `visit` on each item, in order. O(n).
    ///
    /// Results equal those of the plain loop bit for bit, but for the bits of a NaN. A total that
    /// `visit` captures is rarely vectorised: use [`count`](Self::count) or [`sum`](Self::sum).
    #[doc = example!()]
    /// let mut v = soa_vec![Hp(1), Hp(2)];
    /// v.rows_mut().for_each(|hp| hp.0 *= 10);
    /// assert_eq!(v, [Hp(10), Hp(20)]);
    /// ```
    #[inline(always)]
    pub fn for_each(self, visit: impl FnMut(Item<'_, P>)) {
        self.run(
            #[inline(always)]
            |job| job.for_each(visit),
        );
    }

    /// Runs `step` on each item, and `then` on each for which `step` was true, in row order. O(n).
    ///
    /// It is for rare work that would stop `step` from vectorising, such as a respawn, or an event
    /// that is pushed to a list. `step` may have run on later rows by the time that `then` gets one.
    /// So if either panics, `then` may not have had every item that was due.
    #[doc = example!()]
    /// let (mut v, mut fallen) = (soa_vec![Hp(5), Hp(1)], Vec::new());
    /// v.rows_mut().enumerate().for_each_then(
    ///     |(_, hp)| { hp.0 -= 1; hp.0 == 0 },
    ///     |(index, _)| fallen.push(index),
    /// );
    /// assert_eq!(fallen, [1]);
    /// ```
    #[inline(always)]
    pub fn for_each_then(self, step: impl FnMut(Item<'_, P>) -> bool, then: impl FnMut(Item<'_, P>))
    where
        P: Unmapped,
    {
        self.run(|job| job.for_each_then(step, then));
    }

    /// The number of items. O(n).
    #[doc = example!()]
    /// assert_eq!(soa_vec![Hp(1), Hp(0), Hp(4)].rows().filter(|hp| hp.0 > 0).count(), 2);
    /// ```
    #[inline(always)]
    pub fn count(self) -> usize {
        self.run(|job| job.count())
    }

    /// Carries a value from item to item, in order, and gives what the plain loop would. O(n).
    ///
    /// The compiler may not reorder float arithmetic, so a float sum or minimum stays scalar here.
    /// [`sum`](Self::sum) and [`min`](Self::min) vectorise them.
    #[doc = example!()]
    /// assert_eq!(soa_vec![Hp(1), Hp(2), Hp(4)].rows().fold(0, |bits, hp| bits | hp.0), 7);
    /// ```
    #[inline(always)]
    pub fn fold<A>(self, init: A, step: impl FnMut(A, Item<'_, P>) -> A) -> A {
        self.run(|job| job.fold(init, step))
    }

    /// The sum of the items, which may be numbers, or vectors such as glam's. O(n).
    ///
    /// Integers are added in row order. Anything else is added in a fixed order that gives the same
    /// bits on every processor: row `i` goes to partial sum `i % 64`, and the upper half of those is
    /// added to the lower half until one is left.
    ///
    /// # Panics
    ///
    /// If an integer overflows and overflow checks are on, as `Iterator::sum` does.
    #[doc = example!()]
    /// let v = soa_vec![Hp(1), Hp(2), Hp(4)];
    /// assert_eq!(v.rows().map(|hp| hp.0 as f32 / 2.0).sum::<f32>(), 3.5);
    /// ```
    #[inline(always)]
    pub fn sum<S>(self) -> S
    where
        S: Copy + Add<Output = S> + Sum + for<'r> Sum<Item<'r, P>>,
    {
        let total = self.run(|job| {
            job.reduce::<S, Total>(
                #[inline(always)]
                |item| once(item).sum(),
            )
        });
        total.expect("a sum needs no item")
    }

    /// The least number, or `None` if there is no item. O(n).
    ///
    /// It takes floats too. A NaN is passed over, as in `f32::min`, unless every item is one. Of 0.0
    /// and -0.0, either may count as the least.
    #[doc = example!()]
    /// assert_eq!(soa_vec![Hp(3), Hp(1)].rows().map(|hp| hp.0 as f32).min(), Some(1.0));
    /// ```
    #[inline(always)]
    pub fn min(self) -> Option<P::Value>
    where
        P: Owned<Value: Number>,
    {
        self.min_of(|item| P::__own(item))
    }

    /// As [`min`](Self::min), for the greatest number. O(n).
    #[doc = example!()]
    /// assert_eq!(soa_vec![Hp(3), Hp(1)].rows().map(|hp| hp.0).max(), Some(3));
    /// ```
    #[inline(always)]
    pub fn max(self) -> Option<P::Value>
    where
        P: Owned<Value: Number>,
    {
        self.max_of(|item| P::__own(item))
    }

    /// The index of the first row whose item has the least key. O(n).
    ///
    /// The index is the row's, after a filter too. A key that is NaN is passed over. The result is
    /// `None` if no other item is left.
    #[doc = example!()]
    /// let v = soa_vec![Hp(0), Hp(3), Hp(1), Hp(1)];
    /// assert_eq!(v.rows().filter(|hp| hp.0 > 0).argmin_by_key(|hp| hp.0), Some(2));
    /// ```
    #[inline(always)]
    pub fn argmin_by_key<K: PartialOrd + Copy>(
        self,
        key: impl FnMut(Item<'_, P>) -> K,
    ) -> Option<usize> {
        Some(self.run(|job| job.best_by_key(K::lt, key))?.0)
    }

    /// As [`argmin_by_key`](Self::argmin_by_key), for the first row with the greatest key. O(n).
    #[doc = example!()]
    /// assert_eq!(soa_vec![Hp(3), Hp(4), Hp(4)].rows().argmax_by_key(|hp| hp.0), Some(1));
    /// ```
    #[inline(always)]
    pub fn argmax_by_key<K: PartialOrd + Copy>(
        self,
        key: impl FnMut(Item<'_, P>) -> K,
    ) -> Option<usize> {
        Some(self.run(|job| job.best_by_key(K::gt, key))?.0)
    }

    /// Whether any item passes `test`. O(n). The closures may run on a block of rows past that one.
    #[doc = example!()]
    /// assert!(soa_vec![Hp(3), Hp(0)].rows().any(|hp| hp.0 == 0));
    /// ```
    #[inline(always)]
    pub fn any(self, test: impl Fn(Item<'_, P>) -> bool) -> bool
    where
        P: Stoppable,
    {
        self.run(|job| job.find(test)).is_some()
    }

    /// Whether every item passes `test`. O(n). It stops as [`any`](Self::any) does.
    #[doc = example!()]
    /// assert!(!soa_vec![Hp(3), Hp(0)].rows().all(|hp| hp.0 > 0));
    /// ```
    #[inline(always)]
    pub fn all(self, test: impl Fn(Item<'_, P>) -> bool) -> bool
    where
        P: Stoppable,
    {
        !self.any(
            #[inline(always)]
            move |item| !test(item),
        )
    }

    /// The index of the first item that passes `test`. O(n). It stops as [`any`](Self::any) does,
    /// and cannot follow a filter.
    #[doc = example!()]
    /// assert_eq!(soa_vec![Hp(3), Hp(0), Hp(0)].rows().position(|hp| hp.0 == 0), Some(1));
    /// ```
    #[inline(always)]
    pub fn position(self, test: impl Fn(Item<'_, P>) -> bool) -> Option<usize>
    where
        P: Stoppable + Unfiltered,
    {
        self.run(|job| job.find(test))
    }

    /// The items in a new `Vec` or `SoaVec`, in row order. O(n).
    #[doc = example!()]
    /// let doubled: Vec<i32> = soa_vec![Hp(1), Hp(2)].rows().map(|hp| hp.0 * 2).collect();
    /// assert_eq!(doubled, [2, 4]);
    /// ```
    #[inline(always)]
    #[must_use = "use `for_each` if the items are not needed"]
    pub fn collect<C: Collection<P::Value>>(self) -> C
    where
        P: Owned,
    {
        let mut out = C::default();
        self.append_to(&mut out);
        out
    }

    /// Adds the items to the end of a `Vec` or a `SoaVec`, in row order. O(n).
    ///
    /// It allocates only if they do not fit, so it is the way to refill a buffer on each frame. If a
    /// closure panics, `out` keeps what it had, and may have some of the new items.
    #[doc = example!()]
    /// let mut bars = vec![1.0];
    /// soa_vec![Hp(5), Hp(2)].rows().map(|hp| hp.0 as f32 / 10.0).append_to(&mut bars);
    /// assert_eq!(bars, [1.0, 0.5, 0.2]);
    /// ```
    #[inline(always)]
    pub fn append_to(self, out: &mut impl Collection<P::Value>)
    where
        P: Owned,
    {
        self.run(|job| job.append_to(out));
    }

    #[inline(always)]
    pub(crate) fn sum_of<S: Numbers>(self, term: impl FnMut(Item<'_, P>) -> S) -> S {
        self.run(|job| job.reduce::<S, SumOf>(term)).expect("a sum needs no item")
    }

    #[inline(always)]
    pub(crate) fn min_of<S: Numbers>(self, value: impl FnMut(Item<'_, P>) -> S) -> Option<S> {
        self.run(|job| job.reduce::<S, Least>(value))
    }

    #[inline(always)]
    pub(crate) fn max_of<S: Numbers>(self, value: impl FnMut(Item<'_, P>) -> S) -> Option<S> {
        self.run(|job| job.reduce::<S, Greatest>(value))
    }
}

impl<T: Soa> Chain<RowsMut<'_, T>> {
    #[inline(always)]
    pub(crate) fn meet_each<U: Soa + Copy>(
        self,
        others: SoaSlice<'_, U>,
        meet: impl FnMut(&mut T, &U),
    ) {
        self.run(|job| job.meet_each(others, meet));
    }
}
