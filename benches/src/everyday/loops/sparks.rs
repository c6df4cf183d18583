//! The smallest 2D particle: gravity, drag and a lifetime.

use glam::Vec2;
use soa_core::{Soa, SoaVec, Xy};

use super::vectorize;
use crate::harness::{Rng, Scene};

#[derive(Soa, Clone, Copy, Debug)]
pub(crate) struct Spark {
    #[soa(flatten = Xy<_>)]
    pub(crate) pos: Vec2,
    #[soa(flatten = Xy<_>)]
    pub(crate) vel: Vec2,
    pub(crate) life: f32,
    pub(crate) size: f32,
    pub(crate) colour: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Config {
    pub(crate) gravity: Vec2,
    pub(crate) drag: f32,
}

const CONFIG: Config = Config { gravity: Vec2::new(0.0, -9.8), drag: 0.3 };

#[vectorize]
impl Spark {
    fn new(r: &mut Rng) -> Self {
        Self {
            pos: r.vec2(100.0),
            vel: r.vec2(20.0),
            life: r.range(0.0, 3.0),
            size: 2.0,
            colour: r.bits(),
        }
    }

    fn step(&mut self, cfg: &Config, dt: f32) {
        self.vel += cfg.gravity * dt;
        self.vel *= 1.0 - cfg.drag * dt;
        self.pos += self.vel * dt;
        self.life -= dt;
    }
}

pub(crate) fn scene(rows: usize) -> Scene<Spark, Config> {
    Scene::new(rows, Spark::new, CONFIG)
}

pub(crate) fn on_vec(rows: &mut Vec<Spark>, cfg: &Config, dt: f32) {
    for p in rows.iter_mut() {
        p.step(cfg, dt);
    }
}

pub(crate) fn on_soa(rows: &mut SoaVec<Spark>, cfg: &Config, dt: f32) {
    rows.update(|p| p.step(cfg, dt));
}

pub(crate) fn rewritten(rows: &mut SoaVec<Spark>, &cfg: &Config, dt: f32) {
    rows.update(move |p| p.step(&cfg, dt));
}
