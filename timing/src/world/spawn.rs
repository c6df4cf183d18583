//! The particle, and how a new one is drawn.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use soa_core::Soa;

use super::motion::{HEIGHT, WIDTH};

/// A named algorithm, so that a seed gives the same data everywhere.
pub type Random = Pcg64Mcg;

/// The particle of Horton's chapter, of 28 bytes.
#[allow(missing_docs, reason = "the fields' names say it all")]
#[derive(Soa, Clone, Copy, Debug, PartialEq)]
pub struct Particle {
    pub x: f32,
    pub y: f32,
    pub vel_x: f32,
    pub vel_y: f32,
    pub size: f32,
    pub color: [u8; 4],
    pub life: f32,
}

/// A generator that starts from `seed`.
pub fn random(seed: u64) -> Random {
    Random::seed_from_u64(seed)
}

/// The numbers below `count`, in a random order.
pub fn shuffled(count: usize, seed: u64) -> Vec<u32> {
    let mut order = Vec::from_iter(0..count as u32);
    order.shuffle(&mut random(seed));
    order
}

/// New particles, anywhere in the box.
pub fn particles(count: usize, seed: u64) -> impl Iterator<Item = Particle> {
    let mut random = random(seed);
    let spawn = move |_| {
        let size = random.random_range(8.0..=16.0);
        Particle {
            x: random.random_range(0.0..=WIDTH - size),
            y: random.random_range(0.0..=HEIGHT - size),
            vel_x: random.random_range(-400.0..=400.0),
            vel_y: random.random_range(-400.0..=400.0),
            size,
            color: [200, 150, 100, 255],
            life: 3.0,
        }
    };
    (0..count).map(spawn)
}
