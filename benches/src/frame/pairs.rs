//! Bodies that each attract all the others. A row's time covers all of its pairs.

use glam::Vec3;
use soa_core::{Soa, SoaVec, Xyz, vectorize};

use crate::harness::{Rng, Scene, VEC, Variant, ours};

/// Keeps the pull finite, also that of a body on itself.
const SOFTENING: f32 = 0.01;

#[derive(Soa, Clone, Copy, Debug)]
struct Body {
    #[soa(flatten = Xyz<_>)]
    pos: Vec3,
    #[soa(flatten = Xyz<_>)]
    vel: Vec3,
    mass: f32,
}

#[vectorize]
impl Body {
    fn new(rng: &mut Rng) -> Self {
        Self { pos: rng.vec3(50.0), vel: rng.vec3(1.0), mass: rng.range(1.0, 9.0) }
    }

    fn fall_towards(&mut self, other: &Self, dt: f32) {
        let to = other.pos - self.pos;
        let squared = to.length_squared() + SOFTENING;
        self.vel += to * (other.mass * dt / (squared * squared.sqrt()));
    }
}

pub(super) fn variants(rows: usize) -> Vec<Variant> {
    let scene = Scene::new(rows, Body::new, ());
    vec![
        scene.variant(VEC, |bodies: &mut Vec<Body>, (), dt| {
            for index in 0..bodies.len() {
                let mut body = bodies[index];
                bodies.iter().for_each(|other| body.fall_towards(other, dt));
                bodies[index] = body;
            }
            bodies.iter_mut().for_each(|body| body.pos += body.vel * dt);
        }),
        scene.variant(ours("update_against"), |bodies: &mut SoaVec<Body>, (), dt| {
            let others = bodies.clone();
            bodies
                .update_against(others.as_slice(), move |body, other| body.fall_towards(other, dt));
            bodies.update(move |body| body.pos += body.vel * dt);
        }),
    ]
}
