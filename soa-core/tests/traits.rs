//! The std traits of containers and views.

use std::cell::Cell;
use std::fmt::{self, Debug};
use std::hash::{BuildHasher, RandomState};
use std::sync::Mutex;

use soa_core::prelude::*;
use soa_core::{Drain, IntoIter, Iter, IterMut, SoaClone};

/// Its own impls ignore `note`, which a field-by-field one would not.
#[derive(Soa, Clone, Copy, Eq)]
struct Keyed {
    key: u8,
    note: u8,
}

impl Debug for Keyed {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "#{}", self.key)
    }
}

impl PartialEq for Keyed {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

#[test]
fn a_copy_row_uses_its_own_impls() {
    let mut rows = soa_vec![Keyed { key: 1, note: 0 }, Keyed { key: 1, note: 5 }];
    assert_eq!(format!("{rows:?} {:?} {:?}", rows.slice(1..), rows.at(0)), "[#1, #1] [#1] #1");
    assert!(rows.at(0) == rows.at(1) && rows.contains(&Keyed { key: 1, note: 9 }));
    rows.dedup();
    assert_eq!(rows.columns().note, [0]);
}

#[test]
fn listed_traits_work_field_by_field_with_no_clone() {
    #[derive(Soa, Debug, PartialEq)]
    #[soa(derive(Debug, PartialEq))]
    struct Inner(Cell<u8>, #[soa(cold)] Box<str>);
    #[derive(Soa, Debug, PartialEq)]
    #[soa(derive(Debug, PartialEq))]
    struct Outer {
        r#type: f32,
        #[soa(flatten)]
        inner: Inner,
        #[soa(flatten)]
        keyed: Keyed,
    }

    let make = |text: &str| Outer {
        r#type: 1.5,
        inner: Inner(Cell::new(1), text.into()),
        keyed: Keyed { key: 2, note: 3 },
    };
    let (mut rows, structs) = (soa_vec![make("a"), make("b")], vec![make("a"), make("b")]);
    assert_eq!(format!("{rows:#.2?}"), format!("{structs:#.2?}"));
    assert_eq!(format!("{:?}", rows.at_mut(1)), format!("{:?}", structs[1]));
    assert!(rows == structs && structs[..] == rows && rows.slice(1..) == [make("b")]);
    assert!(rows.at(0) != rows.at(1) && rows != [make("a")]);
}

#[derive(Soa, Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[soa(derive(Clone))]
struct Word(String, u8);

#[test]
fn order_and_hash_are_those_of_vec() {
    let mut words = vec![Word("b".into(), 1), Word("a".into(), 2), Word("a".into(), 1)];
    let (mut rows, hasher) = (SoaVec::from(&words[..]), RandomState::new());
    assert_eq!(hasher.hash_one(&rows), hasher.hash_one(&words));
    assert!(
        rows.slice(1..) < rows.slice(..) && rows.slice(..1) < rows.slice(..) && !rows.is_sorted()
    );
    assert_eq!(rows.argsort_by_key(|word| word.0.as_str()), [1, 2, 0]);
    assert_eq!(rows.clone().select_nth_unstable(0).1.to_row(), words[2]);
    rows.sort();
    words.sort();
    assert!(rows == words && rows.binary_search(&words[1]) == Ok(1));
}

#[test]
fn generic_code_needs_only_the_documented_bounds() {
    fn show<T: SoaClone + Debug + PartialEq>(rows: &SoaVec<T>) -> String {
        assert_eq!(*rows, rows.to_vec());
        format!("{rows:?}")
    }

    assert_eq!(show(&soa_vec![Word("a".into(), 1)]), r#"[Word("a", 1)]"#);
}

#[test]
fn the_macro_evaluates_each_row_once() {
    let calls = Cell::new(0);
    let next = || Keyed { key: calls.replace(calls.get() + 1), note: 0 };
    assert_eq!(soa_vec![next(), next()].columns().key, [0, 1]);
    assert_eq!(soa_vec![next(); 2].columns().key, [2, 2]);
    let none: SoaVec<Keyed> = soa_vec![];
    assert!(none.is_empty() && calls.get() == 3);
}

#[test]
fn send_and_sync_follow_the_row() {
    #[derive(Soa)]
    struct Handle(*const u8);
    // SAFETY: the pointer is never followed.
    #[allow(unsafe_code)]
    unsafe impl Send for Handle {}
    // SAFETY: as above.
    #[allow(unsafe_code)]
    unsafe impl Sync for Handle {}

    fn shareable<T: Send + Sync>() {}
    shareable::<(SoaSlice<Handle>, SoaSliceMut<Handle>, HandleRef, HandleMut, HandleColumnsMut)>();
    shareable::<(Iter<Handle>, IterMut<Handle>, Drain<Handle>, IntoIter<Handle>, HandleHotMut)>();
    let rows = soa_vec![Handle(std::ptr::null())];
    assert_eq!(std::thread::spawn(move || rows.len()).join().unwrap(), 1);
}

#[test]
fn two_threads_share_a_mutex_field() {
    #[derive(Soa)]
    struct Account(Mutex<u32>);

    let rows: SoaVec<_> = (0..50).map(|_| Account(Mutex::new(0))).collect();
    let add = || (0..200).for_each(|_| rows.for_each(|row| *row.0.lock().unwrap() += 1));
    std::thread::scope(|scope| _ = [scope.spawn(add), scope.spawn(add)]);
    assert!(rows.iter().all(|row| *row.0.lock().unwrap() == 400));
}

#[test]
fn the_container_is_covariant_and_a_slice_lends_for_its_whole_lifetime() {
    #[derive(Soa)]
    struct Text<'a>(&'a str);

    fn shorten<'a>(rows: SoaVec<Text<'static>>) -> SoaVec<Text<'a>> {
        rows
    }

    fn last<'a, 't>(rows: SoaSlice<'a, Text<'t>>) -> Option<TextRef<'a, 't>> {
        rows.slice(1..).iter().next_back()
    }

    let local = String::from("local");
    let mut rows = shorten(soa_vec![Text("static")]);
    rows.push(Text(&local));
    assert_eq!(*last(rows.as_slice()).unwrap().0, "local");
}
