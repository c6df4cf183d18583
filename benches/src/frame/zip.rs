//! Fall, with a wind for each particle that comes from another array.

use std::rc::Rc;

use soa_core::{Soa, SoaVec};

use crate::harness::{Outcome, Record, Schedule, Side, VEC, Variant, ours};
use crate::rows::{Data, ours, vec};
use crate::world::motion::{DT, fall_struct};

#[derive(Soa, Clone, Copy)]
struct Blown {
    #[soa(flatten)]
    particle: ours::Particle,
    wind: f32,
}

impl Record for SoaVec<Blown> {
    fn record(&self, outcome: &mut Outcome) {
        let particles = self.to_vec().into_iter().map(|row| row.particle);
        ours::Particles::from_iter(particles).record(outcome);
    }
}

pub(super) fn variants(rows: usize) -> Vec<Variant> {
    let data = Data::particles(rows);
    let winds: Rc<[f32]> = data.0.iter().map(|p| p.y - p.x).collect();
    let blown = |(p, &wind)| Blown { particle: ours::Particle::from(p), wind };
    let blown = Vec::from_iter(data.0.iter().zip(&*winds).map(blown));
    let vec_winds = Rc::clone(&winds);
    vec![
        data.repeated(VEC, move |rows: &mut vec::Particles| {
            for (p, wind) in rows.iter_mut().zip(&*vec_winds) {
                p.vel_x += wind * DT;
                fall_struct!(p);
            }
        }),
        data.repeated(ours("update_zip"), move |rows: &mut ours::Particles| {
            rows.update_zip(&*winds, |p, wind| {
                p.vel_x += wind * DT;
                fall_struct!(p);
            });
        }),
        Variant::new(
            ("update with a column", Side::Rival),
            Schedule::Repeated,
            move || SoaVec::from_iter(blown.iter().copied()),
            |rows| {
                rows.update(|Blown { particle: p, wind }| {
                    p.vel_x += *wind * DT;
                    fall_struct!(p);
                });
            },
        ),
    ]
}
