//! Structs that `macro_rules!` writes, or whose types it writes.
#![deny(warnings, clippy::pedantic)]

use std::fmt::Debug;

use soa_core::prelude::*;

pub(crate) use soa_core as reexport;

#[test]
fn types_keep_their_grouping() {
    macro_rules! row {
        ($object:ty, $result:ty) => {
            #[derive(Soa)]
            struct Sink {
                out: &'static $object,
                #[soa(cold)]
                raw: *const $object,
                #[soa(flatten)]
                both: [&'static $object; 2],
                make: Box<dyn Fn() -> $result + Send>,
            }
        };
    }
    row!(dyn Debug + Sync, &'static dyn Debug);

    let rows = soa_vec![Sink { out: &1, raw: &2, both: [&3, &4], make: Box::new(|| &5) }];
    assert_eq!(format!("{:?} {:?}", rows.at(0).out, (rows.at(0).make)()), "1 5");
}

#[test]
fn expressions_keep_their_grouping() {
    struct Bytes<const N: usize>([u8; N]);
    macro_rules! row {
        ($len:expr, $negative:expr, $block:expr) => {
            #[derive(Soa)]
            struct Buffers {
                plain: [u8; $len * 2],
                #[soa(cold)]
                cold: [u8; $negative.unsigned_abs()],
                #[soa(flatten)]
                flattened: [u8; $len * 2],
                #[soa(flatten = soa_core::Xyzw<[f32; $len * 2]>)]
                mirrored: [f32; $len * 2],
                argument: Bytes<$block>,
            }
        };
    }
    row!(1 + 1, -3_isize, { 1 + 1 });

    let rows = soa_vec![Buffers {
        plain: [1; 4],
        cold: [2; 3],
        flattened: [3; 4],
        mirrored: [4.0; 4],
        argument: Bytes([5; 2]),
    }];
    assert_eq!((rows.at(0).plain, rows.at(0).argument.0), (&[1; 4], [5; 2]));
}

#[test]
fn the_library_by_way_of_dollar_crate() {
    macro_rules! row {
        ($name:ident, $parameter:ident, $len:ident) => {
            #[derive($crate::reexport::Soa)]
            #[soa(crate = $crate::reexport, derive(Clone))]
            struct $name<$parameter, const $len: usize> {
                #[soa(flatten)]
                array: [$parameter; $len],
                #[soa(flatten = $crate::reexport::Xy<_>)]
                mirrored: [f32; 2],
                #[soa(cold)]
                cold: u8,
            }
        };
    }
    row!(Dot, T, N);

    let rows = soa_vec![Dot { array: [1], mirrored: [2.0; 2], cold: 3 }];
    assert_eq!(rows.at(0).to_row().cold, 3);
}

#[test]
fn a_macro_as_the_type_of_each_kind_of_field() {
    macro_rules! same {
        ($ty:ty) => {
            $ty
        };
    }
    #[derive(Soa)]
    struct Inner<T>(T);
    #[derive(Soa)]
    struct Outer<'x, T: Iterator<Item = same!(u8)>>(
        same!(&'x str),
        #[soa(cold)] same!(T::Item),
        #[soa(flatten)] same!(Inner<T>),
        #[soa(flatten = soa_core::Xy<_>)] same!([f32; 2]),
    );

    let rows = soa_vec![Outer("a", 1, Inner(0..2), [3.0; 2])];
    assert_eq!((*rows.at(0).0, *rows.at(0).1), ("a", 1));
}
