//! The methods that add a stage to a chain. Their bounds keep the invariants of `Chain`.

use core::marker::PhantomData;
use core::ops::{Deref, Range};

#[cfg(feature = "rayon")]
use super::Parallel;
use super::sources::Source;
use super::{
    Chain, Cloning, Copying, Filter, FilterMap, Gather, Item, Items, Map, Serial, Stage,
    TableIndex, Unfiltered, Zip, Zipped,
};
#[cfg(feature = "slotmap")]
use super::{Keyed, Keys};

impl<P, M> Chain<P, M> {
    #[inline(always)]
    fn adapt<Q, N>(self, wrap: impl FnOnce(P) -> Q) -> Chain<Q, N> {
        Chain { stage: wrap(self.stage), len: self.len, mode: PhantomData }
    }
}

impl<P: Stage, M> Chain<P, M> {
    /// Gives `(index, item)`, with the index of the row. It comes before any filter.
    #[doc = example!()]
    /// let v = soa_vec![Hp(1), Hp(0), Hp(4)];
    /// let alive = v.rows().enumerate().filter(|(_, hp)| hp.0 > 0).map(|(index, _)| index);
    /// assert_eq!(alive.collect::<Vec<_>>(), [0, 2]);
    /// ```
    #[inline(always)]
    pub fn enumerate(self) -> Chain<Zipped<Range<usize>, P>, M>
    where
        P: Unfiltered,
    {
        let indices = 0..self.len;
        self.adapt(|stage| Zipped(indices, stage))
    }

    /// Gives a copy of what each item refers to.
    #[doc = example!()]
    /// let v = soa_vec![Hp(1), Hp(0)];
    /// assert_eq!(v.rows().filter(|hp| hp.0 > 0).copied().collect::<SoaVec<_>>(), [Hp(1)]);
    /// ```
    #[inline(always)]
    pub fn copied<R: Copy>(self) -> Chain<Map<P, Copying, R>, M>
    where
        P: for<'r> Items<'r, Item: Deref<Target = R>>,
    {
        self.adapt(|stage| Map(stage, Copying(()), PhantomData))
    }

    /// Gives a clone of what each item refers to.
    #[doc = example!()]
    /// assert_eq!(soa_vec![Hp(1)].rows().cloned().collect::<Vec<_>>(), [Hp(1)]);
    /// ```
    #[inline(always)]
    pub fn cloned<R: Clone>(self) -> Chain<Map<P, Cloning, R>, M>
    where
        P: for<'r> Items<'r, Item: Deref<Target = R>>,
    {
        self.adapt(|stage| Map(stage, Cloning(()), PhantomData))
    }
}

#[cfg(feature = "slotmap")]
impl<'a, K, S, M> Chain<Keyed<'a, K, S>, M> {
    /// Gives `(key, item)`. It comes straight after the start of a [`SoaMap`](crate::SoaMap)'s chain.
    #[doc = example!()]
    /// let mut map = soa_core::SoaMap::new();
    /// let (_, fallen) = (map.insert(Hp(1)), map.insert(Hp(0)));
    /// let keys = map.rows().with_keys().filter(|(_, hp)| hp.0 == 0).map(|(key, _)| key);
    /// assert_eq!(keys.collect::<Vec<_>>(), [fallen]);
    /// ```
    #[inline(always)]
    pub fn with_keys(self) -> Chain<(Keys<'a, K>, S), M> {
        self.adapt(|Keyed(keys, rows)| (keys, rows))
    }
}

#[cfg(feature = "rayon")]
impl<P: Stage> Chain<P> {
    /// Runs the chain on rayon's threads. It comes before every closure.
    ///
    /// Closures are then `Fn + Sync`, and run in any order. Results equal those of the serial chain,
    /// but for float sums, which have a fixed order of their own. None depends on the number of
    /// threads. If a closure panics, every row stays whole, but which had their turn is unspecified.
    ///
    /// Fewer than 256 rows, or a loop that is over in about 50 µs, stay on the calling thread: for a
    /// few expensive rows use `par_iter` or `par_iter_mut`.
    #[doc = example!()]
    /// let v = soa_vec![Hp(2); 1000];
    /// assert_eq!(v.rows().par().map(|hp| hp.0 as f32).sum::<f32>(), 2000.0);
    /// ```
    #[inline(always)]
    pub fn par(self) -> Chain<P, Parallel>
    where
        P: super::Bare + Send,
    {
        self.adapt(|stage| stage)
    }
}

macro_rules! adaptors {
    (
        $mode:ident, $kind:ident, [$($sync:ident)?], [$($send:ident)?];
        $(#[$zip:meta])* zip
        $(#[$filter:meta])* filter
        $(#[$map:meta])* map
        $(#[$filter_map:meta])* filter_map
        $(#[$gather:meta])* gather
    ) => {
        impl<P: Stage> Chain<P, $mode> {
            $(#[$zip])*
            #[inline(always)]
            #[track_caller]
            pub fn zip<Z: Zip$(<Source: $send>)?>(self, other: Z) -> Chain<Zipped<P, Z::Source>, $mode>
            where
                P: Unfiltered,
            {
                let other = other.__into_source();
                other.check_len(self.len);
                self.adapt(|stage| Zipped(stage, other))
            }

            $(#[$filter])*
            #[inline(always)]
            pub fn filter<F>(self, test: F) -> Chain<Filter<P, $mode<F>>, $mode>
            where
                F: $kind(&Item<'_, P>) -> bool $(+ $sync)?,
            {
                self.adapt(|stage| Filter(stage, $mode(test)))
            }

            $(#[$map])*
            #[inline(always)]
            pub fn map<R, F>(self, convert: F) -> Chain<Map<P, $mode<F>, R>, $mode>
            where
                F: $kind(Item<'_, P>) -> R $(+ $sync)?,
            {
                self.adapt(|stage| Map(stage, $mode(convert), PhantomData))
            }

            $(#[$filter_map])*
            #[inline(always)]
            pub fn filter_map<R, F>(self, convert: F) -> Chain<FilterMap<P, $mode<F>, R>, $mode>
            where
                F: $kind(Item<'_, P>) -> Option<R> $(+ $sync)?,
            {
                self.adapt(|stage| FilterMap(stage, $mode(convert), PhantomData))
            }

            $(#[$gather])*
            #[inline(always)]
            pub fn gather<'t, V: Copy $(+ $sync)?, I: TableIndex, F>(
                self,
                table: &'t [V],
                locate: F,
            ) -> Chain<Gather<'t, P, $mode<F>, I, V>, $mode>
            where
                F: $kind(&Item<'_, P>) -> I $(+ $sync)?,
            {
                self.adapt(|stage| Gather { stage, table, locate: $mode(locate), index: PhantomData })
            }
        }
    };
}

adaptors! {
    Serial, FnMut, [], [];

    /// Gives `(item, other's item)`. [`Zip`] lists what `other` can be. It comes before any filter.
    ///
    /// # Panics
    ///
    /// If a length differs from the number of rows. Nothing has changed then.
    #[doc = example!()]
    /// let (v, weights) = (soa_vec![Hp(1), Hp(2)], vec![10, 100]);
    /// assert_eq!(v.rows().zip(&weights).map(|(hp, weight)| hp.0 * weight).sum::<i32>(), 210);
    /// ```
    zip

    /// Keeps the items that pass `test`.
    #[doc = example!()]
    /// assert_eq!(soa_vec![Hp(1), Hp(0)].rows().filter(|hp| hp.0 > 0).count(), 1);
    /// ```
    filter

    /// Gives what `convert` returns for each item.
    ///
    /// That cannot borrow from a lent row, or the compiler says that a "lifetime may not live long
    /// enough". To keep a reference to a field, start the chain with `views()`.
    #[doc = example!()]
    /// assert_eq!(soa_vec![Hp(1), Hp(2)].rows().map(|hp| hp.0 * 2).max(), Some(4));
    /// ```
    map

    /// Gives each value that `convert` returns in a `Some`.
    #[doc = example!()]
    /// let v = soa_vec![Hp(7), Hp(-1)];
    /// assert_eq!(v.rows().filter_map(|hp| u8::try_from(hp.0).ok()).collect::<Vec<_>>(), [7]);
    /// ```
    filter_map

    /// Reads from a lookup table: gives `(item, table[locate(&item)])`. An array of indices gives an
    /// array of values.
    ///
    /// Indexing a slice inside a closure keeps the whole loop scalar. Here only the reads are.
    ///
    /// # Panics
    ///
    /// The chain does when it runs, if an index is out of bounds. Rows that a filter has dropped are
    /// neither asked nor checked. An ending that stops early may have checked rows past the stop.
    #[doc = example!()]
    /// let (mut v, healing) = (soa_vec![Hp(0), Hp(2)], vec![5, 3, 1]);
    /// v.rows_mut().gather(&healing, |hp| hp.0 as u32).for_each(|(hp, gain)| hp.0 += gain);
    /// assert_eq!(v, [Hp(5), Hp(3)]);
    /// ```
    gather
}

#[cfg(feature = "rayon")]
adaptors! {
    Parallel, Fn, [Sync], [Send];
    /// As the serial [`zip`](Chain#method.zip).
    zip
    /// As the serial [`filter`](Chain#method.filter).
    filter
    /// As the serial [`map`](Chain#method.map).
    map
    /// As the serial [`filter_map`](Chain#method.filter_map).
    filter_map
    /// As the serial [`gather`](Chain#method.gather).
    gather
}
