//! `loops/rigid.rs`, with its `Quat` flattened and multiplied as a `Quaternion`.

use glam::{Quat, Vec3};
use soa_core::{Quaternion, Soa, SoaVec, Xyz, Xyzw, vectorize};

use crate::harness::{Rng, Scene};

#[derive(Soa, Clone, Copy, Debug)]
pub(crate) struct Body {
    #[soa(flatten = Xyz<_>)]
    pos: Vec3,
    #[soa(flatten = Xyzw<_>, from = Quat::from_array)]
    rotation: Quat,
    #[soa(flatten = Xyz<_>)]
    vel: Vec3,
    #[soa(flatten = Xyz<_>)]
    spin: Vec3,
    #[soa(flatten = Xyz<_>)]
    force: Vec3,
    inverse_mass: f32,
    damping: f32,
    idle: f32,
    asleep: bool,
}

#[vectorize]
impl Body {
    fn new(r: &mut Rng) -> Self {
        Self {
            pos: r.vec3(50.0),
            rotation: Quat::from_scaled_axis(r.vec3(1.0)),
            vel: r.vec3(4.0),
            spin: r.vec3(2.0),
            force: r.vec3(9.0),
            inverse_mass: r.range(0.1, 1.0),
            damping: 0.1,
            idle: 0.0,
            asleep: r.chance(0.2),
        }
    }

    fn step(&mut self, gravity: Vec3, dt: f32) {
        // An early return would put the assignment of the `Quat` under an `if`.
        let dt = if self.asleep { 0.0 } else { dt };
        let keep = 1.0 / (1.0 + self.damping * dt);
        self.vel = (self.vel + (gravity + self.force * self.inverse_mass) * dt) * keep;
        self.spin *= keep;
        self.pos += self.vel * dt;
        let half = self.spin * (0.5 * dt);
        let rotation = Quaternion::of(self.rotation);
        let change = Quaternion::from_xyzw(half.x, half.y, half.z, 0.0) * rotation;
        self.rotation = Quat::from_array((rotation + change).normalize().to_array());
        if self.asleep {
            return;
        }
        self.force = Vec3::ZERO;
        let still = self.vel.length_squared() + self.spin.length_squared() < 0.05;
        self.idle = if still { self.idle + dt } else { 0.0 };
        self.asleep = self.idle > 0.5;
    }
}

pub(crate) fn scene(rows: usize) -> Scene<Body, Vec3> {
    Scene::new(rows, Body::new, Vec3::NEG_Y * 9.8)
}

pub(crate) fn rewritten(rows: &mut SoaVec<Body>, &gravity: &Vec3, dt: f32) {
    rows.update(move |b| b.step(gravity, dt));
}
