//! An order for rows that is known to name each exactly once.

use alloc::vec::Vec;
use core::cmp::Ordering;

use super::{SoaSlice, SoaSliceMut};
use crate::raw::gather::{Position, reorder};
use crate::raw::integer_keys::{self, IntegerKeys};
use crate::raw::radix;
use crate::row::{Pointers, Ref, Soa, check_index};

/// Which of std's algorithms finds an order.
///
/// # Safety
///
/// `arrange` only moves the items around, however `compare` behaves.
pub(crate) unsafe trait Method: Copy {
    /// Whether a stable sort may stand in for it.
    const SORTS: bool = true;

    fn arrange<E>(self, items: &mut [E], compare: impl FnMut(&E, &E) -> Ordering);
}

#[derive(Clone, Copy)]
pub(crate) struct Stable;
#[derive(Clone, Copy)]
pub(crate) struct Unstable;
#[derive(Clone, Copy)]
pub(crate) struct Select(pub(crate) usize);

// SAFETY: std promises it.
unsafe impl Method for Stable {
    fn arrange<E>(self, items: &mut [E], compare: impl FnMut(&E, &E) -> Ordering) {
        items.sort_by(compare);
    }
}

// SAFETY: as above.
unsafe impl Method for Unstable {
    fn arrange<E>(self, items: &mut [E], compare: impl FnMut(&E, &E) -> Ordering) {
        items.sort_unstable_by(compare);
    }
}

// SAFETY: as above.
unsafe impl Method for Select {
    const SORTS: bool = false;

    fn arrange<E>(self, items: &mut [E], compare: impl FnMut(&E, &E) -> Ordering) {
        items.select_nth_unstable_by(self.0, compare);
    }
}

/// Invariant: it has each number below its length once.
pub(crate) struct Permutation<P>(Vec<P>);

impl<P: Position> Permutation<P> {
    pub(crate) fn by<'a, T: Soa>(
        rows: SoaSlice<'a, T>,
        method: impl Method,
        mut compare: impl FnMut(Ref<'a, T>, Ref<'a, T>) -> Ordering,
    ) -> Self {
        assert!(P::new(rows.len).get() == rows.len);
        let mut order: Vec<P> = (0..rows.len).map(P::new).collect();
        // SAFETY: `method` compares only the items that it was given, which are in bounds.
        let row = move |position: &P| unsafe { rows.first.0.add(position.get()).row() };
        method.arrange(&mut order, |a, b| compare(row(a), row(b)));
        Self(order)
    }

    /// `None` stands for the order that the rows have already.
    pub(crate) fn by_key<'a, T: Soa, K: Ord, M: Method>(
        rows: SoaSlice<'a, T>,
        method: M,
        mut key: impl FnMut(Ref<'a, T>) -> K,
    ) -> Option<Self> {
        assert!(P::new(rows.len).get() == rows.len);
        // SAFETY: each index is in bounds. `collect` trusts a range's length, and so vectorises.
        let keys = (0..rows.len).map(move |index| key(unsafe { rows.first.0.add(index).row() }));
        if M::SORTS
            && u32::try_from(rows.len).is_ok()
            && let Some(integers) = integer_keys::of::<K>()
        {
            let order = match integers.collect(keys) {
                IntegerKeys::Narrow(keys) => radix::order(keys),
                IntegerKeys::Wide(keys) => radix::order_wide(&keys),
            };
            return Some(Self(order?.into_iter().map(|row| P::new(row as usize)).collect()));
        }
        let mut keyed: Vec<(K, P)> =
            keys.enumerate().map(|(row, key)| (key, P::new(row))).collect();
        method.arrange(&mut keyed, |a, b| a.0.cmp(&b.0));
        Some(Self(keyed.iter().map(|(_, position)| *position).collect()))
    }

    pub(crate) fn into_vec(self) -> Vec<P> {
        self.0
    }

    /// Makes row `k` the old row at position `k`.
    pub(crate) fn apply<T: Soa>(&self, rows: SoaSliceMut<'_, T>) {
        assert!(self.0.len() == rows.len);
        if cfg!(debug_assertions) {
            check_permutation(&self.0);
        }
        // SAFETY: the invariant, and the slice is exclusive.
        unsafe { reorder(rows.first, &self.0) }
    }
}

#[track_caller]
pub(crate) fn permute<T: Soa>(rows: SoaSliceMut<'_, T>, order: &[usize]) {
    let len = rows.len;
    assert!(order.len() == len, "the order has {} indices, for {len} rows", order.len());
    check_permutation(order);
    // SAFETY: the order is a permutation of the rows, and the slice is exclusive.
    unsafe { reorder(rows.first, order) }
}

#[track_caller]
fn check_permutation(order: &[impl Position]) {
    let mut seen = alloc::vec![false; order.len()];
    for position in order {
        let index = position.get();
        check_index(index, seen.len());
        assert!(!seen[index], "the order is not a permutation: it has {index} twice");
        seen[index] = true;
    }
}
