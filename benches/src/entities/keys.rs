//! `SoaMap` against slotmap's `DenseSlotMap`.

use slotmap::{DefaultKey, DenseSlotMap};
use soa_core::SoaMap;

use crate::harness::{Label, Outcome, Record, Schedule, Side, VEC, Variant, ours};
use crate::rows::{Data, SEED, ours, vec};
use crate::world::motion::fall_struct;
use crate::world::spawn::{self, Particle};

const DENSE_SLOT_MAP: Label = ("DenseSlotMap", Side::Rival);

type Ours = SoaMap<ours::Particle>;
type Theirs = DenseSlotMap<DefaultKey, vec::Particle>;

impl Record for Ours {
    fn record(&self, outcome: &mut Outcome) {
        ours::Particles::from(self.as_slice().to_vec()).record(outcome);
    }
}

impl Record for Theirs {
    fn record(&self, outcome: &mut Outcome) {
        self.values_as_slice().to_vec().record(outcome);
    }
}

/// A map of the particles, and their keys in random order.
fn filled<Map: Default>(
    rows: usize,
    insert: impl Fn(&mut Map, &Particle) -> DefaultKey,
) -> (Map, Vec<DefaultKey>) {
    let mut map = Map::default();
    let keys = Vec::from_iter(spawn::particles(rows, SEED).map(|it| insert(&mut map, &it)));
    (map, spawn::shuffled(rows, SEED).into_iter().map(|row| keys[row as usize]).collect())
}

fn our_map(rows: usize) -> (Ours, Vec<DefaultKey>) {
    filled(rows, |map: &mut Ours, particle| map.insert(particle.into()))
}

fn their_map(rows: usize) -> (Theirs, Vec<DefaultKey>) {
    filled(rows, |map: &mut Theirs, particle| map.insert(particle.into()))
}

pub(super) fn fall(rows: usize) -> Vec<Variant> {
    let data = Data::particles(rows);
    let on_ours = |map: &mut Ours| map.update(|p| fall_struct!(p));
    let on_theirs =
        |map: &mut Theirs| map.values_as_mut_slice().iter_mut().for_each(|p| fall_struct!(p));
    vec![
        data.repeated(VEC, |rows: &mut vec::Particles| {
            rows.iter_mut().for_each(|p| fall_struct!(p))
        }),
        Variant::new(ours("SoaMap"), Schedule::Repeated, move || our_map(rows).0, on_ours),
        Variant::new(DENSE_SLOT_MAP, Schedule::Repeated, move || their_map(rows).0, on_theirs),
        data.repeated(("SoaVec", Side::Rival), |rows: &mut ours::Particles| {
            rows.update(|p| fall_struct!(p));
        }),
    ]
}

struct Lookups<Map> {
    map: Map,
    keys: Vec<DefaultKey>,
    /// An integer, so that the loop does not wait for a float sum.
    checksum: u32,
}

impl<Map> Record for Lookups<Map> {
    fn record(&self, outcome: &mut Outcome) {
        self.checksum.to_le_bytes().record(outcome);
    }
}

fn looking_up<Map: 'static>(
    label: Label,
    setup: impl Fn() -> (Map, Vec<DefaultKey>) + 'static,
    life: impl Fn(&Map, DefaultKey) -> Option<f32> + 'static,
) -> Variant {
    let setup = move || {
        let (map, keys) = setup();
        Lookups { map, keys, checksum: 0 }
    };
    Variant::new(label, Schedule::Repeated, setup, move |state| {
        let lives = state.keys.iter().filter_map(|&key| life(&state.map, key));
        state.checksum = lives.fold(0, |sum, life| sum.wrapping_add(life.to_bits()));
    })
}

pub(super) fn lookup(rows: usize) -> Vec<Variant> {
    vec![
        looking_up(
            DENSE_SLOT_MAP,
            move || their_map(rows),
            |map, key| map.get(key).map(|p| p.life),
        ),
        looking_up(ours("SoaMap"), move || our_map(rows), |map, key| map.get(key).map(|p| *p.life)),
    ]
}
