//! Flattened arrays and mirrors, with the types of real maths crates.

use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::Command;

use soa_core::prelude::*;
use soa_core::{ArrayColumnsMut, Columns, Mirror, Xy, Xyz, Xyzw};

macro_rules! round_trips {
    ($($name:ident: $ty:ty as $mirror:ty = $components:expr, last $last:ident;)*) => {$(
        #[test]
        fn $name() {
            #[derive(Soa, Clone, Copy, Debug, PartialEq)]
            struct Row(#[soa(flatten = $mirror)] $ty, u8);

            let mut components = $components;
            let before = <$ty>::from(components);
            components.reverse();
            let after = <$ty>::from(components);

            let mut rows = soa_vec![Row(before, 0), Row(before, 1), Row(before, 2)];
            rows.update(|row| if row.1 == 1 { row.0 = after });
            rows.for_each_mut(|mut row| if *row.1 == 2 { row.0.set(after) });
            assert_eq!(rows, [Row(before, 0), Row(after, 1), Row(after, 2)]);
            assert_eq!((rows.at(0).0.get(), rows.at_mut(2).0.get()), (before, after));
            let (first, last) = (components[0], components[components.len() - 1]);
            assert_eq!(rows.columns().0.x, [last, first, first]);
            assert_eq!(rows.columns().0.$last, [first, last, last]);
        }
    )*};
}

round_trips! {
    glam_vec2: glam::Vec2 as Xy<_> = [1.0, 2.0], last y;
    glam_vec3: glam::Vec3 as Xyz<_> = [1.0, 2.0, 3.0], last z;
    glam_vec3a: glam::Vec3A as Xyz<_> = [1.0, 2.0, 3.0], last z;
    glam_vec4: glam::Vec4 as Xyzw<_> = [1.0, 2.0, 3.0, 4.0], last w;
    glam_dvec3: glam::DVec3 as Xyz<_, f64> = [1.0, 2.0, 3.0], last z;
    glam_ivec2: glam::IVec2 as Xy<_, i32> = [1, 2], last y;
    older_glam_vec3: glam_old::Vec3 as Xyz<_> = [1.0, 2.0, 3.0], last z;
    mint_vector: mint::Vector3<f32> as Xyz<_> = [1.0, 2.0, 3.0], last z;
    mint_point: mint::Point2<f64> as Xy<_, f64> = [1.0, 2.0], last y;
    nalgebra_vector: nalgebra::Vector3<f32> as Xyz<_> = [1.0, 2.0, 3.0], last z;
    nalgebra_point: nalgebra::Point4<f64> as Xyzw<_, f64> = [1.0, 2.0, 3.0, 4.0], last w;
    plain_array: [u8; 3] as Xyz<_, u8> = [1, 2, 3], last z;
    tuple: (f32, f32) as Xy<_> = [1.0, 2.0], last y;
}

#[derive(Soa, Clone, Debug, PartialEq)]
#[soa(derive(Clone, Debug, PartialEq))]
struct Spark {
    #[soa(flatten = Xy<_>)]
    pos: glam::Vec2,
    #[soa(flatten)]
    tags: [String; 2],
}

fn spark(x: f32, tag: &str) -> Spark {
    Spark { pos: glam::Vec2::new(x, -x), tags: [tag.into(), tag.to_uppercase()] }
}

#[test]
fn listed_traits_see_the_fields_own_type() {
    let plain = vec![spark(1.0, "a"), spark(2.0, "b")];
    let sparks = SoaVec::from(plain.clone());
    assert_eq!(format!("{sparks:?}"), format!("{plain:?}"));
    assert_eq!(sparks.clone(), plain);
    assert!(sparks.at(0) == sparks.at(0) && sparks.at(0) != sparks.at(1));
    assert_eq!(format!("{:?}", sparks.at(0).pos), "Xy { x: 1.0, y: -1.0 }");
    assert_eq!(format!("{:?}", sparks.at(0).tags), r#"["a", "A"]"#);
}

#[test]
fn any_slices_can_be_viewed_as_such_rows() {
    #[derive(Soa, Clone, Copy, Debug, PartialEq)]
    struct Sample(#[soa(flatten = Xy<_>)] glam::Vec2, #[soa(flatten)] [u8; 2]);

    let (x, y) = (&[1.0, 2.0][..], &[3.0, 4.0][..]);
    let pos = Columns::<Xy<glam::Vec2>> { x, y };
    let bytes = soa_core::ArrayColumns([&[5, 6][..], &[7, 8]]);
    let rows = SoaSlice::from_columns(SampleColumns(pos, bytes)).unwrap();
    assert_eq!(rows.at(1).to_row(), Sample(glam::Vec2::new(2.0, 4.0), [6, 8]));

    let (long, short) = (&mut [1, 2][..], &mut [3][..]);
    assert!(SoaSliceMut::from_columns(ArrayColumnsMut([long, short])).is_err());
}

#[test]
fn packed_rows_are_read_and_written_unaligned() {
    #[derive(Soa, Clone, Copy, Debug, PartialEq)]
    #[soa(derive(PartialEq, Debug))]
    #[repr(C, packed)]
    struct Packed(u8, #[soa(flatten = Xy<_, f64>)] glam::DVec2, #[soa(flatten)] [u64; 65]);

    let mut rows = soa_vec![Packed(1, glam::DVec2::ONE, [2; 65]); 3];
    rows.update(|row| *row = Packed(row.0, { row.1 } * 2.0, { row.2 }.map(|it| it + 1)));
    assert_eq!(rows, [Packed(1, glam::DVec2::splat(2.0), [3; 65]); 3]);
}

#[test]
fn generic_arrays_flatten() {
    #[derive(Soa, Clone, Debug, PartialEq)]
    #[soa(derive(Clone))]
    struct Samples<T, const N: usize>(#[soa(flatten)] [T; N]);

    fn swap_ends<T: Clone + Debug + PartialEq, const N: usize>(before: [T; N], after: [T; N]) {
        let mut rows = soa_vec![Samples(before); 2];
        rows.update(|row| row.0.swap(0, N - 1));
        assert_eq!(rows, soa_vec![Samples(after); 2]);
    }
    swap_ends([1, 2, 3], [3, 2, 1]);
    swap_ends(["a".to_owned(), "b".into()], ["b".into(), "a".into()]);
}

#[test]
fn a_panic_keeps_what_was_written_to_every_element() {
    #[derive(Soa, Clone, Copy, Debug, PartialEq)]
    struct Row(#[soa(flatten)] [u16; 70], #[soa(flatten = Xy<_>)] glam::Vec2);

    let mut rows = soa_vec![Row([0; 70], glam::Vec2::ZERO); 2];
    let lent = catch_unwind(AssertUnwindSafe(|| {
        rows.update(|row| {
            *row = Row([1; 70], glam::Vec2::X);
            panic!("expected");
        });
    }));
    let staged = catch_unwind(AssertUnwindSafe(|| {
        rows.slice_mut(1..).for_each_mut(|mut row| {
            row.replace(Row([2; 70], glam::Vec2::Y));
            panic!("expected");
        });
    }));
    assert!(lent.is_err() && staged.is_err());
    assert_eq!(rows, [Row([1; 70], glam::Vec2::X), Row([2; 70], glam::Vec2::Y)]);
}

#[test]
fn the_prelude_leaves_an_array_of_references_its_own_swap() {
    let (mut a, mut b) = (1, 2);
    let mut references = [&mut a, &mut b];
    references.swap(0, 1);
    assert_eq!(references, [&mut 2, &mut 1]);
}

#[test]
#[cfg_attr(any(emulated, miri), ignore = "it starts a process")]
fn a_conversion_that_panics_aborts() {
    #[derive(Soa, Clone, Copy)]
    struct Narrow(u8);

    impl Mirror for Narrow {
        type Of = u32;

        fn split(value: u32) -> Self {
            Self(value.try_into().expect("too wide"))
        }

        fn join(self) -> u32 {
            self.0.into()
        }
    }

    #[derive(Soa)]
    struct Row(String, #[soa(flatten = Narrow)] u32);

    const IN_CHILD: &str = "SOA_TEST_CHILD";
    if std::env::var_os(IN_CHILD).is_some() {
        let _ = catch_unwind(|| soa_vec![Row("a".into(), 1)].update(|row| row.1 = 300));
        return;
    }
    let mut child = Command::new(std::env::current_exe().unwrap());
    child.args(["a_conversion_that_panics_aborts", "--nocapture"]).env(IN_CHILD, "1");
    let output = child.output().unwrap();
    let printed = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success(), "{printed}");
    assert!(printed.contains("too wide") && printed.contains("a `Mirror` conversion"), "{printed}");
}

#[test]
fn every_element_of_a_long_array_is_lent_and_stored() {
    #[derive(Soa, Clone, Copy)]
    struct Samples(#[soa(flatten)] [u8; 70], u8);

    let start = std::array::from_fn(|index| index as u8);
    let mut rows = soa_vec![Samples(start, 0); 3];
    rows.update(|row| (row.0[69], row.1) = (row.0[69] + 1, row.0[64]));
    rows.for_each_mut(|row| *row.0.0[64] += 100);
    let mut expected = start;
    (expected[64], expected[69]) = (164, 70);
    assert!(rows.rows().all(|row| row.0 == expected && row.1 == 64));
}
