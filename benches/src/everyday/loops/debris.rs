//! Drag that does not depend on the frame rate, and a glow that decays.

use glam::Vec3;
use soa_core::{Soa, SoaVec, Xyz};

use super::vectorize;
use crate::harness::{Rng, Scene};

#[derive(Soa, Clone, Copy, Debug)]
pub(crate) struct Shard {
    #[soa(flatten = Xyz<_>)]
    pos: Vec3,
    #[soa(flatten = Xyz<_>)]
    vel: Vec3,
    damping: f32,
    age: f32,
    cooling: f32,
    glow: f32,
}

#[vectorize]
impl Shard {
    fn new(r: &mut Rng) -> Self {
        Self {
            pos: r.vec3(9.0),
            vel: r.vec3(9.0),
            damping: r.range(0.2, 0.99),
            age: r.range(0.0, 3.0),
            cooling: r.range(0.5, 2.0),
            glow: 1.0,
        }
    }

    fn step(&mut self, dt: f32) {
        self.vel *= self.damping.powf(dt);
        self.pos += self.vel * dt;
        self.age += dt;
        self.glow = (-self.cooling * self.age).exp();
    }
}

pub(crate) fn scene(rows: usize) -> Scene<Shard, ()> {
    Scene::new(rows, Shard::new, ())
}

pub(crate) fn on_vec(rows: &mut Vec<Shard>, _: &(), dt: f32) {
    for s in rows.iter_mut() {
        s.step(dt);
    }
}

pub(crate) fn on_soa(rows: &mut SoaVec<Shard>, _: &(), dt: f32) {
    rows.update(|s| s.step(dt));
}

pub(crate) fn rewritten(rows: &mut SoaVec<Shard>, _: &(), dt: f32) {
    rows.update(move |s| s.step(dt));
}
