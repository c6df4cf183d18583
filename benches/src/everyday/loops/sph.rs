//! The per-particle half of a fluid: pressure from density, then a step inside a tank.

use soa_core::{Soa, SoaVec};

use super::vectorize;
use crate::harness::{Rng, Scene};

#[derive(Soa, Clone, Copy, Debug)]
pub(crate) struct Drop {
    pub(crate) x: f64,
    pub(crate) y: f64,
    pub(crate) vx: f64,
    pub(crate) vy: f64,
    pub(crate) fx: f64,
    pub(crate) fy: f64,
    pub(crate) density: f64,
    pub(crate) pressure: f64,
}

#[derive(Clone, Copy)]
pub(crate) struct Tank {
    pub(crate) width: f64,
    pub(crate) height: f64,
    pub(crate) bounce: f64,
    pub(crate) rest_density: f64,
    pub(crate) stiffness: f64,
}

const TANK: Tank =
    Tank { width: 10.0, height: 10.0, bounce: -0.5, rest_density: 1000.0, stiffness: 50.0 };

#[vectorize]
impl Drop {
    fn new(r: &mut Rng) -> Self {
        let mut f = |low, high| f64::from(r.range(low, high));
        Self {
            x: f(0.0, 10.0),
            y: f(0.0, 10.0),
            vx: f(-3.0, 3.0),
            vy: f(-3.0, 3.0),
            fx: f(-900.0, 900.0),
            fy: f(-9000.0, 0.0),
            density: f(950.0, 1100.0),
            pressure: 0.0,
        }
    }

    fn step(&mut self, tank: &Tank, dt: f64) {
        self.pressure =
            (tank.stiffness * ((self.density / tank.rest_density).powi(7) - 1.0)).max(0.0);
        self.vx += dt * self.fx / self.density;
        self.vy += dt * self.fy / self.density;
        self.x += dt * self.vx;
        self.y += dt * self.vy;
        if self.x < 0.0 || self.x > tank.width {
            self.vx *= tank.bounce;
            self.x = self.x.clamp(0.0, tank.width);
        }
        if self.y < 0.0 || self.y > tank.height {
            self.vy *= tank.bounce;
            self.y = self.y.clamp(0.0, tank.height);
        }
    }
}

pub(crate) fn scene(rows: usize) -> Scene<Drop, Tank> {
    Scene::new(rows, Drop::new, TANK)
}

pub(crate) fn on_vec(rows: &mut Vec<Drop>, tank: &Tank, dt: f32) {
    for d in rows.iter_mut() {
        d.step(tank, dt.into());
    }
}

pub(crate) fn on_soa(rows: &mut SoaVec<Drop>, tank: &Tank, dt: f32) {
    rows.update(|d| d.step(tank, dt.into()));
}

pub(crate) fn rewritten(rows: &mut SoaVec<Drop>, &tank: &Tank, dt: f32) {
    rows.update(move |d| d.step(&tank, dt.into()));
}
