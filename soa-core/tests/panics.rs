//! What is left after a panic in `Drop`, `Clone` or a closure, and when rows are dropped.
#![allow(
    clippy::clone_on_copy,
    reason = "`key.clone()` reads a field of a struct and of a view alike"
)]

mod support;

use std::cell::RefCell;
use std::rc::Rc;

use soa_core::prelude::*;
use support::tracked::{Tracked, live, set_fuse, tick};
use support::{Lying, panics};

#[derive(Soa, Clone, Debug, PartialEq)]
#[soa(derive(Clone, Debug, PartialEq))]
struct Pair {
    key: u32,
    first: Tracked,
    #[soa(cold)]
    second: Tracked,
}

fn pair(key: u32) -> Pair {
    Pair { key, first: Tracked::new(key), second: Tracked::new(key) }
}

/// Runs one piece of code on a `Vec` and on a `SoaVec` of six rows, with a panic at each call of
/// user code in turn, and demands the same rows afterwards and no leak.
macro_rules! same_as_vec {
    ($($name:ident: |$rows:ident| $body:expr;)*) => {$(
        #[test]
        fn $name() {
            for fuse in 0.. {
                let mut $rows = Vec::from_iter((0..6).map(pair));
                set_fuse(Some(fuse));
                let panicked = panics(|| $body);
                set_fuse(None);
                let expected = $rows;

                let mut $rows = SoaVec::from_iter((0..6).map(pair));
                set_fuse(Some(fuse));
                assert_eq!(panics(|| $body), panicked, "at call {fuse}");
                set_fuse(None);
                assert_eq!($rows, expected, "at call {fuse}");
                drop(($rows, expected));
                assert_eq!(live(), 0, "at call {fuse}");
                if !panicked {
                    assert!(fuse > 0, "no user code ran");
                    break;
                }
            }
        }
    )*};
}

fn is_odd(key: &u32) -> bool {
    tick();
    key % 2 == 1
}

same_as_vec! {
    clear: |v| v.clear();
    truncate: |v| v.truncate(3);
    drop_all: |v| drop(std::mem::take(&mut v));
    half_used_into_iter: |v| std::mem::take(&mut v).into_iter().next().map(|row| row.key);
    into_iter_for_each: |v| std::mem::take(&mut v).into_iter().for_each(drop);
    half_used_drain: |v| v.drain(1..5).next().map(|row| row.key);
    clone: |v| v = v.clone();
    resize: |v| v.resize(9, pair(7));
    extend_from_slice: |v| v.extend_from_slice(&[pair(7), pair(8), pair(9)]);
    extend_from_within: |v| v.extend_from_within(1..4);
    retain: |v| v.retain(|row| is_odd(&row.key.clone()));
    retain_mut: |v| v.retain_mut(|row| is_odd(&row.key.clone()));
    extract_if: |v| v.extract_if(1..5, |row| is_odd(&row.key.clone())).count();
    dedup_by: |v| v.dedup_by(|row, _| is_odd(&row.key.clone()));
    append: |v| { v.append(&mut [pair(7)].into()); v.pop() };
}

#[test]
fn skipped_rows_are_dropped_once_even_if_one_panics() {
    for fuse in 0..12 {
        for back in [false, true] {
            let mut rows = SoaVec::from_iter((0..6).map(pair)).into_iter();
            set_fuse(Some(fuse));
            assert_eq!(panics(|| if back { rows.nth_back(2) } else { rows.nth(2) }), fuse < 6);
            set_fuse(None);
            drop(rows);
            assert_eq!(live(), 0);
        }
    }
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn retain_moves_the_waiting_rows_whichever_block_it_panics_in() {
    for fatal in [4095, 4096, 4097, 8191, 8200] {
        let mut rows = SoaVec::from_iter((0..8300).map(pair));
        assert!(panics(|| rows.retain(|row| {
            assert!(*row.key != fatal);
            *row.key % 3 != 0
        })));
        let left = (0..8300).filter(|key| key % 3 != 0 || *key >= fatal);
        assert!(rows.into_iter().eq(left.map(pair)) && live() == 0);
    }
}

#[test]
fn last_drops_the_other_rows() {
    let last = SoaVec::from_iter((0..6).map(pair)).into_iter().last().unwrap();
    assert_eq!((last.key, live()), (5, 2));
}

#[test]
fn a_fast_loop_keeps_what_was_written_before_its_panic() {
    let mut rows = SoaVec::from_iter((0..4).map(pair));
    assert!(panics(|| rows.update(|row| {
        *row = pair(row.key + 10);
        assert!(row.key != 12);
    })));
    assert_eq!(rows, [10, 11, 12, 3].map(pair));
    assert!(panics(|| rows.for_each_mut(|mut row| {
        row.replace(pair(*row.key + 10));
        assert!(*row.key != 21);
    })));
    assert_eq!(rows, [20, 21, 12, 3].map(pair));
    assert!(panics(|| rows.update_pair(3, 0, |a, b| {
        std::mem::swap(a, b);
        panic!();
    })));
    assert_eq!(rows, [3, 21, 12, 20].map(pair));
}

#[test]
fn a_sort_that_panics_or_lies_loses_no_row() {
    let mut rows = SoaVec::from_iter((0..50).rev().map(pair));
    let before = rows.clone();
    assert!(panics(|| rows.sort_by_key(|row| 100 / *row.key)));
    assert_eq!(rows, before);

    let mut turn = 0_u32;
    _ = panics(|| {
        rows.sort_by(|_, _| {
            turn = turn.wrapping_mul(31).wrapping_add(7);
            (turn >> 8 & 3).cmp(&1)
        });
    });
    rows.sort_by_key(|row| !*row.key);
    assert_eq!(rows, before);
}

#[test]
fn a_row_that_is_refused_is_dropped_once() {
    let mut rows = soa_vec![pair(0)];
    assert!(panics(|| rows.replace(1, pair(1))));
    assert!(panics(|| rows.insert(2, pair(1))));
    assert_eq!((rows.len(), live()), (1, 2));
}

#[test]
fn a_leaked_iterator_leaks_rows_and_no_more() {
    #[derive(Soa, Clone, Copy, Debug, PartialEq)]
    struct Key(u32);

    let leaks: [fn(&mut SoaVec<Key>); 3] = [
        |rows| _ = std::mem::ManuallyDrop::new(rows.drain(1..3)).next(),
        |rows| _ = std::mem::ManuallyDrop::new(rows.splice(1..3, [Key(8)])).next(),
        |rows| _ = std::mem::ManuallyDrop::new(rows.extract_if(1.., |key| *key.0 == 2)).next(),
    ];
    for leak in leaks {
        let mut rows = SoaVec::from_iter((0..5).map(Key));
        leak(&mut rows);
        rows.push(Key(9));
        assert_eq!(rows, [Key(0), Key(9)]);
    }

    let mut rows = SoaVec::from_iter((0..2).map(pair));
    let mut drain = rows.drain(1..);
    drop(drain.next());
    std::mem::forget(drain);
    rows.push(pair(9));
    assert_eq!(rows, [pair(0), pair(9)]);
}

#[test]
fn size_hints_are_not_trusted() {
    for hint in [(0, Some(0)), (1, Some(1)), (40, Some(40)), (0, Some(usize::MAX)), (2, None)] {
        let lying = || Lying((0..7).map(pair), hint);
        let mut rows: SoaVec<Pair> = lying().collect();
        rows.extend(lying());
        rows.splice(2..12, lying());
        assert_eq!(rows, [0, 1, 0, 1, 2, 3, 4, 5, 6, 5, 6].map(pair));
        assert!(rows.capacity() < 200);
    }
}

#[test]
fn a_range_is_asked_for_its_bounds_once() {
    use std::ops::{Bound, RangeBounds};

    struct Shifting(std::cell::Cell<bool>);

    impl RangeBounds<usize> for Shifting {
        fn start_bound(&self) -> Bound<&usize> {
            Bound::Included(if self.0.replace(true) { &99 } else { &1 })
        }

        fn end_bound(&self) -> Bound<&usize> {
            Bound::Excluded(&2)
        }
    }

    let mut rows = SoaVec::from_iter((0..3).map(pair));
    assert!(rows.drain(Shifting(false.into())).eq([pair(1)]));
}

#[test]
fn a_few_rows_are_each_dropped_before_retain_asks_about_the_next() {
    #[derive(Soa)]
    struct Share(Rc<()>);

    for retain in [SoaVec::retain, SoaVec::retain_unordered] {
        let shared = Rc::new(());
        let mut rows = soa_vec![Share(shared.clone()), Share(shared)];
        let is_last: fn(ShareRef<'_>) -> bool = |row| Rc::strong_count(row.0) == 1;
        retain(&mut rows, is_last);
        assert_eq!(rows.len(), 1);
    }
}

#[test]
fn drop_runs_once_for_each_row_in_order_though_the_fields_are_copy() {
    #[derive(Soa)]
    struct Logged<'a>(u8, &'a RefCell<Vec<u8>>);

    impl Drop for Logged<'_> {
        fn drop(&mut self) {
            self.1.borrow_mut().push(self.0);
        }
    }

    let log = RefCell::new(Vec::new());
    let mut rows: SoaVec<_> = (0..9).map(|id| Logged(id, &log)).collect();
    rows.push(Logged(9, &log));
    rows.update(|row| row.0 += 1);
    rows.sort_by_key(|row| *row.0);
    assert!(log.borrow().is_empty());
    drop(rows);
    assert_eq!(*log.borrow(), Vec::from_iter(1..=10));
}

#[test]
fn a_panic_in_a_vectorised_extend_keeps_the_rows_before_it() {
    #[derive(Soa, Clone, Copy, Debug, PartialEq)]
    struct Square(u32, f32);

    let square = |side: u32| Square(side, (side * side) as f32);
    let mut rows = soa_vec![square(0)];
    let failing = (1..99).map(|side| if side == 70 { panic!("no more") } else { square(side) });
    assert!(panics(|| rows.extend(failing)));
    // A filter promises no rows, so the container grows several times.
    rows.extend((70..600).filter(|_| true).map(square));
    assert!(rows.into_iter().eq((0..600).map(square)));
}

#[test]
fn retain_stops_at_the_first_drop_that_panics() {
    struct Bomb(bool);
    impl Drop for Bomb {
        fn drop(&mut self) {
            assert!(!self.0, "a bomb was dropped");
        }
    }
    #[derive(Soa)]
    struct Row(usize, Bomb);

    for len in [9, 200] {
        let mut rows =
            SoaVec::from_iter((0..len).map(|index| Row(index, Bomb(index == 3 || index == 5))));
        assert!(panics(|| rows.retain(|row| row.0 % 2 == 0)));
        assert!(rows.columns().0.iter().copied().eq([0, 2].into_iter().chain(4..len)));
        rows.update(|row| row.1.0 = false);
    }
}
