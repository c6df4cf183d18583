//! Traits, impls and attributes of the user's own, which generated code has to live beside.
#![deny(warnings, clippy::pedantic)]

use soa_core::Ref;
use soa_core::prelude::*;

#[test]
fn a_blanket_trait_captures_no_call() {
    #[allow(dead_code)]
    trait Greedy: Sized {
        fn address(self) -> *mut u32 {
            std::ptr::null_mut()
        }
        fn field(self) {}
        fn finish(self) {}
        fn debug_struct(self) {}
    }
    impl<T> Greedy for T {}

    #[derive(Soa, Debug)]
    #[soa(derive(Debug))]
    struct Row {
        a: u32,
    }

    let mut rows = soa_vec![Row { a: 1 }];
    rows.for_each_mut(|row| *row.a += 1);
    assert_eq!(format!("{rows:?}"), "[Row { a: 2 }]");
}

#[test]
fn a_views_drop_does_not_write_behind_a_later_borrow() {
    #[derive(Soa)]
    struct Cell(u32);
    impl Drop for CellMut<'_> {
        fn drop(&mut self) {
            *self.0 += 1;
        }
    }
    impl Drop for CellColumnsMut<'_> {
        fn drop(&mut self) {
            self.0.fill(9);
        }
    }

    let mut rows = soa_vec![Cell(1)];
    assert_eq!(*rows.at_mut(0).into_ref().0, 1);
    assert_eq!(*SoaSliceMut::from_columns(rows.columns_mut()).unwrap().at(0).0, 1);
}

#[test]
fn types_that_hide_a_lifetime_or_a_parameter() {
    trait Holder {
        type Held;
    }
    impl Holder for dyn std::fmt::Debug {
        type Held = u8;
    }
    macro_rules! pointer {
        () => { *const dyn std::fmt::Debug };
    }
    type Watcher<T> = Box<dyn Fn(Ref<'_, T>) -> u8>;

    #[derive(Soa)]
    struct Hidden(<dyn std::fmt::Debug as Holder>::Held, pointer!());
    #[derive(Soa)]
    struct Watch<T: Soa>(Watcher<T>);
    #[derive(Soa)]
    struct SameName<I: Iterator, Item>(I::Item, #[soa(cold)] Item);
    #[derive(Soa)]
    struct Tail<'r#a, T: ?Sized>(&'r#a u8, T);

    let hidden = soa_vec![Hidden(1, &0_u8)];
    let watches = soa_vec![Watch::<Hidden>(Box::new(|row| *row.0))];
    assert_eq!(watches.at(0).0(hidden.at(0)), 1);
    assert_eq!(*soa_vec![SameName::<std::ops::Range<u8>, _>(2, 'x')].at(0).0, 2);
    assert_eq!(*soa_vec![Tail(&0, 3)].at(0).1, 3);
}

#[test]
fn views_that_hide_the_preludes_traits() {
    mod rows {
        use soa_core::prelude::*;

        #[derive(Soa, Clone, Copy)]
        struct Row(u8);
        #[derive(Soa)]
        #[soa(prefix = "ColumnsView")]
        struct Other;

        pub(super) fn sum() -> u8 {
            let mut rows = soa_vec![Row(1)];
            let first: RowRef<'_> = rows.at(0);
            first.to_row().0 + rows.at_mut(0).replace(Row(2)).0 + rows.columns_mut().reborrow().0[0]
        }
    }

    assert_eq!(rows::sum(), 4);
}

#[test]
fn a_struct_that_is_changed_harmlessly_after_the_derive() {
    #[derive(Soa)]
    #[hostile_macros::replace_with(#[repr(C, packed)] struct Tight { a: u8, b: u64, c: [u32; 2] })]
    struct Tight {
        a: u8,
        #[soa(cold)]
        b: u64,
        #[soa(flatten)]
        c: [u32; 2],
    }

    let mut rows = soa_vec![Tight { a: 1, b: 2, c: [3, 4] }];
    rows.update(|row| row.b += u64::from(row.a));
    let Tight { b, c, .. } = rows.remove(0);
    assert_eq!((b, c), (3, [3, 4]));
}

#[test]
fn a_type_parameter_does_not_replace_a_mirror() {
    #[derive(Soa)]
    struct Row<__SoaRowField0> {
        #[soa(flatten = soa_core::Xy<_>)]
        at: [f32; 2],
        other: __SoaRowField0,
    }

    let rows = soa_vec![Row { at: [1.0, 2.0], other: "text" }];
    assert_eq!((rows.columns().at.y, rows.columns().other), (&[2.0][..], &["text"][..]));
}
