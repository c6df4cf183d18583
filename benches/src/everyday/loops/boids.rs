//! The per-bird half of a flock: seek, limit the speed, and wrap around the screen.

use glam::Vec2;
use soa_core::{Soa, SoaVec, Xy};

use super::vectorize;
use crate::harness::{Rng, Scene};

#[derive(Soa, Clone, Copy, Debug)]
pub(crate) struct Boid {
    #[soa(flatten = Xy<_>)]
    pos: Vec2,
    #[soa(flatten = Xy<_>)]
    vel: Vec2,
    #[soa(flatten = Xy<_>)]
    acc: Vec2,
    id: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Config {
    target: Vec2,
    screen: Vec2,
    max_speed: f32,
    max_force: f32,
}

const CONFIG: Config = Config {
    target: Vec2::new(400.0, 300.0),
    screen: Vec2::new(800.0, 600.0),
    max_speed: 80.0,
    max_force: 60.0,
};

#[vectorize]
impl Boid {
    fn new(r: &mut Rng) -> Self {
        Self {
            pos: CONFIG.target + r.vec2(300.0),
            vel: r.vec2(70.0),
            acc: r.vec2(5.0),
            id: r.bits(),
        }
    }

    fn step(&mut self, cfg: &Config, dt: f32) {
        let wanted = (cfg.target - self.pos).normalize_or_zero() * cfg.max_speed;
        self.acc += (wanted - self.vel).clamp_length_max(cfg.max_force);
        self.vel = (self.vel + self.acc * dt).clamp_length_max(cfg.max_speed);
        self.pos += self.vel * dt;
        self.pos.x = self.pos.x.rem_euclid(cfg.screen.x);
        self.pos.y = self.pos.y.rem_euclid(cfg.screen.y);
        self.acc = Vec2::ZERO;
    }
}

pub(crate) fn scene(rows: usize) -> Scene<Boid, Config> {
    Scene::new(rows, Boid::new, CONFIG)
}

pub(crate) fn on_vec(rows: &mut Vec<Boid>, cfg: &Config, dt: f32) {
    for b in rows.iter_mut() {
        b.step(cfg, dt);
    }
}

pub(crate) fn on_soa(rows: &mut SoaVec<Boid>, cfg: &Config, dt: f32) {
    rows.update(|b| b.step(cfg, dt));
}

pub(crate) fn rewritten(rows: &mut SoaVec<Boid>, &cfg: &Config, dt: f32) {
    rows.update(move |b| b.step(&cfg, dt));
}
