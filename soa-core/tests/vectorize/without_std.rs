//! Without std, floats get their methods from a trait. std must be absent from the whole crate
//! graph to show that, so this builds a crate of its own.

use crate::scratch::Scratch;

const SOURCE: &str = "
    #![no_std]
    #![deny(warnings)]

    pub trait Real {
        fn sin(self) -> Self;
        fn powf(self, exponent: Self) -> Self;
    }

    impl Real for f32 {
        fn sin(self) -> Self { soa_core::math::sin(self) }
        fn powf(self, exponent: Self) -> Self { soa_core::math::powf(self, exponent) }
    }

    #[soa_core::vectorize]
    pub mod by_value {
        use crate::Real;
        pub fn wave(x: f32) -> f32 { x.sin() }
    }

    #[soa_core::vectorize]
    pub mod by_reference {
        use crate::Real;
        pub fn power(x: &f32) -> f32 { x.powf(2.0) }
    }

    #[soa_core::vectorize]
    pub fn with_no_trait(x: f64) -> u8 { x.exp().clamp(0.0, 9.0) as u8 }
";

#[test]
#[cfg_attr(any(emulated, miri, sanitizer), ignore = "runs cargo")]
fn the_import_of_a_float_trait_stays_in_use() {
    let files = [("src/lib.rs", SOURCE)];
    Scratch { name: "without-std", edition: "2024", manifest: "", files: &files }.cargo("check");
}
