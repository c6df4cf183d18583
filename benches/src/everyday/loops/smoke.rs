//! A pooled 3D particle that fades out, with an 8-bit colour.

use glam::Vec3;
use soa_core::{Soa, SoaVec, Xyz};

use super::vectorize;
use crate::harness::{Rng, Scene};

#[derive(Soa, Clone, Copy, Debug)]
pub(crate) struct Puff {
    #[soa(flatten = Xyz<_>)]
    pos: Vec3,
    #[soa(flatten = Xyz<_>)]
    vel: Vec3,
    size: f32,
    growth: f32,
    age: f32,
    lifetime: f32,
    #[soa(flatten)]
    rgba: [u8; 4],
    alive: bool,
}

#[vectorize]
impl Puff {
    fn new(r: &mut Rng) -> Self {
        let lifetime = r.range(2.0, 5.0);
        Self {
            pos: r.vec3(50.0),
            vel: r.vec3(2.0),
            size: 1.0,
            growth: r.around(1.0),
            age: r.range(0.0, lifetime),
            lifetime,
            rgba: [200; 4],
            alive: r.chance(0.9),
        }
    }

    fn step(&mut self, wind: Vec3, dt: f32) {
        if !self.alive {
            return;
        }
        self.age += dt;
        if self.age >= self.lifetime {
            self.alive = false;
            return;
        }
        self.vel += wind * dt;
        self.pos += self.vel * dt;
        self.size = (self.size + self.growth * dt).max(0.0);
        self.rgba[3] = (255.0 * (1.0 - self.age / self.lifetime)) as u8;
    }
}

pub(crate) fn scene(rows: usize) -> Scene<Puff, Vec3> {
    Scene::new(rows, Puff::new, Vec3::new(1.0, 0.4, 0.0))
}

pub(crate) fn on_vec(rows: &mut Vec<Puff>, wind: &Vec3, dt: f32) {
    for p in rows.iter_mut() {
        p.step(*wind, dt);
    }
}

pub(crate) fn on_soa(rows: &mut SoaVec<Puff>, wind: &Vec3, dt: f32) {
    rows.update(|p| p.step(*wind, dt));
}

pub(crate) fn rewritten(rows: &mut SoaVec<Puff>, &wind: &Vec3, dt: f32) {
    rows.update(move |p| p.step(wind, dt));
}
