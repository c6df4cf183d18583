//! The cell of a spatial hash that each thing is in.

use glam::Vec2;
use soa_core::{Soa, SoaVec, Xy};

use super::vectorize;
use crate::harness::{Rng, Scene};

#[derive(Soa, Clone, Copy, Debug)]
pub(crate) struct Item {
    #[soa(flatten = Xy<_>)]
    pos: Vec2,
    #[soa(flatten = Xy<_>)]
    vel: Vec2,
    radius: f32,
    bucket: u32,
}

#[vectorize]
impl Item {
    fn new(r: &mut Rng) -> Self {
        Self { pos: r.vec2(500.0), vel: r.vec2(9.0), radius: 2.0, bucket: 0 }
    }

    fn rehash(&mut self, cell_size: f32) {
        let column = (self.pos.x / cell_size).floor() as i32;
        let row = (self.pos.y / cell_size).floor() as i32;
        self.bucket =
            (column.wrapping_mul(73_856_093) ^ row.wrapping_mul(19_349_663)) as u32 % 4096;
    }
}

pub(crate) fn scene(rows: usize) -> Scene<Item, f32> {
    Scene::new(rows, Item::new, 16.0)
}

pub(crate) fn on_vec(rows: &mut Vec<Item>, size: &f32, _dt: f32) {
    for i in rows.iter_mut() {
        i.rehash(*size);
    }
}

pub(crate) fn on_soa(rows: &mut SoaVec<Item>, size: &f32, _dt: f32) {
    rows.update(|i| i.rehash(*size));
}

pub(crate) fn rewritten(rows: &mut SoaVec<Item>, &size: &f32, _dt: f32) {
    rows.update(move |i| i.rehash(size));
}
