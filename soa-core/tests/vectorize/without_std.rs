//! Without std, floats get their methods from a trait. std must be absent from the whole crate
//! graph to show that, so this builds a crate of its own.

use std::fs;
use std::path::Path;
use std::process::Command;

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
#[cfg_attr(miri, ignore = "runs cargo")]
fn the_import_of_a_float_trait_stays_in_use() {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("without_std");
    let library = env!("CARGO_MANIFEST_DIR");
    let manifest = format!(
        "[package]\nname = 'without-std'\nedition = '2024'\n[lib]\npath = 'lib.rs'\n[workspace]\n\
         [dependencies]\nsoa-core = {{ path = {library:?}, default-features = false }}\n"
    );
    fs::create_dir_all(&root).unwrap();
    fs::write(root.join("Cargo.toml"), manifest).unwrap();
    fs::write(root.join("lib.rs"), SOURCE).unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["check", "--offline", "--target-dir=target"]);
    // A sanitizer's flag would reach the proc macro too, which then cannot be loaded.
    cargo.env_remove("RUSTFLAGS");
    let output = cargo.current_dir(&root).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}
