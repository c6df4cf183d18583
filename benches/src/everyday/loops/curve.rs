//! A looping animation that samples a baked curve.

use soa_core::{Soa, SoaVec};

use super::vectorize;
use crate::harness::{Rng, Scene};

#[derive(Soa, Clone, Copy, Debug)]
pub(crate) struct Track {
    phase: f32,
    speed: f32,
    scale: f32,
    value: f32,
    target: u32,
}

const KEYS: usize = 33;

#[vectorize]
fn baked() -> Vec<f32> {
    (0..KEYS).map(|i| (i * (32 - i)) as f32 / 256.0).collect()
}

#[vectorize]
impl Track {
    fn new(r: &mut Rng) -> Self {
        Self {
            phase: r.range(0.0, 1.0),
            speed: r.range(0.2, 2.0),
            scale: r.range(1.0, 5.0),
            value: 0.0,
            target: r.bits(),
        }
    }

    fn step(&mut self, keys: &[f32], dt: f32) {
        self.phase = (self.phase + self.speed * dt).fract();
        let at = self.phase * (keys.len() - 1) as f32;
        let i = at as usize;
        let (a, b) = (keys[i], keys[i + 1]);
        self.value = self.scale * (a + (b - a) * (at - i as f32));
    }
}

pub(crate) fn scene(rows: usize) -> Scene<Track, Vec<f32>> {
    Scene::new(rows, Track::new, baked())
}

pub(crate) fn on_vec(rows: &mut Vec<Track>, keys: &Vec<f32>, dt: f32) {
    for t in rows.iter_mut() {
        t.step(keys, dt);
    }
}

pub(crate) fn on_soa(rows: &mut SoaVec<Track>, keys: &Vec<f32>, dt: f32) {
    rows.update(|t| t.step(keys, dt));
}

#[vectorize]
impl Track {
    /// `step`, with an index that the compiler can see is in bounds.
    fn step_within(&mut self, keys: &[f32; KEYS], dt: f32) {
        self.phase = (self.phase + self.speed * dt).fract();
        let at = self.phase * (KEYS - 1) as f32;
        let i = (at as u32 as usize).min(KEYS - 2);
        let (a, b) = (keys[i], keys[i + 1]);
        self.value = self.scale * (a + (b - a) * (at - i as f32));
    }
}

pub(crate) fn rewritten(rows: &mut SoaVec<Track>, keys: &Vec<f32>, dt: f32) {
    let keys: &[f32; KEYS] = keys.as_slice().try_into().expect("a baked curve");
    rows.update(move |t| t.step_within(keys, dt));
}
