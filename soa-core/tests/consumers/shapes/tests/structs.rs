//! Every form of struct, field, name and place.
#![deny(warnings, clippy::pedantic)]

use std::sync::Mutex;

use soa_core::prelude::*;

#[test]
fn tuple_unit_and_one_field_structs() {
    #[derive(Soa, Clone, Copy, Debug, PartialEq)]
    #[soa(derive(Debug, PartialEq))]
    struct Unit;
    #[derive(Soa)]
    struct Braces {}
    #[derive(Soa)]
    struct Parentheses();
    #[derive(Soa)]
    struct AllCold(#[soa(cold)] u8);
    #[derive(Soa)]
    struct Tuple(u8, #[soa(cold)] u16, #[soa(flatten)] Unit, u32);

    assert_eq!(format!("{:?}", soa_vec![Unit; 2]), "[Unit, Unit]");
    assert_eq!(soa_vec![Braces {}].iter().count() + soa_vec![Parentheses()].iter().count(), 2);
    assert_eq!(soa_vec![AllCold(3)].columns().0[0], 3);
    let rows = soa_vec![Tuple(1, 2, Unit, 3)];
    let TupleHotRef(first, (), _, last) = rows.iter_hot().next().unwrap();
    assert_eq!((*first, *last), (1, 3));
}

macro_rules! wide {
    ($($field:ident)*) => {
        #[derive(Soa, Clone, Debug, Default, PartialEq)]
        #[soa(derive(Clone, Debug, PartialEq))]
        struct Wide { $($field: u16),* }
    };
}

#[test]
fn more_columns_than_a_fast_loop_has_parameters() {
    wide! {
        a0 a1 a2 a3 a4 a5 a6 a7 b0 b1 b2 b3 b4 b5 b6 b7 c0 c1 c2 c3 c4 c5 c6 c7
        d0 d1 d2 d3 d4 d5 d6 d7 e0 e1 e2 e3 e4 e5 e6 e7 f0 f1 f2 f3 f4 f5 f6 f7
        g0 g1 g2 g3 g4 g5 g6 g7 h0 h1 h2 h3 h4 h5 h6 h7 i0 i1 i2 i3 i4 i5 i6 i7
        j0 j1 j2 j3 j4 j5 j6 j7 k0 k1 k2 k3 k4 k5 k6 k7 l0 l1 l2 l3 l4 l5 l6 l7
        m0 m1 m2 m3 m4 m5 m6 m7 n0 n1 n2 n3 n4 n5 n6 n7 o0 o1 o2 o3 o4 o5 o6 o7
        p0 p1 p2 p3 p4 p5 p6 p7
    }
    #[derive(Soa, Default)]
    struct Wider(#[soa(flatten)] Wide, u16);

    let mut rows: SoaVec<_> =
        (0..300).map(|key| Wider(Wide { a0: key, ..Wide::default() }, 0)).collect();
    rows.for_each_mut(|row| *row.0.p7 = *row.0.a0 + 1);
    rows.update(|row| row.1 = row.0.p7 + 1);
    assert!(rows.columns().1.iter().copied().eq(2..302));
}

#[test]
fn packed_structs() {
    #[derive(Soa, Clone, Copy, Debug, PartialEq)]
    #[soa(derive(Clone, Debug, PartialEq))]
    struct Inner(u64);
    #[derive(Soa, Clone, Copy, Debug, PartialEq)]
    #[soa(derive(Clone, Debug, PartialEq))]
    #[repr(C, packed)]
    struct Packed(u8, u32, #[soa(flatten)] Inner, #[soa(cold)] u64);
    #[derive(Soa)]
    #[repr(C, packed(2))]
    struct Owning(u8, String);

    let mut rows = soa_vec![Packed(1, 2, Inner(3), 4)];
    rows.update(|row| row.1 += 5);
    rows.for_each_mut(|row| *row.2.0 += 5);
    assert_eq!(rows, [Packed(1, 7, Inner(8), 4)]);
    assert_eq!(soa_vec![Owning(1, "a".into())].at(0).1, "a");
}

#[test]
fn fields_that_have_no_std_traits() {
    #[derive(Soa)]
    struct Task {
        done: Mutex<u8>,
        run: Box<dyn Fn(u8) -> u8 + Send>,
        raw: *const dyn std::fmt::Debug,
    }

    let mut rows = soa_vec![Task { done: Mutex::new(1), run: Box::new(|n| n + 1), raw: &0_u8 }];
    rows.for_each_mut(|task| *task.done.get_mut().unwrap() = (task.run)(4));
    assert_eq!(rows.pop().unwrap().done.into_inner().unwrap(), 5);
}

mod library {
    pub(crate) mod nested {
        #[derive(soa_core::Soa, Default)]
        pub(crate) struct Visible {
            pub(crate) open: u8,
            pub(super) near: u8,
            pub(in crate::library) far: u8,
            #[soa(flatten)]
            secret: Secret,
        }

        #[derive(soa_core::Soa, Default)]
        struct Secret(u8);
    }

    pub(crate) type Alias = nested::Visible;

    pub(crate) fn sum(row: nested::VisibleRef<'_>) -> u8 {
        row.open + row.near + row.far
    }
}

#[test]
fn flattened_types_from_other_modules_and_crates() {
    #[derive(Soa)]
    struct Ship {
        #[soa(flatten)]
        heading: strict_consumer::Heading,
        #[soa(flatten)]
        hull: library::Alias,
    }

    let heading = strict_consumer::turned(&[10]).remove(0);
    let mut rows = soa_vec![Ship { heading, hull: library::Alias::default() }];
    rows.for_each_mut(|ship| *ship.hull.open = 2);
    assert_eq!((rows.columns().heading.angle, library::sum(rows.at(0).hull)), (&[190][..], 2));
}

#[test]
fn awkward_names_and_other_attributes() {
    #[derive(Soa, Default, serde::Serialize)]
    #[serde(rename_all = "camelCase")]
    struct Names {
        len: u8,
        ptr: u8,
        index: u8,
        iter: u8,
        #[serde(rename = "kind")]
        r#type: u8,
        pos: u8,
        pos_mut: u8,
        #[cfg(any())]
        absent: NoSuchType,
        #[cfg(test)]
        #[cfg_attr(test, soa(cold))]
        present: u8,
    }

    let rows = soa_vec![Names { len: 7, r#type: 8, present: 9, ..Names::default() }];
    assert_eq!((rows.len(), *rows.at(0).len, *rows.at(0).r#type), (1, 7, 8));
    assert_eq!(rows.columns().present.get(0), Some(&9));
}

#[test]
#[allow(dead_code, non_camel_case_types)]
fn items_that_shadow_what_the_derive_uses() {
    struct PointRef;
    struct usize;
    struct bool;
    struct Option;
    trait Copy {}
    trait Send {}
    mod core {}

    #[derive(soa_core::Soa, Debug, PartialEq)]
    #[soa(prefix = "Spot", derive(Debug, PartialEq))]
    struct Point(u8);

    /// Views have no inherent methods, so any name is free.
    impl SpotMut<'_> {
        fn reborrow(&self) -> u8 {
            *self.0
        }
    }

    assert_eq!(soa_vec![Point(4)].at_mut(0).reborrow(), 4);
}

#[test]
fn inside_a_macro() {
    macro_rules! row {
        (
            $name:ident, $(#[$attribute:meta] $field:ident: $ty:ty),*; $align:literal, $layout:meta
        ) => {
            #[derive(Soa)]
            struct $name {
                $(#[$attribute] $field: $ty,)*
                #[soa(align = $align)]
                own: u8,
                #[soa($layout)]
                other: u8,
            }
        };
    }
    #[derive(Soa)]
    struct Inner(u8);
    row!(Made, #[soa(flatten)] inner: Inner, #[soa(cold)] text: &'static str; 64, group = "g");

    let rows = soa_vec![Made { inner: Inner(1), text: "a", own: 2, other: 3 }];
    assert_eq!((*rows.at(0).inner.0, *rows.at(0).text), (1, "a"));
    assert_eq!(rows.columns().own.as_ptr().addr() % 64, 0);
}
