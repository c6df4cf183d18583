//! Bodies that meet in pairs. A row's time covers all of its pairs.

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

/// A test of each body against a later one, which rarely changes either.
pub(super) fn rare_contacts(rows: usize) -> Vec<Variant> {
    #[inline]
    fn bounce(a: &mut Body, b: &mut Body) {
        if a.pos.distance(b.pos) < (a.mass + b.mass) / 2.0 {
            (a.vel, b.vel) = (b.vel, a.vel);
        }
    }

    let pairs = (1..rows).map(|a| [a - 1, a + a * 7 % (rows - a).min(20)]);
    let scene = Scene::new(rows, Body::new, Vec::from_iter(pairs));
    vec![
        scene.variant(VEC, |bodies: &mut Vec<Body>, pairs, _| {
            for &pair in pairs {
                let [a, b] = bodies.get_disjoint_mut(pair).expect("they differ");
                bounce(a, b);
            }
        }),
        scene.variant(ours("update_pair"), |bodies: &mut SoaVec<Body>, pairs, _| {
            pairs.iter().for_each(|&[a, b]| bodies.update_pair(a, b, bounce));
        }),
    ]
}
