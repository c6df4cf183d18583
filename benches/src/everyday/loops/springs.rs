//! A damped spring, written with `mul_add` as Clippy's `suboptimal_flops` asks.

use soa_core::{Soa, SoaVec};

use super::vectorize;
use crate::harness::{Rng, Scene};

#[derive(Soa, Clone, Copy, Debug)]
pub(crate) struct Spring {
    value: f32,
    speed: f32,
    target: f32,
    stiffness: f32,
    damping: f32,
    settled: bool,
}

#[vectorize]
impl Spring {
    fn new(r: &mut Rng) -> Self {
        Self {
            value: r.around(1.0),
            speed: 0.0,
            target: r.around(1.0),
            stiffness: r.range(50.0, 200.0),
            damping: r.range(5.0, 20.0),
            settled: false,
        }
    }

    fn step(&mut self, dt: f32) {
        let force = self.stiffness.mul_add(self.target - self.value, -self.damping * self.speed);
        self.speed = force.mul_add(dt, self.speed);
        self.value = self.speed.mul_add(dt, self.value);
        self.settled = (self.target - self.value).abs() < 0.01 && self.speed.abs() < 0.01;
    }
}

pub(crate) fn scene(rows: usize) -> Scene<Spring, ()> {
    Scene::new(rows, Spring::new, ())
}

pub(crate) fn on_vec(rows: &mut Vec<Spring>, _: &(), dt: f32) {
    for s in rows.iter_mut() {
        s.step(dt);
    }
}

pub(crate) fn on_soa(rows: &mut SoaVec<Spring>, _: &(), dt: f32) {
    rows.update(|s| s.step(dt));
}

pub(crate) fn rewritten(rows: &mut SoaVec<Spring>, _: &(), dt: f32) {
    rows.update(move |s| s.step(dt));
}
