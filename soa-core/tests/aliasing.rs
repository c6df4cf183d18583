//! References and pointers that must stay valid beside a loop. Miri sees more of this than a plain run.

use std::cell::{Cell, RefCell};
use std::mem::forget;

use soa_core::prelude::*;

#[test]
#[allow(unsafe_code)]
fn update_keeps_a_raw_pointer_into_a_box_valid() {
    #[derive(Soa)]
    struct Node(Box<u32>, u32);

    let mut nodes = soa_vec![Node(Box::new(1), 0)];
    let pointer = &raw mut **nodes.at_mut(0).0;
    nodes.update(|node| node.1 += 1);
    // SAFETY: the box is alive, and nothing has borrowed its contents since.
    unsafe { *pointer += 1 };
    assert_eq!((**nodes.at(0).0, *nodes.at(0).1), (2, 1));
}

#[test]
fn unique_references_as_fields() {
    #[derive(Soa)]
    #[soa(derive(AsRow))]
    struct R<'x> {
        r: &'x mut u32,
        s: &'x mut [u8],
        #[soa(cold)]
        c: &'x mut Cell<u8>,
        o: Option<&'x mut u32>,
    }
    let (mut a, mut b, mut s, mut t, mut c, mut d) =
        (1, 2, [0; 2], [0; 2], Cell::new(0), Cell::new(0));
    let mut v = soa_vec![
        R { r: &mut a, s: &mut s, c: &mut c, o: None },
        R { r: &mut b, s: &mut t, c: &mut d, o: None }
    ];
    {
        let held: &u32 = v.at(0).r;
        let g = v.at(0).as_row();
        let h = v.at(0).as_row();
        g.c.set(1);
        h.c.set(2);
        v.at(0).c.set(3);
        assert_eq!(*held + *g.r + *h.r, 3);
    }
    v.update(|r| {
        *r.r += 1;
        r.s[0] = 1
    });
    v.for_each_mut(|r| {
        **r.r += 1;
        r.s[1] = 1
    });
    v.update_pair(0, 1, |x, y| std::mem::swap(&mut x.r, &mut y.r));
    v.sort_by_key(|r| **r.r);
    v.retain_mut(|r| {
        **r.r += 1;
        true
    });
    drop(v);
    assert_eq!((a, b), (4, 5));
}

#[test]
fn borrowed_columns() {
    #[derive(Soa)]
    struct R {
        b: Box<u8>,
        #[soa(flatten)]
        a: [u8; 2],
        z: (),
    }
    let (mut b, mut bytes, mut z) = ([3, 1, 2].map(Box::new), [0u8; 6], [(); 3]);
    let (lo, hi) = bytes.split_at_mut(3);
    let mut columns = RColumnsMut { b: &mut b, a: soa_core::ArrayColumnsMut([lo, hi]), z: &mut z };
    for _ in 0..2 {
        let mut s = SoaSliceMut::from_columns(columns.reborrow()).unwrap();
        s.update(|r| {
            let next = Box::new(*r.b + 1);
            r.b = next;
            r.a[1] += 1
        });
        s.sort_by_key(|r| **r.b);
        SoaSliceMut::from_columns(s.columns_mut().a).unwrap().update(|a| a[0] += 1);
        s.for_each_mut(|r| **r.b += 1);
        *columns.b[0] += 0;
    }
    assert_eq!((*b[0], bytes), (5, [2; 6]));
}

#[test]
fn forgotten_iterators() {
    #[derive(Soa)]
    struct R<'a>(&'a mut u8, Guard<'a>);
    struct Guard<'a>(&'a Cell<u8>);
    impl Drop for Guard<'_> {
        fn drop(&mut self) {
            self.0.set(self.0.get() + 1);
            assert_eq!(self.0.get(), 1)
        }
    }
    for way in 0..3 {
        let (mut bytes, counts) = ([0; 4], [const { Cell::new(0) }; 4]);
        let mut v: SoaVec<R> = bytes.iter_mut().zip(&counts).map(|(b, c)| R(b, Guard(c))).collect();
        match way {
            0 => {
                let mut d = v.drain(1..3);
                d.next();
                forget(d)
            }
            1 => {
                let mut d = v.extract_if(1.., |_| true);
                d.next();
                forget(d)
            }
            _ => {
                let mut d = v.splice(1..3, None);
                d.next_back();
                forget(d)
            }
        }
        v.update(|r| *r.0 += 1);
    }
}

#[test]
fn a_reading_loop_allows_for_cells_reached_two_ways() {
    #[derive(Soa, Default)]
    struct Counter(Cell<u32>, #[soa(cold)] RefCell<String>);

    let rows = SoaVec::from_iter((0..3).map(|_| Counter::default()));
    let poke = |row: CounterRef<'_>| {
        rows.at(0).0.set(rows.at(0).0.get() + 1);
        rows.at(1).1.borrow_mut().push('x');
        row.0.get()
    };
    assert_eq!(rows.sum_of(poke), 1);
    assert_eq!(rows.count(|row| poke(row) == 4), 1);
    assert_eq!(rows.argmax_by_key(poke), Some(0));
    assert_eq!(rows.indices_where(|row| poke(row) == 10), [0]);
    assert_eq!(rows.argsort_by_key(poke), [1, 2, 0]);
    assert_eq!(rows.at(1).1.borrow().len(), 15);
}

#[test]
fn threads_share_halves_and_grouped_columns() {
    #[derive(Soa)]
    struct Unit(Box<u8>, #[soa(group = "g")] u8, #[soa(group = "g")] u16);

    let mut rows = SoaVec::from_iter((0..3).map(|key| Unit(Box::new(key), 0, 0)));
    let (mut front, mut back) = rows.split_at_mut(1);
    std::thread::scope(|scope| {
        scope.spawn(|| front.update(|unit| *unit.0 += 9));
        back.sort_by_key(|unit| !**unit.0);
    });
    let UnitColumnsMut(_, bytes, shorts) = rows.columns_mut();
    std::thread::scope(|scope| {
        scope.spawn(|| bytes.into_iter().for_each(|byte| *byte += 1));
        shorts.into_iter().for_each(|short| *short += 2);
    });
    assert!(rows.into_iter().map(|it| (*it.0, it.1, it.2)).eq([(9, 1, 2), (2, 1, 2), (1, 1, 2)]));
}
