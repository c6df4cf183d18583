//! An order for rows that is known to name each exactly once.

mod many;

use alloc::vec::Vec;
use core::cmp::Ordering;

use super::{SoaSlice, SoaSliceMut};
use crate::raw::gather::{Position, reorder};
use crate::raw::order::integer_keys::{self, IntegerKeys};
use crate::raw::order::presorted::{self, Shape};
use crate::raw::order::{radix, samples};
use crate::raw::row_ptr::RowPtr;
use crate::raw::shifts;
use crate::raw::simd::lanes::vectorised;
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

/// An order for `len` rows.
pub(crate) struct Permutation<P> {
    len: usize,
    moves: Moves<P>,
}

enum Moves<P> {
    None,
    Reverse,
    /// Invariant: these are as `shifts::insert_tail` needs them.
    Insert {
        tail: Vec<P>,
        places: Vec<usize>,
    },
    /// Invariant: it has each number below `len` once.
    Gather(Vec<P>),
}

impl<P: Position> Moves<P> {
    /// Finds them quickly if the rows are almost in order. It compares only rows below `len`.
    #[inline]
    fn if_presorted<M: Method>(
        len: usize,
        compare: &mut impl FnMut(usize, usize) -> Ordering,
    ) -> Option<Self> {
        if !M::SORTS {
            return None;
        }
        let shape = vectorised(
            &mut *compare,
            #[inline(always)]
            |compare, _| presorted::shape(len, |a, b| compare(a, b).is_lt()),
        );
        match shape {
            Shape::Other => None,
            Shape::Reversed => Some(Self::Reverse),
            Shape::SortedUntil(head) if head == len => Some(Self::None),
            Shape::SortedUntil(head) => {
                let mut tail = Vec::from_iter((head..len).map(P::new));
                // The tail is short, so one copy of std's sort can serve every comparison.
                arrange(Stable, &mut tail, &mut (&mut *compare as &mut dyn FnMut(_, _) -> _));
                let rows = tail.iter().map(|row| row.get());
                let places = presorted::places(head, rows, |a, b| compare(a, b).is_lt());
                Some(Self::Insert { tail, places })
            }
        }
    }

    /// Each key must be paired with its own index.
    fn of_keys<K: Ord, M: Method>(mut keyed: Vec<(K, P)>, method: M) -> Self {
        let compare = &mut |a: usize, b: usize| keyed[a].0.cmp(&keyed[b].0);
        Self::if_presorted::<M>(keyed.len(), compare).unwrap_or_else(|| {
            method.arrange(&mut keyed, |a, b| a.0.cmp(&b.0));
            Self::Gather(keyed.iter().map(|(_, position)| *position).collect())
        })
    }

    fn of_integers<K: Ord>(keys: Vec<K>, order: fn(Vec<K>) -> Option<Vec<u32>>) -> Self {
        // SAFETY: it compares only rows below the length. With checks, the search would be scalar.
        let mut compare =
            |a, b| unsafe { keys.get_unchecked::<usize>(a).cmp(keys.get_unchecked(b)) };
        Self::if_presorted::<Stable>(keys.len(), &mut compare).unwrap_or_else(|| {
            match order(keys) {
                Some(order) => {
                    Self::Gather(order.into_iter().map(|row| P::new(row as usize)).collect())
                }
                None => Self::None,
            }
        })
    }
}

/// # Safety
///
/// The result is called only with the numbers of rows that may then be borrowed as `compare` does.
unsafe fn by_number<'a, T: Soa + 'a>(
    first: RowPtr<T>,
    mut compare: impl FnMut(Ref<'a, T>, Ref<'a, T>) -> Ordering,
) -> impl FnMut(usize, usize) -> Ordering {
    // SAFETY: the caller's contract.
    move |a, b| unsafe { compare(first.0.add(a).row(), first.0.add(b).row()) }
}

/// All calls share this closure's type, and so one copy of std's sort.
fn arrange<P: Position>(
    method: impl Method,
    rows: &mut [P],
    compare: &mut impl FnMut(usize, usize) -> Ordering,
) {
    method.arrange(rows, |a, b| compare(a.get(), b.get()));
}

impl<P: Position> Permutation<P> {
    pub(crate) fn by<'a, T: Soa>(
        rows: SoaSlice<'a, T>,
        method: impl Method,
        compare: impl FnMut(Ref<'a, T>, Ref<'a, T>) -> Ordering,
    ) -> Self {
        // SAFETY: the rows are borrowed, and `comparing` compares none that is out of bounds.
        Self::comparing(rows.len, method, &mut unsafe { by_number(rows.first, compare) })
    }

    /// Sorts or selects.
    pub(crate) fn apply_by<T: Soa, M: Method>(
        rows: SoaSliceMut<'_, T>,
        method: M,
        compare: impl for<'r> FnMut(Ref<'r, T>, Ref<'r, T>) -> Ordering,
    ) {
        let (first, len) = (rows.first, rows.len);
        assert!(P::new(len).get() == len);
        // SAFETY: the slice is exclusive, and `compare` cannot keep a view. Nothing here compares a row
        // that is out of bounds, or while rows move.
        unsafe {
            let compare = &mut by_number(first, compare);
            if !M::SORTS || len < samples::FEWEST {
                Self::comparing(len, method, compare).apply(rows);
            } else if let Some(moves) = Moves::if_presorted::<M>(len, compare) {
                Self { len, moves }.apply(rows);
            } else {
                many::sort::<T, P>(first, len, method, compare);
            }
        }
    }

    fn comparing<M: Method>(
        len: usize,
        method: M,
        compare: &mut impl FnMut(usize, usize) -> Ordering,
    ) -> Self {
        assert!(P::new(len).get() == len);
        let moves = Moves::if_presorted::<M>(len, compare).unwrap_or_else(|| {
            if M::SORTS && len >= samples::FEWEST {
                return Moves::Gather(many::order(len, method, compare));
            }
            let mut order = Vec::from_iter((0..len).map(P::new));
            arrange(method, &mut order, compare);
            Moves::Gather(order)
        });
        Self { len, moves }
    }

    pub(crate) fn by_key<'a, T: Soa, K: Ord, M: Method>(
        rows: SoaSlice<'a, T>,
        method: M,
        mut key: impl FnMut(Ref<'a, T>) -> K,
    ) -> Self {
        let len = rows.len;
        assert!(P::new(len).get() == len);
        // SAFETY: each index is in bounds. `collect` trusts a range's length, and so vectorises.
        let keys = (0..len).map(move |index| key(unsafe { rows.first.0.add(index).row() }));
        if M::SORTS
            && u32::try_from(len).is_ok()
            && let Some(integers) = integer_keys::of::<K>()
        {
            let moves = match integers.collect(keys) {
                IntegerKeys::Narrow(keys) => Moves::of_integers(keys, radix::order),
                IntegerKeys::Wide(keys) => Moves::of_integers(keys, |it| radix::order_wide(&it)),
            };
            return Self { len, moves };
        }
        let keyed = keys.enumerate().map(|(row, key)| (key, P::new(row))).collect();
        Self { len, moves: Moves::of_keys(keyed, method) }
    }

    /// For each new row, the old row that it is.
    pub(crate) fn into_vec(self) -> Vec<P> {
        match self.moves {
            Moves::None => (0..self.len).map(P::new).collect(),
            Moves::Reverse => (0..self.len).rev().map(P::new).collect(),
            Moves::Insert { tail, places } => {
                let (head, mut order, mut done) =
                    (self.len - tail.len(), Vec::with_capacity(self.len), 0);
                for (row, place) in tail.into_iter().zip(places) {
                    order.extend((done..place).map(P::new).chain([row]));
                    done = place;
                }
                order.extend((done..head).map(P::new));
                order
            }
            Moves::Gather(order) => order,
        }
    }

    pub(crate) fn apply<T: Soa>(&self, rows: SoaSliceMut<'_, T>) {
        assert!(self.len == rows.len);
        // SAFETY: the invariants, and the slice is exclusive.
        unsafe {
            match &self.moves {
                Moves::None => {}
                Moves::Reverse => shifts::reverse(rows.first, self.len),
                Moves::Insert { tail, places } => {
                    shifts::insert_tail(rows.first, self.len - tail.len(), tail, places);
                }
                Moves::Gather(order) => {
                    if cfg!(debug_assertions) {
                        check_permutation(order);
                    }
                    reorder(rows.first, order);
                }
            }
        }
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
