//! A missile that turns towards its target at a limited rate.

use std::f32::consts::{PI, TAU};

use glam::Vec2;
use soa_core::{Soa, SoaVec, Xy};

use super::vectorize;
use crate::harness::{Rng, Scene};

#[derive(Soa, Clone, Copy, Debug)]
pub(crate) struct Missile {
    #[soa(flatten = Xy<_>)]
    pub(crate) pos: Vec2,
    pub(crate) heading: f32,
    pub(crate) speed: f32,
    pub(crate) turn_rate: f32,
    pub(crate) damage: u32,
}

#[vectorize]
impl Missile {
    fn new(r: &mut Rng) -> Self {
        Self {
            pos: r.vec2(400.0),
            heading: r.around(PI),
            speed: r.range(50.0, 200.0),
            turn_rate: r.range(1.0, 4.0),
            damage: 5,
        }
    }

    fn step(&mut self, target: Vec2, dt: f32) {
        let to = target - self.pos;
        let mut turn = to.y.atan2(to.x) - self.heading;
        if turn > PI {
            turn -= TAU;
        } else if turn < -PI {
            turn += TAU;
        }
        let limit = self.turn_rate * dt;
        self.heading += turn.clamp(-limit, limit);
        self.pos += Vec2::new(self.heading.cos(), self.heading.sin()) * self.speed * dt;
    }
}

pub(crate) fn scene(rows: usize) -> Scene<Missile, Vec2> {
    Scene::new(rows, Missile::new, Vec2::new(10.0, 20.0))
}

pub(crate) fn on_vec(rows: &mut Vec<Missile>, target: &Vec2, dt: f32) {
    for m in rows.iter_mut() {
        m.step(*target, dt);
    }
}

pub(crate) fn on_soa(rows: &mut SoaVec<Missile>, target: &Vec2, dt: f32) {
    rows.update(|m| m.step(*target, dt));
}

pub(crate) fn rewritten(rows: &mut SoaVec<Missile>, &target: &Vec2, dt: f32) {
    rows.update(move |m| m.step(target, dt));
}
