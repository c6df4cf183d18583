//! The box around a cloud of particles.

use glam::Vec3;
use soa_core::{RowRef, Soa, SoaVec, Xyz};

use super::vectorize;
use crate::harness::{Rng, Scene};

#[derive(Soa, Clone, Copy, Debug)]
pub(crate) struct Particle {
    #[soa(flatten = Xyz<_>)]
    pos: Vec3,
    #[soa(flatten = Xyz<_>)]
    vel: Vec3,
    size: f32,
    life: f32,
}

#[vectorize]
impl Particle {
    fn new(r: &mut Rng) -> Self {
        Self { pos: r.vec3(99.0), vel: r.vec3(9.0), size: r.range(0.1, 1.0), life: 1.0 }
    }

    fn grow(&self, (low, high): &mut (Vec3, Vec3)) {
        *low = low.min(self.pos - self.size);
        *high = high.max(self.pos + self.size);
    }
}

pub(crate) fn scene(rows: usize) -> Scene<Particle, ()> {
    Scene::new(rows, Particle::new, ())
}

pub(crate) fn on_vec(rows: &mut Vec<Particle>, _: &(), _dt: f32) -> (Vec3, Vec3) {
    let mut bounds = (Vec3::MAX, Vec3::MIN);
    for p in rows.iter() {
        p.grow(&mut bounds);
    }
    bounds
}

pub(crate) fn on_soa(rows: &mut SoaVec<Particle>, _: &(), _dt: f32) -> (Vec3, Vec3) {
    let mut bounds = (Vec3::MAX, Vec3::MIN);
    rows.for_each(|view| {
        let p = view.to_row();
        p.grow(&mut bounds);
    });
    bounds
}

pub(crate) fn rewritten(rows: &mut SoaVec<Particle>, _: &(), _dt: f32) -> (Vec3, Vec3) {
    let low = rows.min_of(|p| (p.pos.get() - *p.size).to_array());
    let high = rows.max_of(|p| (p.pos.get() + *p.size).to_array());
    (low.map_or(Vec3::MAX, Vec3::from), high.map_or(Vec3::MIN, Vec3::from))
}
