//! Rows with generics, and code that is generic over the row.
#![deny(warnings, clippy::pedantic)]

use std::fmt::Debug;

use soa_core::prelude::*;
use soa_core::{Mut, Ref};

#[test]
fn bounds_where_clauses_defaults_and_const_generics() {
    #[derive(Soa, Clone, Debug, PartialEq)]
    #[soa(derive(Clone, Debug, PartialEq))]
    struct Sample<A: Copy + Into<f64>, B = String, const N: usize = 2>
    where
        B: Default,
    {
        values: [A; N],
        #[soa(cold)]
        note: B,
    }

    let rows: SoaVec<Sample<u8>> = soa_vec![Sample { values: [1, 2], note: "a".into() }];
    let view: SampleHotRef<'_, u8> = rows.iter_hot().next().unwrap();
    assert_eq!(*view.values, [1, 2]);
    assert_eq!(rows.clone(), rows);
}

#[test]
fn lifetimes_of_any_name() {
    #[derive(Soa, Clone, Debug, PartialEq)]
    #[soa(derive(Clone, Debug, PartialEq))]
    struct Borrowing<'a, 'b: 'a, T: ?Sized>(&'a T, #[soa(cold)] &'b T);
    #[derive(Soa)]
    struct Binder(for<'a> fn(&'a str) -> &'a str);

    let local = String::from(" x");
    let rows = soa_vec![Borrowing(local.as_str(), "y")];
    assert_eq!(format!("{rows:?}"), r#"[Borrowing(" x", "y")]"#);
    assert_eq!(soa_vec![Binder(str::trim)].at(0).0(&local), "x");
}

#[test]
fn associated_types() {
    #[derive(Soa, Clone)]
    #[soa(derive(Clone))]
    struct Peeked<T: Iterator> {
        next: T::Item,
        #[soa(group = "g")]
        again: Option<<T as Iterator>::Item>,
    }

    let rows = soa_vec![Peeked::<std::ops::Range<u8>> { next: 1, again: Some(2) }].clone();
    assert_eq!((rows.columns().next, rows.columns().again[0]), (&[1][..], Some(2)));
}

#[test]
fn self_in_types_and_bounds() {
    trait Marker {}
    #[derive(Soa, Clone)]
    #[soa(derive(Clone))]
    struct Tree<T>
    where
        Self: Marker,
    {
        value: T,
        next: Option<Box<Self>>,
        #[soa(cold)]
        children: SoaVec<Self>,
    }
    impl<T> Marker for Tree<T> {}

    #[derive(Soa)]
    struct Sized4([u8; Self::LEN], [u8; if Self::LEN > 2 { 1 } else { 0 }]);
    impl Sized4 {
        const LEN: usize = 4;
    }

    let leaf = Tree { value: 1, next: None, children: SoaVec::new() };
    let rows = soa_vec![Tree { value: 2, next: None, children: soa_vec![leaf] }];
    assert_eq!(*rows.clone().at(0).children.at(0).value, 1);
    assert_eq!(soa_vec![Sized4([1; 4], [2])].columns().1, [[2]]);
}

#[test]
fn a_flattened_parameter() {
    #[derive(Soa, Clone, Copy, Debug, PartialEq)]
    struct Pair<T>(T, T);
    #[derive(Soa, Clone, Debug, PartialEq)]
    #[soa(derive(Clone, Debug, PartialEq))]
    struct Tagged<'t, Row: Soa> {
        #[soa(flatten)]
        row: Row,
        #[soa(flatten)]
        tags: Pair<&'t str>,
    }

    let rows = soa_vec![Tagged { row: Pair(1, 2), tags: Pair("a", "b") }];
    assert_eq!((rows.columns().row.1, rows.columns().tags.0), (&[2][..], &["a"][..]));
    assert_eq!(rows.clone(), rows);
}

/// Calls every method that takes a closure, and returns the keys that are left.
fn use_every_closure<T: Soa>(rows: &mut SoaVec<T>, key: impl Fn(Ref<'_, T>) -> u8) -> Vec<u8> {
    let key_mut = |row: Mut<'_, T>| key(row.as_ref());
    let mut calls = 0;
    rows.for_each(|_| calls += 1);
    rows.for_each_mut(|_| calls += 1);
    rows.for_each_at([0], |_| calls += 1);
    rows.for_each_at_mut([0], |_| calls += 1);
    rows.update(|_| calls += 1);
    rows.update_at(0, |_| calls += 1);
    rows.update_pair(0, 1, std::mem::swap);
    assert_eq!(calls, 3 * rows.len() + 3);
    rows.select_nth_unstable_by(1, |a, b| key(a).cmp(&key(b)));
    rows.select_nth_unstable_by_key(1, &key);
    rows.sort_unstable_by(|a, b| key(b).cmp(&key(a)));
    rows.sort_unstable_by_key(&key);
    rows.sort_by(|a, b| key(b).cmp(&key(a)));
    assert_eq!(rows.argsort_by(|a, b| key(a).cmp(&key(b))).len(), rows.argsort_by_key(&key).len());
    rows.sort_by_cached_key(&key);
    rows.sort_by_key(&key);
    assert!(rows.is_sorted_by_key(&key) && rows.is_sorted_by(|a, b| key(a) <= key(b)));
    assert_eq!(rows.binary_search_by(|row| key(row).cmp(&0)), rows.binary_search_by_key(&0, &key));
    assert_eq!(rows.partition_point(|row| key(row) < 1), 1);
    let runs = rows.chunk_by(|a, b| key(a) == key(b)).count();
    assert_eq!(rows.chunk_by_mut(|a, b| key(a) == key(b)).count(), runs);
    rows.dedup_by(|a, b| key_mut(a) == key_mut(b));
    rows.dedup_by_key(key_mut);
    rows.retain(|row| key(row) != 0);
    rows.retain_mut(|row| key_mut(row) != 1);
    rows.extract_if(.., |row| key_mut(row) == 2).for_each(drop);
    rows.pop_if(|row| key_mut(row) == 6);
    rows.retain_unordered(|row| key(row) != 3);
    rows.iter().map(key).collect()
}

#[test]
fn closures_on_a_row_that_borrows_a_local() {
    #[derive(Soa, Debug)]
    struct Key<'a>(&'a u8);
    #[derive(Soa, Debug)]
    struct Outer<'a, T: Debug>(#[soa(flatten)] Key<'a>, #[soa(cold)] T);

    let keys = [6, 5, 5, 4, 3, 2, 1, 0];
    let mut rows: SoaVec<_> = keys.iter().map(|key| Outer(Key(key), &keys)).collect();
    rows.sort_by(|a, b| a.0.0.cmp(b.0.0));
    rows.for_each_mut(|row| *row.1 = &keys);
    assert_eq!(use_every_closure(&mut rows, |row| **row.0.0), [5, 4]);
}

#[test]
fn a_flattened_type_that_names_the_row() {
    #[derive(Soa)]
    struct Children<T: Soa>(SoaVec<T>);
    #[derive(Soa)]
    struct Tree(#[soa(flatten)] Children<Self>, #[soa(flatten)] [Option<Box<Tree>>; 2]);

    let rows = soa_vec![Tree(Children(SoaVec::new()), [None, None])];
    assert!(rows.at(0).0.0.is_empty());
}
