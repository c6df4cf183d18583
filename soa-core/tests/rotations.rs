//! `Quaternion`, `from_angle` and `as_integers` against glam, and fields that are flattened with `from`.

use glam::{DQuat, DVec3, I64Vec2, IVec3, Quat, U8Vec4, UVec2, Vec2, Vec3, Vec3A, Vec4};
use soa_core::prelude::*;
use soa_core::{Kernel, Quaternion, math};

fn vectors() -> impl Iterator<Item = DVec3> + Clone {
    let count = if cfg!(miri) { 3 } else { 40 };
    (0..count).map(f64::from).map(|n| DVec3::new(n.sin(), (n * 2.3).cos(), (n * 0.7).sin()) * 2.5)
}

#[track_caller]
fn assert_close(found: Quaternion<f64>, expected: DQuat) {
    let is_close = DQuat::from_array(found.into()).abs_diff_eq(expected, 1e-7);
    assert!(is_close, "{found:?} is not {expected:?}");
}

#[test]
fn arithmetic_agrees_with_glam() {
    for (u, v) in vectors().flat_map(|u| vectors().skip(1).map(move |v| (u, v * 0.9))) {
        let (a, b) = (DQuat::from_scaled_axis(u), DQuat::from_scaled_axis(v));
        let (mut p, q) = (Quaternion::of(a), Quaternion::from(b.to_array()));
        assert_close(Quaternion::from_scaled_axis(u), a);
        assert_close(Quaternion::from_axis_angle(u.normalize(), u.length()), a);
        assert_close(p * q, a * b);
        assert_close(p + q * 3.0, a + b * 3.0);
        assert_close(-p - q, -a - b);
        assert_close(p.conjugate(), a.inverse());
        assert_close((p + q * 3.0).normalize(), (a + b * 3.0).normalize());
        assert_close(p.lerp(q, 0.3), a.lerp(b, 0.3));
        assert_close(p.slerp(q, 0.3), a.slerp(b, 0.3));
        assert!((p.dot(q) - a.dot(b)).abs() < 1e-12);
        assert!(p.rotate(v).abs_diff_eq(a * v, 1e-12));
        p *= q;
        assert_close(p, a * b);
    }
}

#[test]
fn no_turn_gives_no_nan() {
    assert_eq!(Quaternion::from_scaled_axis(Vec3::ZERO), Quaternion::default());
    assert_eq!(Quaternion::from_scaled_axis(Vec3::splat(1e-30)), Quaternion::IDENTITY);
    for start in vectors().map(Quaternion::from_scaled_axis).chain([Quaternion::IDENTITY]) {
        for end in [start, -start] {
            assert_close(start.slerp(end, 0.4), DQuat::from_array(start.into()));
        }
    }
}

#[test]
fn a_length_whose_square_is_subnormal() {
    let x = 1.0 / (1_u128 << 70) as f32;
    assert_eq!(Quaternion::from_xyzw(x, 0.0, 0.0, 0.0).length(), x);
}

#[test]
fn vectors_agree_with_glam() {
    for x in [0.0, -0.9, 2.5, -7.5, 300.0, 3e9, -3e9, 1e30, f32::INFINITY, f32::NAN] {
        let v = Vec4::new(x, -x, x * 0.5, 1.0);
        let (two, three) = (Vec2::new(x, -x), v.truncate());
        assert_eq!(math::as_integers::<U8Vec4, _, _, 4>(v), v.as_u8vec4());
        assert_eq!(math::as_integers::<IVec3, _, _, 3>(three), three.as_ivec3());
        assert_eq!(math::as_integers::<UVec2, _, _, 2>(two), two.as_uvec2());
        assert_eq!(math::as_integers::<I64Vec2, _, _, 2>(two.as_dvec2()), two.as_i64vec2());
    }
    for angle in vectors().map(|v| v.x as f32 * 9.0) {
        let found: [Vec2; 2] = [math::from_angle(angle), math::approx::from_angle(angle)];
        assert!(found.iter().all(|it| it.abs_diff_eq(Vec2::from_angle(angle), 1e-5)));
    }
}

#[derive(Soa, Clone, Copy, Debug, PartialEq)]
#[soa(derive(Clone, Debug, Fields, PartialEq))]
struct Ship {
    #[soa(flatten = Xyzw<_>, from = Quat::from_array)]
    rotation: Quat,
    #[soa(flatten)]
    spin: Quaternion,
    #[soa(flatten = Xyz<_>)]
    pos: Vec3A,
}

impl Ship {
    fn new(v: DVec3) -> Self {
        let v = v.as_vec3();
        let spin = Quaternion::from_scaled_axis(v * 0.1);
        Self { rotation: Quat::from_scaled_axis(v), spin, pos: v.into() }
    }

    fn step(&mut self) {
        let rotation = Quaternion::of(self.rotation).slerp(self.spin, 0.2) * self.spin;
        self.rotation = Quat::from_array(rotation.normalize().to_array());
        self.pos = rotation.rotate(self.pos);
    }
}

#[test]
fn every_kernel_gives_the_bits_of_a_plain_loop() {
    let before = Vec::from_iter(vectors().map(Ship::new));
    let mut after = before.clone();
    after.iter_mut().for_each(|ship| std::hint::black_box(ship).step());
    for kernel in Kernel::supported() {
        kernel.force();
        let mut ships = SoaVec::from(before.clone());
        ships.update(Ship::step);
        assert_eq!(ships, after, "{kernel:?}");
    }
}

#[test]
fn a_field_built_by_a_function_has_the_views_of_its_mirror() {
    let mut ships = soa_vec![Ship::new(DVec3::ONE); 2];
    let rotation = Quat::from_xyzw(1.0, 2.0, 3.0, 4.0);
    ships.at_mut(1).rotation.set(rotation);
    assert_eq!(ships.at(1).rotation.get(), rotation);
    assert_eq!(ships.at(1).rotation.to_string(), rotation.to_string());
    assert_eq!((ships.columns().rotation.x[1], ships.columns().rotation.w[1]), (1.0, 4.0));
    assert_eq!(ships.clone().pop(), Some(Ship { rotation, ..Ship::new(DVec3::ONE) }));
}

#[test]
fn from_suits_other_components_and_generic_rows() {
    #[derive(Soa, Debug, PartialEq)]
    struct Row<T>(
        #[soa(from = DQuat::from_array, flatten = Xyzw<_, f64>)] DQuat,
        #[soa(flatten = Xy<_>, from = Vec2::from_array)] Vec2,
        T,
    );
    let row = || Row(DQuat::from_xyzw(1.0, 2.0, 3.0, 4.0), Vec2::new(5.0, 6.0), "name");
    assert_eq!(soa_vec![row()].pop(), Some(row()));
}
