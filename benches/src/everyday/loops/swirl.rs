//! An ember that spirals and slows down. Nearly all its time goes to `sin`, `cos` and `exp`.
//!
//! It runs only against the rivals, and is no part of the everyday loops' mean.

use soa_core::{Soa, SoaVec};

use super::vectorize;
use crate::harness::{Rng, Scene};

#[derive(Soa, Clone, Copy, Debug)]
pub(crate) struct Ember {
    pub(crate) x: f32,
    pub(crate) y: f32,
    pub(crate) heading: f32,
    pub(crate) turn: f32,
    pub(crate) speed: f32,
    pub(crate) drag: f32,
}

#[vectorize]
impl Ember {
    fn new(r: &mut Rng) -> Self {
        Self {
            x: r.around(400.0),
            y: r.around(400.0),
            heading: r.around(3.0),
            turn: r.around(4.0),
            speed: r.range(50.0, 200.0),
            drag: r.range(0.1, 3.0),
        }
    }

    fn step(&mut self, dt: f32) {
        self.heading += self.turn * dt;
        self.speed *= (-self.drag * dt).exp();
        self.x += self.heading.cos() * self.speed * dt;
        self.y += self.heading.sin() * self.speed * dt;
    }
}

pub(crate) fn scene(rows: usize) -> Scene<Ember, ()> {
    Scene::new(rows, Ember::new, ())
}

pub(crate) fn on_vec(rows: &mut Vec<Ember>, _: &(), dt: f32) {
    for e in rows.iter_mut() {
        e.step(dt);
    }
}

pub(crate) fn on_soa(rows: &mut SoaVec<Ember>, _: &(), dt: f32) {
    rows.update(|e| e.step(dt));
}
