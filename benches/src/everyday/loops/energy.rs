//! The total energy of a system.

use glam::Vec3;
use soa_core::{RowRef, Soa, SoaVec, Xyz};

use super::vectorize;
use crate::harness::{Rng, Scene};

#[derive(Soa, Clone, Copy, Debug)]
pub(crate) struct Body {
    #[soa(flatten = Xyz<_>)]
    pos: Vec3,
    #[soa(flatten = Xyz<_>)]
    vel: Vec3,
    #[soa(flatten = Xyz<_>)]
    force: Vec3,
    mass: f32,
}

#[vectorize]
impl Body {
    fn new(r: &mut Rng) -> Self {
        Self { pos: r.vec3(9.0), vel: r.vec3(9.0), force: Vec3::ZERO, mass: r.range(1.0, 2.0) }
    }

    fn energy(&self) -> f32 {
        self.mass * (0.5 * self.vel.length_squared() + 9.8 * self.pos.y)
    }
}

pub(crate) fn scene(rows: usize) -> Scene<Body, ()> {
    Scene::new(rows, Body::new, ())
}

pub(crate) fn on_vec(rows: &mut Vec<Body>, _: &(), _dt: f32) -> f32 {
    let mut total = 0.0;
    for b in rows.iter() {
        total += b.energy();
    }
    total
}

pub(crate) fn on_soa(rows: &mut SoaVec<Body>, _: &(), _dt: f32) -> f32 {
    let mut total = 0.0;
    rows.for_each(|view| {
        let b = view.to_row();
        total += b.energy();
    });
    total
}

pub(crate) fn rewritten(rows: &mut SoaVec<Body>, _: &(), _dt: f32) -> f32 {
    rows.sum_of(|b| b.to_row().energy())
}
