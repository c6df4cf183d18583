//! `loops/emitter.rs`, with its `Vec4` flattened.

use scalar_glam::{Vec2, Vec4};
use soa_core::{Soa, SoaVec, Xy, Xyzw, vectorize};

use crate::harness::{Rng, Scene};

#[derive(Soa, Clone, Copy, Debug)]
pub(crate) struct Particle {
    #[soa(flatten = Xy<_>)]
    pos: Vec2,
    #[soa(flatten = Xy<_>)]
    vel: Vec2,
    #[soa(flatten = Xyzw<_>)]
    colour: Vec4,
    angle: f32,
    spin: f32,
    age: f32,
    lifetime: f32,
    start_size: f32,
    size: f32,
}

#[derive(Clone, Copy)]
pub(crate) struct Config {
    gravity: Vec2,
    spin_damping: f32,
    ramp: [Vec4; 3],
    end_scale: Option<f32>,
}

const CONFIG: Config = Config {
    gravity: Vec2::new(0.0, -9.8),
    spin_damping: 0.02,
    ramp: [Vec4::ONE, Vec4::new(1.0, 0.5, 0.1, 0.8), Vec4::ZERO],
    end_scale: Some(0.2),
};

#[vectorize]
impl Particle {
    fn new(r: &mut Rng) -> Self {
        let lifetime = r.range(1.0, 3.0);
        Self {
            pos: r.vec2(100.0).to_array().into(),
            vel: r.vec2(20.0).to_array().into(),
            colour: Vec4::ONE,
            angle: 0.0,
            spin: r.around(3.0),
            age: r.range(0.0, lifetime),
            lifetime,
            start_size: r.range(1.0, 4.0),
            size: 1.0,
        }
    }

    fn step(&mut self, cfg: &Config, dt: f32) {
        self.age += dt;
        let t = self.age / self.lifetime;
        self.vel += cfg.gravity * dt;
        self.pos += self.vel * dt;
        self.spin *= 1.0 - cfg.spin_damping;
        self.angle += self.spin * dt;
        self.colour = if t < 0.5 {
            cfg.ramp[0].lerp(cfg.ramp[1], 2.0 * t)
        } else {
            cfg.ramp[1].lerp(cfg.ramp[2], 2.0 * t - 1.0)
        };
        self.size = self.start_size * cfg.end_scale.map_or(1.0, |end| 1.0 + (end - 1.0) * t);
    }
}

pub(crate) fn scene(rows: usize) -> Scene<Particle, Config> {
    Scene::new(rows, Particle::new, CONFIG)
}

pub(crate) fn rewritten(rows: &mut SoaVec<Particle>, &cfg: &Config, dt: f32) {
    rows.update(move |p| p.step(&cfg, dt));
}
