//! Removing particles: in the same pass as their step, and from very short containers.

use std::rc::Rc;

use crate::harness::{Label, Outcome, Record, Schedule, VEC, Variant, ours};
use crate::rows::{Data, SEED, Store, ours, vec};
use crate::world::motion::fall_struct;
use crate::world::spawn::{self, Particle};

const SHORT: usize = 8;

pub(super) fn fall_and_remove(rows: usize) -> Vec<Variant> {
    let data = Data::mortal_particles(rows);
    vec![
        data.repeated(VEC, |rows: &mut vec::Particles| {
            rows.retain_mut(|p| {
                fall_struct!(p);
                p.life > 0.0
            });
        }),
        data.repeated(ours("update_retain"), |rows: &mut ours::Particles| {
            rows.update_retain(|p| {
                fall_struct!(p);
                p.life > 0.0
            });
        }),
    ]
}

pub(super) fn short_all_kept(rows: usize) -> Vec<Variant> {
    short(Data::particles(rows))
}

pub(super) fn short_one_removed(rows: usize) -> Vec<Variant> {
    let mut particles = Vec::from_iter(spawn::particles(rows, SEED));
    for (list, seed) in particles.chunks_mut(SHORT).zip(SEED..) {
        list[spawn::shuffled(list.len(), seed)[0] as usize].life = 0.0;
    }
    short(Data(particles.into()))
}

fn short(data: Data<Particle>) -> Vec<Variant> {
    vec![
        on_each_list(&data, VEC, |rows: &mut vec::Particles| rows.retain(|p| p.life > 0.0)),
        on_each_list(&data, ours("retain"), |rows: &mut ours::Particles| {
            rows.retain(|p| *p.life > 0.0);
        }),
    ]
}

/// Many short containers, because one is done sooner than the clock can be read.
struct Lists<S>(Vec<S>);

impl<S: Record> Record for Lists<S> {
    fn record(&self, outcome: &mut Outcome) {
        self.0.iter().for_each(|list| list.record(outcome));
    }
}

fn on_each_list<S>(data: &Data<Particle>, label: Label, work: impl Fn(&mut S) + 'static) -> Variant
where
    S: Store<Row: for<'a> From<&'a Particle>>,
{
    let particles = Rc::clone(&data.0);
    let list = |rows: &[Particle]| rows.iter().map(S::Row::from).collect::<S>();
    let setup = move || Lists(particles.chunks(SHORT).map(list).collect());
    Variant::new(label, Schedule::Once, setup, move |lists| {
        for list in &mut lists.0 {
            work(list);
        }
    })
}
