//! `as_row`: which rows have it, and that nothing which uses it clones.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
use std::hash::{BuildHasher, DefaultHasher, RandomState};
use std::rc::Rc;
use std::sync::Arc;

use glam::Vec3;
use soa_core::{SoaAsRow, Xyz, prelude::*};

#[derive(Soa, Clone, Copy, Debug, Default, PartialEq)]
struct Point(f32, f32);

#[derive(Soa, Debug, Default, PartialEq)]
#[soa(derive(AsRow))]
struct Label(String, #[soa(cold)] u8);

#[derive(Clone, Copy, Default)]
struct CopyHasher;

impl BuildHasher for CopyHasher {
    type Hasher = DefaultHasher;

    fn build_hasher(&self) -> DefaultHasher {
        DefaultHasher::new()
    }
}

type Aliased = Option<(String, [u8; 2])>;

#[derive(Soa, Debug, Default, PartialEq)]
#[soa(derive(AsRow))]
struct Everything<'a, T, C: Copy> {
    owned: (String, Vec<T>, Box<[Cell<u8>]>),
    counted: (Rc<RefCell<u8>>, Arc<str>),
    queues: (VecDeque<T>, LinkedList<T>),
    sorted: (BTreeMap<u8, T>, BTreeSet<u8>),
    borrowed: (&'a str, Option<&'a mut T>),
    nested: Option<[(Point, Option<String>); 2]>,
    aliased: Aliased,
    copied: C,
    #[soa(flatten)]
    point: Point,
    #[soa(flatten)]
    label: Label,
    #[soa(flatten)]
    names: [String; 2],
    #[soa(flatten = Xyz<_>)]
    pos: Vec3,
    #[soa(group = "pair")]
    grouped: String,
}

fn first<T: SoaAsRow, R>(rows: &SoaVec<T>, look: impl FnOnce(&T) -> R) -> R {
    look(&rows.at(0).as_row())
}

#[test]
fn each_listed_type_reads_back() {
    let make = |number| Everything {
        owned: ("a".into(), vec![1], [Cell::new(2)].into()),
        counted: (Rc::default(), "b".into()),
        queues: ([3].into(), [4].into()),
        sorted: ([(5, 6)].into(), [7].into()),
        borrowed: ("c", Some(number)),
        nested: Some([(Point(8.0, 9.0), None), (Point(1.0, 2.0), Some("d".into()))]),
        aliased: Some(("e".into(), [3, 4])),
        copied: 'f',
        point: Point(5.0, 6.0),
        label: Label("g".into(), 7),
        names: ["h".into(), "i".into()],
        pos: Vec3::new(1.0, 2.0, 3.0),
        grouped: "j".into(),
    };
    let (mut stored, mut expected) = (10, 10);
    let (mut rows, expected) = (soa_vec![make(&mut stored)], make(&mut expected));
    assert!(first(&rows, |row| *row == expected));
    assert_eq!(*rows.at_mut(0).as_row(), expected);
    assert_eq!(*rows.at(0).label.as_row(), expected.label);
    assert_eq!(*rows.at(0).point.as_row(), expected.point);
    // The column's own `&mut` is still good.
    **rows.at_mut(0).borrowed.1.as_mut().unwrap() += 1;
    drop(rows);
    assert_eq!(stored, 11);
}

#[test]
fn a_cell_behind_a_pointer_is_the_real_one() {
    #[derive(Soa)]
    #[soa(derive(AsRow))]
    struct Hashed(HashMap<u8, Cell<u8>>, HashSet<u8, CopyHasher>, BinaryHeap<u8>);

    let rows = soa_vec![Hashed([(1, Cell::new(0))].into(), HashSet::from_iter([2]), [3].into())];
    let (once, twice) = (rows.at(0).as_row(), rows.at(0).as_row());
    once.0[&1].set(5);
    assert_eq!((twice.0[&1].get(), rows.at(0).0[&1].get()), (5, 5));
    assert!(once.1.contains(&2) && once.2.peek() == Some(&3));
}

#[test]
fn a_row_that_implements_drop_is_not_dropped() {
    #[derive(Soa)]
    #[soa(derive(AsRow))]
    struct Counted<'a>(&'a Cell<u32>);

    impl Drop for Counted<'_> {
        fn drop(&mut self) {
            self.0.set(self.0.get() + 1);
        }
    }

    let drops = Cell::new(0);
    let rows = soa_vec![Counted(&drops)];
    assert_eq!(first(&rows, |row| row.0.get()), 0);
    drop(rows);
    assert_eq!(drops.get(), 1);
}

#[test]
fn a_packed_row_reads_back() {
    #[derive(Soa)]
    #[soa(derive(AsRow))]
    #[repr(C, packed)]
    struct Packed(u8, u64, Box<u8>);

    let rows = soa_vec![Packed(1, 2, Box::new(3))];
    assert_eq!(first(&rows, |row| (row.0, row.1)), (1, 2));
}

#[test]
fn a_row_without_clone_prints_and_compares_with_its_own_impls() {
    #[derive(Soa)]
    #[soa(derive(AsRow))]
    struct Word(String);

    impl std::fmt::Debug for Word {
        fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            write!(out, "<{}>", self.0)
        }
    }

    impl PartialEq for Word {
        fn eq(&self, other: &Self) -> bool {
            self.0.eq_ignore_ascii_case(&other.0)
        }
    }

    let words = soa_vec![Word("a".into()), Word("A".into())];
    assert_eq!(format!("{words:?} {:?}", words.at(1).as_row()), "[<a>, <A>] <A>");
    assert!(words.at(0) == words.at(1) && words == [Word("A".into()), Word("a".into())]);
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
struct NeverCloned(u8);

#[derive(Soa, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[soa(derive(AsRow))]
struct Card(Box<NeverCloned>);

fn cards<C: FromIterator<Card>>(ranks: &[u8]) -> C {
    ranks.iter().map(|&rank| Card(Box::new(NeverCloned(rank)))).collect()
}

#[test]
fn printing_comparing_hashing_and_saving_match_vec_with_no_clone() {
    let hands: [&[u8]; 5] = [&[], &[1], &[1, 2], &[1, 3], &[2, 0, 0]];
    let hasher = RandomState::new();
    for hand in hands {
        let (ours, theirs): (SoaVec<Card>, Vec<Card>) = (cards(hand), cards(hand));
        assert_eq!(format!("{ours:?}"), format!("{theirs:?}"));
        assert_eq!(hasher.hash_one(&ours), hasher.hash_one(&theirs));
        assert_eq!(ours.is_sorted(), theirs.is_sorted());
        #[cfg(feature = "serde")]
        assert_eq!(serde_json::to_vec(&ours).unwrap(), serde_json::to_vec(&theirs).unwrap());
        for other in hands {
            let others: SoaVec<Card> = cards(other);
            assert_eq!(ours == others, hand == other);
            assert_eq!(ours.cmp(&others), hand.cmp(other));
            assert_eq!(ours.partial_cmp(&others), hand.partial_cmp(other));
        }
    }
}

#[test]
fn sorting_and_searching_do_not_clone() {
    let shuffled = || cards::<SoaVec<Card>>(&[3, 1, 2]);
    let (mut stable, mut unstable) = (shuffled(), shuffled());
    stable.sort();
    unstable.sort_unstable();
    assert!(stable == cards::<Vec<Card>>(&[1, 2, 3]) && unstable == stable);
    assert_eq!(stable.binary_search(&Card(Box::new(NeverCloned(3)))), Ok(2));
    assert_eq!(shuffled().select_nth_unstable(1).1.0.0, 2);
}

#[test]
fn a_row_s_own_impls_win_over_listed_ones() {
    #[derive(Soa)]
    #[soa(derive(AsRow, Clone, Debug, PartialEq))]
    struct Login {
        copies: u8,
        token: String,
    }

    impl Clone for Login {
        fn clone(&self) -> Self {
            Self { copies: self.copies + 1, token: self.token.clone() }
        }
    }

    impl std::fmt::Debug for Login {
        fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            write!(out, "Login({})", self.copies)
        }
    }

    impl PartialEq for Login {
        fn eq(&self, other: &Self) -> bool {
            self.token == other.token
        }
    }

    impl Drop for Login {
        fn drop(&mut self) {
            self.token.clear();
        }
    }

    #[derive(Soa, Clone, Debug)]
    #[soa(derive(Clone, Debug))]
    struct Outer(Cell<u8>, #[soa(flatten)] Login);

    let mut logins = soa_vec![Login { copies: 0, token: "hidden".into() }];
    logins.extend_from_within(..);
    assert_eq!(format!("{:?} {:?}", logins.clone(), logins.at(0)), "[Login(1), Login(2)] Login(0)");
    assert!(logins.at(0) == logins.at(1) && logins == logins.to_vec());
    let outer = soa_vec![Outer(Cell::new(0), logins.at(0).to_row())].clone();
    assert_eq!(format!("{outer:?}"), "[Outer(Cell { value: 0 }, Login(2))]");
}

#[test]
fn generic_code_needs_only_as_row() {
    fn shown_in_order<T: SoaAsRow + Ord + std::fmt::Debug>(mut rows: SoaVec<T>) -> String {
        rows.sort();
        rows.dedup();
        format!("{rows:?}")
    }

    assert_eq!(
        shown_in_order(cards::<SoaVec<_>>(&[2, 1, 2])),
        format!("{:?}", cards::<Vec<_>>(&[1, 2]))
    );
}

#[test]
fn a_type_of_allowed_fields_is_allowed() {
    #[derive(AsRowField, Clone, Debug, PartialEq)]
    enum Material<T> {
        Plain,
        Metal { fuzz: f32, at: Point },
        Layered(Texture, Option<Box<Self>>, Vec<T>),
    }

    #[derive(AsRowField, Clone, Debug, PartialEq)]
    struct Texture(Arc<[u8]>, (Point, String));

    #[derive(AsRowField)]
    #[repr(C, packed)]
    struct Packed(u8, Box<u8>);

    #[derive(AsRowField)]
    enum Never {}

    #[derive(Soa)]
    #[soa(derive(AsRow))]
    struct Sphere([Option<Material<u8>>; 3], #[soa(cold)] Label, Packed, Option<Never>);

    let texture = Texture([1].into(), (Point(1.0, 2.0), "a".into()));
    let materials = [
        Material::Plain,
        Material::Metal { fuzz: 0.5, at: Point(3.0, 4.0) },
        Material::Layered(texture, Some(Box::new(Material::Plain)), vec![2]),
    ]
    .map(Some);
    let rows =
        soa_vec![Sphere(materials.clone(), Label("b".into(), 5), Packed(6, Box::new(7)), None)];
    assert!(first(&rows, |row| row.0 == materials && row.1.0 == "b" && row.2.0 == 6));
}

/// Under Miri, this fails if a `Box` is copied as its own type.
#[test]
fn a_copy_leaves_references_into_the_columns_valid() {
    #[derive(Soa, Default)]
    #[soa(derive(AsRow))]
    struct Inner(Box<RefCell<String>>);

    #[derive(Soa, Default)]
    #[soa(derive(AsRow))]
    struct Boxes {
        cell: Box<Cell<u32>>,
        pair: (Box<u8>, u8),
        #[soa(flatten)]
        inner: Inner,
        #[soa(flatten)]
        cells: [Box<Cell<u8>>; 2],
        #[soa(cold)]
        cold: Box<u8>,
    }

    fn bump(guard: impl std::ops::Deref<Target = Boxes>, same: &Cell<u32>) {
        same.set(5);
        guard.cell.set(guard.cell.get() + 1);
    }

    let mut rows = soa_vec![Boxes::default()];
    for _ in 0..2 {
        let row = rows.at(0);
        let (cell, byte, cold): (&Cell<u32>, &u8, &u8) = (row.cell, &row.pair.0, row.cold);
        let loan = row.inner.0.borrow();
        let (once, twice) = (row.as_row(), Box::new(row.as_row()));
        once.cell.set(1);
        twice.cell.set(2);
        once.cells[1].set(1);
        row.cells[1].set(2);
        bump(row.as_row(), cell);
        assert_eq!(
            (once.cell.get(), twice.cells[1].get(), *byte, *cold, loan.len()),
            (6, 2, 0, 0, 0)
        );
        drop((twice, loan));
        rows.update(|row| *row.cell.get_mut() = 0);
    }
}
