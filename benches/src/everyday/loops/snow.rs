//! Flakes that sway as they fall, and start again at the top.

use soa_core::{Soa, SoaVec};

use super::vectorize;
use crate::harness::{Rng, Scene};

#[derive(Soa, Clone, Copy, Debug)]
pub(crate) struct Flake {
    x: f32,
    y: f32,
    fall: f32,
    phase: f32,
    sway: f32,
    size: f32,
}

#[vectorize]
impl Flake {
    fn new(r: &mut Rng) -> Self {
        Self {
            x: r.range(0.0, 800.0),
            y: r.range(0.0, 600.0),
            fall: r.range(20.0, 80.0),
            phase: r.range(0.0, 6.3),
            sway: r.range(5.0, 30.0),
            size: 2.0,
        }
    }

    fn step(&mut self, dt: f32) {
        self.phase += 2.0 * dt;
        self.x += self.phase.sin() * self.sway * dt;
        self.y += self.fall * dt;
        if self.y > 600.0 {
            self.y = -self.size;
        }
    }
}

pub(crate) fn scene(rows: usize) -> Scene<Flake, ()> {
    Scene::new(rows, Flake::new, ())
}

pub(crate) fn on_vec(rows: &mut Vec<Flake>, _: &(), dt: f32) {
    for f in rows.iter_mut() {
        f.step(dt);
    }
}

pub(crate) fn on_soa(rows: &mut SoaVec<Flake>, _: &(), dt: f32) {
    rows.update(|f| f.step(dt));
}

pub(crate) fn rewritten(rows: &mut SoaVec<Flake>, _: &(), dt: f32) {
    rows.update(move |f| f.step(dt));
}
