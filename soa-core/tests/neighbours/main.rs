//! `Grid`, and the methods that take one.

mod all_pairs;
mod costs;
mod rows;
#[path = "../support/mod.rs"]
mod support;

use std::sync::Mutex;

use soa_core::Kernel;

/// Numbers from 0 up to 1 that are the same in every run.
fn uniform(mut seed: u64) -> impl FnMut() -> f64 {
    move || {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (seed >> 11) as f64 / (1_u64 << 53) as f64
    }
}

/// Points spread evenly over a cube from 0 to `side`.
fn scattered<const N: usize>(len: usize, side: f64, seed: u64) -> Vec<[f64; N]> {
    let mut next = uniform(seed);
    (0..len).map(|_| std::array::from_fn(|_| next() * side)).collect()
}

/// `len`, or few enough for Miri.
const fn at_most(len: usize) -> usize {
    if cfg!(miri) && len > 20 { 20 } else { len }
}

fn in_each_kernel(mut test: impl FnMut()) {
    static FORCING: Mutex<()> = Mutex::new(());
    let _alone = FORCING.lock();
    for kernel in Kernel::supported() {
        kernel.force();
        test();
    }
}
