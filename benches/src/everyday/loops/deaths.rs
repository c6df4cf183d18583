//! Damage over time, which reports the rare death to a list outside.

use soa_core::{Soa, SoaVec};

use super::vectorize;
use crate::harness::{Rng, Scene};

#[derive(Soa, Clone, Copy, Debug)]
pub(crate) struct Enemy {
    id: u32,
    x: f32,
    speed: f32,
    health: f32,
    burn: f32,
    armour: f32,
    dead: bool,
}

#[vectorize]
impl Enemy {
    fn new(r: &mut Rng) -> Self {
        Self {
            id: r.bits(),
            x: r.around(99.0),
            speed: r.range(1.0, 3.0),
            health: r.range(0.0, 50.0),
            burn: r.range(0.0, 20.0),
            armour: r.range(0.0, 0.5),
            dead: false,
        }
    }

    fn step(&mut self, died: &mut Vec<u32>, dt: f32) {
        self.x += self.speed * dt;
        self.health -= self.burn * (1.0 - self.armour) * dt;
        if self.health <= 0.0 && !self.dead {
            self.dead = true;
            died.push(self.id);
        }
    }
}

pub(crate) fn scene(rows: usize) -> Scene<Enemy, ()> {
    Scene::new(rows, Enemy::new, ())
}

pub(crate) fn on_vec(rows: &mut Vec<Enemy>, _: &(), dt: f32) -> Vec<u32> {
    let mut died = Vec::new();
    for e in rows.iter_mut() {
        e.step(&mut died, dt);
    }
    died
}

pub(crate) fn on_soa(rows: &mut SoaVec<Enemy>, _: &(), dt: f32) -> Vec<u32> {
    let mut died = Vec::new();
    rows.update(|e| e.step(&mut died, dt));
    died
}

#[vectorize]
impl Enemy {
    /// `step`, without its rare work.
    fn step_is_fatal(&mut self, dt: f32) -> bool {
        self.x += self.speed * dt;
        self.health -= self.burn * (1.0 - self.armour) * dt;
        self.health <= 0.0 && !self.dead
    }
}

pub(crate) fn rewritten(rows: &mut SoaVec<Enemy>, _: &(), dt: f32) -> Vec<u32> {
    let mut died = Vec::new();
    rows.update_then(
        move |e| e.step_is_fatal(dt),
        |e| {
            e.dead = true;
            died.push(e.id);
        },
    );
    died
}
