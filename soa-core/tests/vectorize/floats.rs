//! Float methods become those of `math`, whatever form the receiver has.

use std::hint::black_box;

use soa_core::Kernel;
use soa_core::math;
use soa_core::prelude::*;

macro_rules! replaced {
    ($($name:ident($($argument:ident),*)),*) => {$(
        #[test]
        fn $name() {
            replaced!(@for f32, $name($($argument),*));
            replaced!(@for f64, $name($($argument),*));
        }
    )*};
    (@for $float:ident, $name:ident($($argument:ident),*)) => {{
        #[vectorize]
        fn spellings(mut x: $float, $($argument: $float),*) -> [impl std::fmt::Debug; 7] {
            let (copy, pair) = (x, (0, [x]));
            let (shared, exclusive) = (&copy, &mut x);
            [
                copy.$name($($argument),*),
                shared.$name($($argument),*),
                exclusive.$name($($argument),*),
                pair.1[0].$name($($argument),*),
                (copy * 1.0).$name($($argument),*),
                $float::$name(copy, $($argument),*),
                <$float>::$name(copy, $($argument),*),
            ]
        }
        for step in -300..300_i16 {
            let x = $float::from(step) / 77.0;
            $(let $argument = 1.3;)*
            let expected = [math::$name(x, $($argument),*); 7];
            assert_eq!(format!("{:?}", spellings(x, $($argument),*)), format!("{expected:?}"));
        }
    }};
}

replaced!(
    sin(),
    cos(),
    sin_cos(),
    tan(),
    asin(),
    acos(),
    atan(),
    atan2(y),
    exp(),
    exp2(),
    ln(),
    log2(),
    log10(),
    powf(y),
    cbrt(),
    exp_m1(),
    ln_1p(),
    sinh(),
    cosh(),
    tanh(),
    hypot(y),
    rem_euclid(y)
);

#[test]
fn powi_is_replaced_unless_its_exponent_is_constant() {
    const POWER: u8 = 100;
    #[vectorize]
    fn variable(x: f32, n: i32) -> [f32; 5] {
        let shared = &x;
        [x.powi(n), shared.powi(n), (x * 1.0).powi(n), x.powi(n.abs().abs()), f32::powi(x, n)]
    }
    #[vectorize]
    fn constant(x: f32) -> [f32; 4] {
        [x.powi(100), x.powi(POWER as i32), x.powi(-(1 - 101)), f32::powi(x, 100)]
    }
    let x = black_box(1.1_f32);
    assert_eq!(variable(x, 100), [math::powi(x, 100); 5]);
    // Miri adds random errors to std's result.
    if !cfg!(miri) {
        assert_ne!(x.powi(100), math::powi(x, 100));
        assert_eq!(constant(x), [x.powi(100); 4]);
    }
}

#[test]
fn powi_of_another_type_is_left_alone() {
    struct Unit(i8);
    impl Unit {
        fn powi(self, exponent: i8) -> Self {
            Self(self.0 * exponent)
        }
    }
    #[vectorize]
    fn twice(unit: Unit, exponent: i8) -> Unit {
        unit.powi(exponent).powi(exponent)
    }
    assert_eq!(twice(Unit(2), 3).0, 18);
}

#[test]
fn a_call_is_replaced_wherever_its_result_is_used() {
    #[vectorize]
    fn configured(x: f32) -> f32 {
        #[cfg(true)]
        {
            x.sin()
        }
        #[cfg(false)]
        {
            x
        }
    }
    #[vectorize]
    fn nested(x: f32, results: &mut Vec<f32>) {
        for choice in 0..3 {
            match choice {
                0 => results.push(x.sin()),
                1 => results.extend([&x].iter().map(|x| x.sin())),
                _ => results.extend(Some(x).map(|x| x.sin())),
            }
        }
    }
    for x in (0..1000_u16).map(f32::from) {
        let mut results = vec![configured(x)];
        nested(x, &mut results);
        assert_eq!(results, [math::sin(x); 4]);
    }
}

#[vectorize]
fn clamp(x: f32, min: f32, max: f32) -> f32 {
    x.clamp(min, max)
}

#[test]
fn clamp_keeps_nans_and_signed_zeros() {
    let values = [f32::NEG_INFINITY, -1.0, -0.0, 0.0, 0.5, f32::INFINITY, f32::NAN];
    for (x, min, max) in
        values.iter().flat_map(|&x| values.map(|min| values.map(|max| (x, min, max)))).flatten()
    {
        if min <= max {
            assert_eq!(clamp(x, min, max).to_bits(), x.clamp(min, max).to_bits());
        }
    }
}

#[test]
fn bad_bounds_panic_with_debug_assertions_and_otherwise_give_nan() {
    for (min, max) in [(2.0, 1.0), (f32::NAN, 1.0), (-1.0, f32::NAN)] {
        let outcome = std::panic::catch_unwind(|| clamp(0.0, black_box(min), max));
        assert_eq!(outcome.map(f32::is_nan).ok(), (!cfg!(debug_assertions)).then_some(true));
    }
}

#[test]
fn approx_chooses_the_faster_forms() {
    #[vectorize(approx)]
    fn spellings(x: f32) -> [f32; 4] {
        #[cfg_attr(true, vectorize)]
        fn accurate(x: f32) -> f32 {
            x.sin()
        }
        [x.sin(), (x * 1.0).sin(), f32::sin(x), accurate(x)]
    }
    let (fast, accurate) = (math::approx::sin(1e9), math::sin(1e9));
    assert_ne!(fast, accurate);
    assert_eq!(spellings(1e9), [fast, fast, fast, accurate]);
}

#[test]
fn rem_euclid_pairs_with_div_euclid() {
    #[vectorize]
    fn split(x: f32, size: f32) -> (f32, f32) {
        (x.div_euclid(size), x.rem_euclid(size))
    }
    for (x, size) in [(-0.3_f32, 0.1), (0.5, 0.1), (1e10, 360.0)] {
        assert_eq!(split(x, size), (x.div_euclid(size), x.rem_euclid(size)));
    }
}

#[derive(Soa, Clone, Copy, Debug, PartialEq)]
struct Wave {
    phase: f32,
    height: f64,
    level: u8,
}

#[vectorize]
impl Wave {
    fn step(&mut self) {
        self.phase = (self.phase + self.phase.cos()).rem_euclid(7.0);
        self.height = f64::from(self.phase.sin()).exp().powf(1.7).ln();
        self.level = (self.height.clamp(-1.0, 1.5) * 200.0) as u8;
    }
}

#[vectorize]
impl WaveMut<'_> {
    fn step(self) {
        *self.phase = (*self.phase + self.phase.cos()).rem_euclid(7.0);
        *self.height = f64::from(self.phase.sin()).exp().powf(1.7).ln();
        *self.level = (self.height.clamp(-1.0, 1.5) * 200.0) as u8;
    }
}

#[test]
fn every_kernel_gives_the_bits_of_a_plain_loop() {
    let wave = |step: i16| Wave { phase: f32::from(step) * 0.37, height: 0.0, level: 0 };
    let before = Vec::from_iter((-150..150).map(wave));
    let mut after = before.clone();
    after.iter_mut().for_each(|wave| black_box(wave).step());
    for kernel in Kernel::supported() {
        kernel.force();
        let (mut lent, mut viewed) = (SoaVec::from(before.clone()), SoaVec::from(before.clone()));
        lent.update(Wave::step);
        viewed.for_each_mut(|wave| wave.step());
        assert!(lent == after && viewed == after, "{kernel:?}");
    }
}
