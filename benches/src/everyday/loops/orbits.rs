//! Dust that is pulled by a few heavy bodies.

use soa_core::{Soa, SoaVec};

use super::vectorize;
use crate::harness::{Rng, Scene};

#[derive(Soa, Clone, Copy, Debug)]
pub(crate) struct Dust {
    #[soa(flatten)]
    pos: [f32; 3],
    #[soa(flatten)]
    vel: [f32; 3],
    brightness: f32,
}

#[derive(Soa, Clone, Copy)]
pub(crate) struct Attractor {
    pos: [f32; 3],
    mass: f32,
}

#[vectorize]
fn attractors() -> Vec<Attractor> {
    (0..4).map(|i| Attractor { pos: [i as f32 * 20.0, 5.0, -9.0], mass: 900.0 }).collect()
}

#[vectorize]
impl Dust {
    fn new(r: &mut Rng) -> Self {
        Self { pos: r.vec3(100.0).into(), vel: r.vec3(5.0).into(), brightness: 1.0 }
    }

    #[allow(clippy::needless_range_loop, reason = "the loop is as a newcomer would write it")]
    fn step(&mut self, attractors: &[Attractor], dt: f32) {
        for a in attractors {
            let d = [a.pos[0] - self.pos[0], a.pos[1] - self.pos[1], a.pos[2] - self.pos[2]];
            let r2 = d[0] * d[0] + d[1] * d[1] + d[2] * d[2] + 0.01;
            let pull = a.mass * dt / (r2 * r2.sqrt());
            for k in 0..3 {
                self.vel[k] += d[k] * pull;
            }
        }
        for k in 0..3 {
            self.pos[k] += self.vel[k] * dt;
        }
    }
}

pub(crate) fn scene(rows: usize) -> Scene<Dust, Vec<Attractor>> {
    Scene::new(rows, Dust::new, attractors())
}

pub(crate) fn on_vec(rows: &mut Vec<Dust>, all: &Vec<Attractor>, dt: f32) {
    for d in rows.iter_mut() {
        d.step(all, dt);
    }
}

pub(crate) fn on_soa(rows: &mut SoaVec<Dust>, all: &Vec<Attractor>, dt: f32) {
    rows.update(|d| d.step(all, dt));
}

/// The two halves of `step`.
#[vectorize]
#[allow(clippy::needless_range_loop, reason = "the loops are as in `step`")]
impl Dust {
    fn fall_towards(&mut self, a: &Attractor, dt: f32) {
        let d = [a.pos[0] - self.pos[0], a.pos[1] - self.pos[1], a.pos[2] - self.pos[2]];
        let r2 = d[0] * d[0] + d[1] * d[1] + d[2] * d[2] + 0.01;
        let pull = a.mass * dt / (r2 * r2.sqrt());
        for k in 0..3 {
            self.vel[k] += d[k] * pull;
        }
    }

    fn advance(&mut self, dt: f32) {
        for k in 0..3 {
            self.pos[k] += self.vel[k] * dt;
        }
    }
}

pub(crate) fn rewritten(rows: &mut SoaVec<Dust>, all: &Vec<Attractor>, dt: f32) {
    let all = SoaVec::from_iter(all.iter().copied());
    rows.update_against(all.as_slice(), move |d, a| d.fall_towards(a, dt));
    rows.update(move |d| d.advance(dt));
}
