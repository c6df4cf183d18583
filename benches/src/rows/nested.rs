//! A particle with flattened and cold fields. Only soa-core stores it.

use soa_core::{Soa, SoaVec};

use super::Store;
use crate::harness::{Outcome, Record};
use crate::world::spawn::Particle;

#[derive(Soa)]
pub(crate) struct Pair {
    pub(crate) x: f32,
    pub(crate) y: f32,
}

#[derive(Soa)]
pub(crate) struct Nested {
    #[soa(flatten)]
    pub(crate) pos: Pair,
    #[soa(flatten)]
    pub(crate) vel: Pair,
    pub(crate) size: f32,
    color: [u8; 4],
    pub(crate) life: f32,
    #[soa(cold)]
    label: String,
    #[soa(cold)]
    notes: [u8; 270],
}

impl From<&Particle> for Nested {
    fn from(p: &Particle) -> Self {
        let (pos, vel) = (Pair { x: p.x, y: p.y }, Pair { x: p.vel_x, y: p.vel_y });
        let (label, notes) = (String::new(), [0; 270]);
        Self { pos, vel, size: p.size, color: p.color, life: p.life, label, notes }
    }
}

impl Store for SoaVec<Nested> {
    type Row = Nested;
}

/// The same as a plain particle's, as long as the cold fields keep their starting values.
impl Record for SoaVec<Nested> {
    fn record(&self, outcome: &mut Outcome) {
        for NestedRef { pos, vel, size, color, life, label, notes } in self {
            [*pos.x, *pos.y, *vel.x, *vel.y, *size].record(outcome);
            color.record(outcome);
            life.record(outcome);
            if !label.is_empty() || *notes != [0; 270] {
                label.record(outcome);
                notes.record(outcome);
            }
        }
    }
}
