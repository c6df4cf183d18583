//! How many living enemies are within range.

use glam::Vec2;
use soa_core::{RowRef, Soa, SoaVec, Xy};

use super::vectorize;
use crate::harness::{Rng, Scene};

#[derive(Soa, Clone, Copy, Debug)]
pub(crate) struct Soldier {
    #[soa(flatten = Xy<_>)]
    pos: Vec2,
    #[soa(flatten = Xy<_>)]
    vel: Vec2,
    health: i32,
    ammo: u32,
    team: u8,
}

#[derive(Clone, Copy)]
pub(crate) struct Tower {
    pos: Vec2,
    range: f32,
    team: u8,
}

#[vectorize]
impl Soldier {
    fn new(r: &mut Rng) -> Self {
        Self {
            pos: r.vec2(100.0),
            vel: r.vec2(2.0),
            health: r.range(-5.0, 100.0) as i32,
            ammo: 30,
            team: r.pick(&[0, 1]),
        }
    }

    fn threatens(&self, tower: &Tower) -> bool {
        self.team != tower.team
            && self.health > 0
            && self.pos.distance_squared(tower.pos) < tower.range * tower.range
    }
}

pub(crate) fn scene(rows: usize) -> Scene<Soldier, Tower> {
    Scene::new(rows, Soldier::new, Tower { pos: Vec2::ONE, range: 40.0, team: 0 })
}

pub(crate) fn on_vec(rows: &mut Vec<Soldier>, tower: &Tower, _dt: f32) -> usize {
    let mut count = 0;
    for s in rows.iter() {
        if s.threatens(tower) {
            count += 1;
        }
    }
    count
}

pub(crate) fn on_soa(rows: &mut SoaVec<Soldier>, tower: &Tower, _dt: f32) -> usize {
    let mut count = 0;
    rows.for_each(|view| {
        let s = view.to_row();
        if s.threatens(tower) {
            count += 1;
        }
    });
    count
}

pub(crate) fn rewritten(rows: &mut SoaVec<Soldier>, &tower: &Tower, _dt: f32) -> usize {
    rows.count(move |s| s.to_row().threatens(&tower))
}
