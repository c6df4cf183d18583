//! Sorting and selection. Each finds the order of the row numbers first, which is all that user
//! code can interrupt, and then moves each column once.

use alloc::vec::Vec;
use core::cmp::Ordering;

use crate::checked::{SoaSlice, SoaSliceMut};
use crate::raw::gather::{Position, reorder};
use crate::row::{Mut, Pointers, Ref, Soa, check_index};

/// Which of std's algorithms finds the order.
pub(crate) trait Method: Copy {
    fn arrange<E>(self, items: &mut [E], compare: impl FnMut(&E, &E) -> Ordering);
}

#[derive(Clone, Copy)]
pub(crate) struct Stable;
#[derive(Clone, Copy)]
pub(crate) struct Unstable;
#[derive(Clone, Copy)]
struct Select(usize);

impl Method for Stable {
    fn arrange<E>(self, items: &mut [E], compare: impl FnMut(&E, &E) -> Ordering) {
        items.sort_by(compare);
    }
}

impl Method for Unstable {
    fn arrange<E>(self, items: &mut [E], compare: impl FnMut(&E, &E) -> Ordering) {
        items.sort_unstable_by(compare);
    }
}

impl Method for Select {
    fn arrange<E>(self, items: &mut [E], compare: impl FnMut(&E, &E) -> Ordering) {
        items.select_nth_unstable_by(self.0, compare);
    }
}

/// A permutation of the row numbers, if they fit `P`, however `compare` behaves.
pub(crate) fn order_by<'a, T: Soa, P: Position>(
    rows: SoaSlice<'a, T>,
    method: impl Method,
    mut compare: impl FnMut(Ref<'a, T>, Ref<'a, T>) -> Ordering,
) -> Vec<P> {
    let mut order: Vec<P> = (0..rows.len).map(P::new).collect();
    // SAFETY: std's algorithms compare only the items that they were given, which are in bounds.
    let row = move |position: &P| unsafe { rows.first.0.add(position.get()).row() };
    method.arrange(&mut order, |a, b| compare(row(a), row(b)));
    order
}

/// A permutation of the row numbers, if they fit `P`, however the keys compare.
pub(crate) fn order_by_key<'a, T: Soa, P: Position, K: Ord>(
    rows: SoaSlice<'a, T>,
    method: impl Method,
    mut key: impl FnMut(Ref<'a, T>) -> K,
) -> Vec<P> {
    let numbered = (0..rows.len).map(|index| (key(super::index::at(rows, index)), P::new(index)));
    let mut keyed: Vec<(K, P)> = numbered.collect();
    method.arrange(&mut keyed, |a, b| a.0.cmp(&b.0));
    keyed.iter().map(|(_, position)| *position).collect()
}

/// Reorders `$rows` by `$order`, with the narrowest `$position` type that fits.
macro_rules! reorder_by {
    ($rows:ident, |$position:ident| $order:expr) => {
        if $rows.len < 2 || size_of::<T>() == 0 {
            // No order can be told from another.
        } else if u32::try_from($rows.len).is_ok() {
            type $position = u32;
            let order = $order;
            // SAFETY: the order is a permutation of the rows, and the slice is exclusive.
            unsafe { reorder($rows.first, &order) }
        } else {
            type $position = usize;
            let order = $order;
            // SAFETY: as above.
            unsafe { reorder($rows.first, &order) }
        }
    };
}

pub(crate) fn by<T: Soa>(
    rows: SoaSliceMut<'_, T>,
    method: impl Method,
    compare: impl for<'r> FnMut(Ref<'r, T>, Ref<'r, T>) -> Ordering,
) {
    reorder_by!(rows, |P| order_by::<T, P>(rows.as_slice(), method, compare));
}

pub(crate) fn by_key<T: Soa, K: Ord>(
    rows: SoaSliceMut<'_, T>,
    method: impl Method,
    key: impl FnMut(Ref<'_, T>) -> K,
) {
    reorder_by!(rows, |P| order_by_key::<T, P, K>(rows.as_slice(), method, key));
}

/// The rows before the selected one, that row, and the rows after it.
pub(crate) type Selected<'a, T> = (SoaSliceMut<'a, T>, Mut<'a, T>, SoaSliceMut<'a, T>);

#[track_caller]
pub(crate) fn select_by<T: Soa>(
    mut rows: SoaSliceMut<'_, T>,
    index: usize,
    compare: impl for<'r> FnMut(Ref<'r, T>, Ref<'r, T>) -> Ordering,
) -> Selected<'_, T> {
    check_index(index, rows.len);
    by(rows.reborrow(), Select(index), compare);
    split_around(rows, index)
}

#[track_caller]
pub(crate) fn select_by_key<T: Soa, K: Ord>(
    mut rows: SoaSliceMut<'_, T>,
    index: usize,
    key: impl FnMut(Ref<'_, T>) -> K,
) -> Selected<'_, T> {
    check_index(index, rows.len);
    by_key(rows.reborrow(), Select(index), key);
    split_around(rows, index)
}

fn split_around<T: Soa>(rows: SoaSliceMut<'_, T>, index: usize) -> Selected<'_, T> {
    let (before, rest) = rows.into_split_at(index);
    let (selected, after) = rest.into_split_at(1);
    (before, super::index::at_mut(selected, 0), after)
}

#[track_caller]
pub(crate) fn permute<T: Soa>(rows: SoaSliceMut<'_, T>, order: &[usize]) {
    let len = rows.len;
    assert!(order.len() == len, "the order has {} indices, for {len} rows", order.len());
    let mut seen = alloc::vec![false; len];
    for &index in order {
        check_index(index, len);
        assert!(!seen[index], "the order is not a permutation: it has {index} twice");
        seen[index] = true;
    }
    // SAFETY: the order is a permutation of the rows, and the slice is exclusive.
    unsafe { reorder(rows.first, order) }
}
