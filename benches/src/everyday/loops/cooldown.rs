//! A unit's timers and its health.

use soa_core::{Soa, SoaVec};

use super::vectorize;
use crate::harness::{Rng, Scene};

#[derive(Soa, Clone, Copy, Debug)]
pub(crate) struct Unit {
    health: f32,
    max_health: f32,
    regen: f32,
    cooldown: f32,
    poisoned: Option<f32>,
    level: u16,
    gold: u32,
    can_fire: bool,
}

#[vectorize]
impl Unit {
    fn new(r: &mut Rng) -> Self {
        Self {
            health: r.range(1.0, 100.0),
            max_health: 100.0,
            regen: r.range(0.0, 3.0),
            cooldown: r.around(1.0).max(0.0),
            poisoned: r.chance(0.15).then(|| r.range(0.0, 3.0)),
            level: 1,
            gold: 0,
            can_fire: false,
        }
    }

    fn tick(&mut self, dt: f32) {
        self.cooldown = (self.cooldown - dt).max(0.0);
        if let Some(left) = self.poisoned {
            self.health -= 5.0 * dt;
            self.poisoned = (left > dt).then_some(left - dt);
        } else {
            self.health += self.regen * dt;
        }
        self.health = self.health.clamp(0.0, self.max_health);
        self.can_fire = self.cooldown == 0.0 && self.health > 0.0;
    }
}

pub(crate) fn scene(rows: usize) -> Scene<Unit, ()> {
    Scene::new(rows, Unit::new, ())
}

pub(crate) fn on_vec(rows: &mut Vec<Unit>, _: &(), dt: f32) {
    for u in rows.iter_mut() {
        u.tick(dt);
    }
}

pub(crate) fn on_soa(rows: &mut SoaVec<Unit>, _: &(), dt: f32) {
    rows.update(|u| u.tick(dt));
}

pub(crate) fn rewritten(rows: &mut SoaVec<Unit>, _: &(), dt: f32) {
    rows.update(move |u| u.tick(dt));
}
