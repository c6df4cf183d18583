//! Every lending loop and bulk operation, on odd rows, with and without a panic. Small, for Miri.

mod support;

use std::cell::Cell;
use std::mem::{ManuallyDrop, MaybeUninit};
use std::panic::resume_unwind;

use soa_core::{Mirror, Xy, prelude::*};

fn boom() -> ! {
    resume_unwind(Box::new(()))
}

#[track_caller]
fn caught(body: impl FnOnce()) {
    assert!(support::panics(body));
}

trait Odd: Soa + 'static {
    fn make(key: u32) -> Self;
    fn key(&self) -> u32;
}
fn keys<T: Odd>(v: &mut SoaVec<T>) -> Vec<u32> {
    let mut k = vec![];
    v.update(|r| k.push(r.key()));
    k
}
fn rows<T: Odd>(n: u32) -> SoaVec<T> {
    (0..n).map(T::make).collect()
}
fn bump<T: Odd>(r: &mut T) {
    *r = T::make(r.key() + 1)
}

#[derive(Soa, Clone, Copy)]
struct One(u32);

fn lend_every_way<T: Odd>() {
    let mut v = rows::<T>(3);
    v.update(bump);
    caught(|| {
        v.update(|r| {
            bump(r);
            if r.key() == 3 {
                boom()
            }
        })
    });
    assert_eq!(keys(&mut v), [2, 3, 3]);
    caught(|| {
        v.slice_mut(1..).update(|r| {
            bump(r);
            boom()
        })
    });
    caught(|| {
        v.update_at(0, |r| {
            bump(r);
            boom()
        })
    });
    caught(|| {
        v.update_pair(2, 1, |a, b| {
            std::mem::swap(a, b);
            bump(a);
            boom()
        })
    });
    assert_eq!(keys(&mut v), [3, 3, 5]);
    let (mut other, mut boxes, mut small) =
        (rows::<T>(3), [1, 2, 3].map(Box::new), [(1u8, 2u16); 3]);
    caught(|| {
        v.update_zip((&mut other, &mut boxes, &mut small), |r, (mut o, b, s)| {
            *r = o.replace(T::make(r.key()));
            drop(std::mem::replace(b, Box::new(0)));
            s.0 = 9;
            if r.key() == 1 {
                boom()
            }
        })
    });
    assert_eq!((keys(&mut v), keys(&mut other), small[1].0), (vec![0, 1, 5], vec![3, 3, 2], 9));
    let mut n = 0;
    caught(|| {
        v.for_each_zip_mut(other.as_mut_slice(), |mut r, mut o| {
            r.swap(&mut o);
            n += 1;
            if n == 2 {
                boom()
            }
        })
    });
    assert_eq!(keys(&mut v), [3, 3, 5]);
    caught(|| {
        v.for_each_mut(|mut r| {
            r.reborrow().replace(T::make(7));
            boom()
        })
    });
    caught(|| {
        v.update_then(
            |r| {
                bump(r);
                r.key() != 4
            },
            |r| {
                bump(r);
                if r.key() == 7 {
                    boom()
                }
            },
        )
    });
    assert_eq!(keys(&mut v), [9, 4, 7]);
    caught(|| {
        v.update_against(soa_vec![One(0), One(1)].as_slice(), |r, o| {
            bump(r);
            if o.0 == 1 {
                boom()
            }
        })
    });
    caught(|| {
        v.update_retain(|r| {
            bump(r);
            if r.key() == 9 {
                boom()
            }
            r.key() != 12
        })
    });
    assert_eq!(keys(&mut v), [6, 9]);
    v.append(&mut other);
    let mut n = 0u8;
    v.sort_by_key(|_| {
        n = n.wrapping_add(101);
        n
    });
    caught(|| v.sort_by(|_, _| boom()));
    v.rotate_left(2);
    v.reverse();
    v.swap(0, 3);
    v.permute(&[4, 3, 0, 1, 2]);
    {
        let (mut a, mut b) = v.split_at_mut(2);
        a.update(|x| b.update_at(1, |y| std::mem::swap(x, y)));
    }
    {
        let [mut a, mut b] = v.get_disjoint_mut([0, 4]).unwrap();
        a.swap(&mut b);
        let _ = a.into_ref();
    }
    v.splice(1..2, (0..3).map(T::make));
    v.extract_if(.., |_| true).next();
    v.insert(1, T::make(1));
    v.shrink_to_fit();
    assert_eq!(v.len(), 7);
    let mut it = v.into_iter();
    it.nth(1);
    it.as_mut_slice().update(bump);
    it.next_back();
}

/// Past the thresholds: `retain` by blocks (96), and blocks that grow in place (256).
fn long<T: Odd>() {
    let mut v = rows::<T>(100);
    v.reserve_exact(160);
    v.reserve_exact(300);
    caught(|| {
        v.update_retain(|r| {
            if r.key() == 98 {
                bump(r);
                boom()
            }
            r.key() != 3 && r.key() != 70
        })
    });
    assert_eq!(v.len(), 98);
    let mut n = 0;
    v.retain_mut(|_| {
        n += 1;
        n % 16 == 1
    });
    v.shrink_to_fit();
    assert_eq!(keys(&mut v), [0, 17, 33, 49, 65, 82, 99]);
}

macro_rules! odd { ($name:ident $(+ $long:ident)?: $t:ty, |$k:ident| $make:expr, |$r:ident| $key:expr) => {
    impl Odd for $t { fn make($k: u32) -> Self { $make } fn key(&self) -> u32 { let $r = self; $key } }
    #[test] fn $name() { lend_every_way::<$t>() }
    $(#[test] fn $long() { long::<$t>() })?
}}

#[derive(Soa)]
struct Boxes {
    a: Box<u32>,
    b: Option<Box<[u8]>>,
    #[soa(cold)]
    s: String,
    #[soa(group = "g")]
    c: Box<Cell<u32>>,
    #[soa(group = "g")]
    d: u8,
}
odd!(boxes + long_boxes: Boxes, |k| Boxes { a: Box::new(k), b: Some(Box::new([1])), s: "s".into(), c: Box::new(Cell::new(k)), d: 1 },
    |r| { r.c.set(r.c.get()); assert_eq!(r.b.as_ref().unwrap()[0] + r.s.len() as u8, 2); *r.a });

#[derive(Soa, Clone, Copy)]
struct Text {
    text: &'static str,
    pad: (u8, u32),
}
impl Mirror for Text {
    type Of = (&'static str, u8);
    fn split(v: Self::Of) -> Self {
        Text { text: v.0, pad: (v.1, 0) }
    }
    fn join(self) -> Self::Of {
        (self.text, self.pad.0)
    }
}
#[derive(Soa)]
struct Inner {
    x: u8,
    b: Box<u32>,
    #[soa(cold)]
    y: u64,
    #[soa(flatten = Xy<_, f64>)]
    p: [f64; 2],
}
#[derive(Soa)]
#[repr(C, packed)]
struct Packed {
    tag: u8,
    #[soa(flatten)]
    inner: Inner,
    #[soa(flatten = Text)]
    t: (&'static str, u8),
    #[soa(flatten)]
    e: [Box<u16>; 2],
    k: u32,
}
odd!(packed: Packed, |k| Packed { tag: 0, inner: Inner { x: 0, b: Box::new(k), y: 0, p: [1.0, 2.0] }, t: ("ab", 1), e: [Box::new(1), Box::new(2)], k },
    |r| { assert_eq!({ r.t }.0.as_bytes()[1], b'b'); r.k });

#[repr(align(4096))]
struct Page;
#[repr(align(128))]
struct Line(Box<u32>);
#[repr(align(16))]
struct Lane(u8);
#[derive(Soa)]
struct Aligned {
    a: u8,
    page: Page,
    line: Line,
    lane: Lane,
    #[soa(cold)]
    z: [u64; 0],
    #[soa(align = 512)]
    w: u16,
}
odd!(aligned + long_aligned: Aligned, |k| Aligned { a: 0, page: Page, line: Line(Box::new(k)), lane: Lane(1), z: [], w: 0 }, |r| *r.line.0 * r.lane.0 as u32);

#[derive(Soa)]
struct Raw {
    k: Cell<u32>,
    u: MaybeUninit<u64>,
    pad: (u8, u16),
    e: Option<f32>,
    r: &'static str,
    f: fn() -> u32,
    m: ManuallyDrop<Option<Box<u8>>>,
    odd: [u8; 3],
}
odd!(no_drop + long_no_drop: Raw, |k| Raw { k: Cell::new(k), u: MaybeUninit::uninit(), pad: (0, 0), e: None, r: "r", f: || 0, m: ManuallyDrop::new(None), odd: [0; 3] },
    |r| r.k.get() + (r.f)() + (r.r.as_bytes()[0] - b'r') as u32);

#[derive(Soa)]
struct Dropping {
    k: u32,
    #[soa(cold)]
    b: Box<u32>,
}
impl Drop for Dropping {
    fn drop(&mut self) {
        assert_eq!(self.k, *self.b)
    }
}
odd!(dropping: Dropping, |k| Dropping { k, b: Box::new(k) }, |r| r.k);

#[test]
fn more_columns_than_any_kernel_has() {
    #[derive(Soa)]
    struct Wide {
        #[soa(flatten)]
        a: [Option<Box<u8>>; 66],
        #[soa(flatten)]
        b: [u8; 66],
    }
    let mut v = soa_vec![Wide { a: [const { None }; 66], b: [0; 66] }];
    caught(|| {
        v.update(|r| {
            r.a[0] = Some(Box::new(1));
            r.a[65] = Some(Box::new(2));
            r.b[65] = 3;
            boom()
        })
    });
    caught(|| {
        v.for_each_mut(|mut r| {
            r.b[63] = 4;
            r.b[64] = 5;
            r.a[65] = Some(Box::new(6));
            boom()
        })
    });
    let r = v.pop().unwrap();
    assert_eq!((r.a[65].as_deref(), &r.b[63..]), (Some(&6), &[4, 5, 3][..]));
}

#[test]
fn zero_sized_and_empty() {
    thread_local!(static DROPS: Cell<u32> = const { Cell::new(0) });
    #[derive(Soa)]
    struct Z {
        p: Page,
        #[soa(cold)]
        q: Page,
        #[soa(flatten)]
        a: [Box<u8>; 0],
    }
    impl Drop for Z {
        fn drop(&mut self) {
            DROPS.set(DROPS.get() + 1)
        }
    }
    let mut v: SoaVec<Z> = (0..100).map(|_| Z { p: Page, q: Page, a: [] }).collect();
    let mut n = 0;
    v.update_retain(|_| {
        n += 1;
        n % 25 == 0
    });
    v.update(|_| ());
    v.rotate_left(1);
    v.permute(&[1, 0, 3, 2]);
    v.drain(1..2);
    drop(v);
    assert_eq!(DROPS.get(), 100);
    let mut e = SoaVec::<Aligned>::new();
    e.update(|_| ());
    e.update_zip(&mut [0u8; 0], |_, _| ());
    e.rotate_left(0);
    e.columns_mut();
    let mut b = rows::<Boxes>(2);
    b.shrink_to_fit();
    b.slice_mut(2..).update(|_| ());
    b.slice_mut(2..).into_columns();
    #[derive(Soa)]
    struct Never {
        n: std::convert::Infallible,
        x: u32,
    }
    let mut n = SoaVec::<Never>::with_capacity(3);
    n.update(|_| ());
    n.columns();
    n.update_retain(|_| true);
}
