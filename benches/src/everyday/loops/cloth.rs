//! Verlet integration of a cloth's points, some of which are pinned.

use glam::Vec3;
use soa_core::{Soa, SoaVec, Xyz};

use super::vectorize;
use crate::harness::{Rng, Scene};

#[derive(Soa, Clone, Copy, Debug)]
pub(crate) struct Point {
    #[soa(flatten = Xyz<_>)]
    pos: Vec3,
    #[soa(flatten = Xyz<_>)]
    previous: Vec3,
    #[soa(flatten = Xyz<_>)]
    force: Vec3,
    inverse_mass: f32,
    pinned: bool,
}

#[vectorize]
impl Point {
    fn new(r: &mut Rng) -> Self {
        let pos = r.vec3(5.0) + Vec3::Y * 4.9;
        Self {
            pos,
            previous: pos + r.vec3(0.01),
            force: r.vec3(1.0),
            inverse_mass: r.range(0.5, 2.0),
            pinned: r.chance(0.01),
        }
    }

    fn step(&mut self, dt: f32) {
        if self.pinned {
            return;
        }
        let acceleration = self.force * self.inverse_mass + Vec3::new(0.0, -9.8, 0.0);
        let moved = (self.pos - self.previous) * 0.99;
        self.previous = self.pos;
        self.pos += moved + acceleration * dt * dt;
        self.pos.y = self.pos.y.max(0.0);
        self.force = Vec3::ZERO;
    }
}

pub(crate) fn scene(rows: usize) -> Scene<Point, ()> {
    Scene::new(rows, Point::new, ())
}

pub(crate) fn on_vec(rows: &mut Vec<Point>, _: &(), dt: f32) {
    for p in rows.iter_mut() {
        p.step(dt);
    }
}

pub(crate) fn on_soa(rows: &mut SoaVec<Point>, _: &(), dt: f32) {
    rows.update(|p| p.step(dt));
}

pub(crate) fn rewritten(rows: &mut SoaVec<Point>, _: &(), dt: f32) {
    rows.update(move |p| p.step(dt));
}
