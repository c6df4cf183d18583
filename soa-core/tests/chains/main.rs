//! Chains, in every kernel. The model test has them against `Iterator`, with panics.

mod adaptors;
mod endings;
#[cfg(feature = "rayon")]
mod parallel;
#[path = "../support/mod.rs"]
mod support;

use std::sync::Mutex;

use soa_core::{Kernel, prelude::*};

#[derive(Soa, Clone, Debug, PartialEq)]
#[soa(derive(AsRow))]
struct Unit {
    mass: f32,
    team: u8,
    #[soa(cold)]
    name: String,
}

/// Masses of very different sizes, so that any change of order changes a sum.
fn units(len: usize) -> Vec<Unit> {
    let unit = |index: usize| {
        let hash = (index as u32).wrapping_mul(0x9e37_79b9);
        let mass = (hash.cast_signed() >> 8) as f32 / (1 << (hash % 23)) as f32;
        Unit { mass, team: (hash >> 13) as u8 % 4, name: index.to_string() }
    };
    (0..len).map(unit).collect()
}

/// Runs `test` in each kernel, on lengths around each block size.
fn everywhere(test: impl Fn(Vec<Unit>, SoaVec<Unit>)) {
    static FORCING: Mutex<()> = Mutex::new(());
    let _alone = FORCING.lock();
    let lens = [0, 1, 17, 65, 63, 64, 255, 256, 257, 1000];
    for kernel in Kernel::supported() {
        kernel.force();
        for len in lens.into_iter().take(if cfg!(miri) { 3 } else { lens.len() }) {
            test(units(len), units(len).into());
        }
    }
}
