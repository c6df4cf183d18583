//! Constants, macros, closures, traits and the other places where annotated code can stand.

use std::panic::Location;

use soa_core::{math, vectorize};

differential! {
    checks: constants, closures_capture_as_they_did, macro_fragments, recursion_and_traits, futures;

    use std::fmt::Debug;

    const SIZE: usize = 3.9_f32.clamp(0.0, 2.5) as usize;
    static LIMIT: u8 = { let x = 300.0_f64; x as u8 };

    #[derive(Debug)]
    enum Level { Only = { let x = 4.5_f32; x as isize } }

    struct Sized<const N: usize>;

    const fn level(x: f32, scale: &f32) -> u8 {
        match x { 0.0 => 0, 1.0 => 1, _ => (x.clamp(0.0, 9.0) * *scale) as u8 }
    }

    pub(super) fn constants() -> impl Debug {
        const INNER: u8 = level(20.0, &2.0);
        let bytes = [INNER; { let x = 2.5_f32; x as usize }];
        let _: Sized<SIZE> = Sized::<{ let x = 2.0_f32; x.clamp(0.0, 5.0) as usize }>;
        (bytes, LIMIT, Level::Only as u8, const { let x = 1.5_f32; x.clamp(2.0, 3.0) })
    }

    pub(super) fn closures_capture_as_they_did() -> impl Debug {
        let mut pair = (0.0_f32, String::new());
        let read = || pair.0.exp() as u8;
        pair.1.push('!');
        let detached = { let x = 0.0_f64; move || x.cos() };
        let function: fn(f32) -> f32 = |x: f32| x.clamp(0.0, 1.0);
        (read(), detached(), function(2.0), pair.1)
    }

    pub(super) fn macro_fragments() -> impl Debug {
        (super::doubled(1.25), vec![0.0_f32.exp(); 2.5_f32 as usize])
    }

    trait Falloff {
        fn strength(&self) -> f32;
        fn steps(&self, left: u8) -> u8 {
            if left == 0 { self.strength() as u8 } else { 1 + self.steps(left - 1) }
        }
    }

    impl Falloff for f32 {
        fn strength(&self) -> f32 { self.clamp(0.0, 5.0) }
    }

    pub(super) fn recursion_and_traits() -> impl Debug {
        let object: &dyn Falloff = &9.0_f32;
        object.steps(3)
    }

    async fn limited(x: &f32) -> u8 { x.clamp(0.0, 3.0) as u8 }

    pub(super) fn futures() -> impl Debug {
        let mut context = std::task::Context::from_waker(std::task::Waker::noop());
        std::pin::pin!(limited(&7.0)).poll(&mut context)
    }
}

macro_rules! doubling {
    ($x:ident, $sum:expr) => {
        #[vectorize]
        fn doubled($x: f32) -> (f32, u8, f32) {
            ($sum * 2.0, $sum as u8, $sum.clamp(0.0, 2.0))
        }
    };
}
doubling!(x, x + 1.0);

#[test]
fn a_macros_fragment_keeps_its_grouping() {
    assert_eq!(doubled(1.25), (4.5, 2, 2.0));
}

mod renamed {
    pub(super) use soa_core as columns;
}

#[vectorize]
#[vectorize(crate = "renamed::columns")]
fn annotated_twice(x: &f32) -> f32 {
    x.sin()
}

#[test]
fn the_crate_can_be_renamed_and_the_attribute_repeated() {
    for step in 0..100_u8 {
        assert_eq!(annotated_twice(&step.into()), math::sin(f32::from(step)));
    }
}

#[vectorize]
trait Wave {
    fn height(x: f32) -> f32 {
        x.sin()
    }
}

impl Wave for () {}

#[test]
fn a_trait_takes_the_attribute() {
    assert!((0..1000_u16).map(f32::from).all(|x| <()>::height(x) == math::sin(x)));
}

struct Probe;

impl Probe {
    #[track_caller]
    fn exp(&self) -> u32 {
        Location::caller().line()
    }
}

#[vectorize]
fn lines(probe: &Probe, choice: &u8) -> [u32; 2] {
    match *choice {
        0 => [probe.exp(), line!()],
        1 => [Probe.exp(), line!()],
        _ => [Location::caller().line(), line!()],
    }
}

#[test]
fn locations_are_the_users_own() {
    for choice in 0..3 {
        let [reported, actual] = lines(&Probe, &choice);
        assert_eq!(reported, actual);
    }
}
