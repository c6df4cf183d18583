//! Move, then drop what has expired or left the arena.

use glam::Vec2;
use soa_core::{RowRef, Soa, SoaVec, Xy};

use super::vectorize;
use crate::harness::{Rng, Scene};

#[derive(Soa, Clone, Copy, Debug)]
pub(crate) struct Bullet {
    #[soa(flatten = Xy<_>)]
    pos: Vec2,
    #[soa(flatten = Xy<_>)]
    vel: Vec2,
    ttl: f32,
    damage: u16,
    owner: u32,
}

#[vectorize]
impl Bullet {
    fn new(r: &mut Rng) -> Self {
        Self {
            pos: r.vec2(500.0),
            vel: r.vec2(300.0),
            ttl: r.range(0.0, 2.0),
            damage: 3,
            owner: r.bits(),
        }
    }

    fn step(&mut self, dt: f32) {
        self.pos += self.vel * dt;
        self.ttl -= dt;
    }

    fn is_live(&self) -> bool {
        self.ttl > 0.0 && self.pos.x.abs() < 500.0 && self.pos.y.abs() < 500.0
    }
}

pub(crate) fn scene(rows: usize) -> Scene<Bullet, ()> {
    Scene::new(rows, Bullet::new, ())
}

pub(crate) fn on_vec(rows: &mut Vec<Bullet>, _: &(), dt: f32) {
    for b in rows.iter_mut() {
        b.step(dt);
    }
    rows.retain(|b| b.is_live());
}

pub(crate) fn on_soa(rows: &mut SoaVec<Bullet>, _: &(), dt: f32) {
    rows.update(|b| b.step(dt));
    rows.retain(|view| view.to_row().is_live());
}

pub(crate) fn rewritten(rows: &mut SoaVec<Bullet>, _: &(), dt: f32) {
    rows.update_retain(move |b| {
        b.step(dt);
        b.is_live()
    });
}
