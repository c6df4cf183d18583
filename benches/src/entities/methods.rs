//! A `&self` method on a row that owns a `String`.

use soa_core::prelude::*;

use crate::harness::{Rng, Scene, Schedule, VEC, Variant, ours};

#[derive(Soa, Clone, Debug)]
#[soa(derive(AsRow, Clone))]
struct Unit {
    name: String,
    x: f32,
    y: f32,
    hp: f32,
}

impl Unit {
    fn new<const DEAD_PERCENT: u8>(r: &mut Rng) -> Self {
        let (x, y, hp) = (r.around(99.0), r.around(99.0), r.range(0.0, 100.0));
        Self { name: format!("unit at {x}"), x, y, hp: hp - f32::from(DEAD_PERCENT) }
    }

    fn is_alive(&self) -> bool {
        self.hp >= 0.0
    }
}

pub(super) fn retain<const DEAD_PERCENT: u8>(rows: usize) -> Vec<Variant> {
    let scene = Scene::new(rows, Unit::new::<DEAD_PERCENT>, ()).scheduled(Schedule::Once);
    vec![
        scene.variant(VEC, |rows: &mut Vec<Unit>, (), _| rows.retain(|unit| unit.is_alive())),
        scene.variant(ours("as_row"), |rows: &mut SoaVec<Unit>, (), _| {
            rows.retain(|unit| unit.as_row().is_alive());
        }),
        scene.variant(ours("to_row"), |rows: &mut SoaVec<Unit>, (), _| {
            rows.retain(|unit| unit.to_row().is_alive());
        }),
    ]
}
