//! Sorts of the particles, from random and from partly sorted input.

use crate::harness::{Side, VEC, Variant, ours};
use crate::rows::{Data, SEED, ours, vec};
use crate::world::spawn::{self, Particle};

pub(super) fn random_integers(rows: usize) -> Vec<Variant> {
    by_integer_key(Data::particles(rows))
}

pub(super) fn random_floats(rows: usize) -> Vec<Variant> {
    let data = Data::particles(rows);
    vec![
        data.once(VEC, |rows: &mut vec::Particles| {
            rows.sort_by(|a, b| a.vel_x.total_cmp(&b.vel_x));
        }),
        data.once(ours("sort_by_float_key"), |rows: &mut ours::Particles| {
            rows.sort_by_float_key(|p| *p.vel_x);
        }),
    ]
}

pub(super) fn by_comparison(rows: usize) -> Vec<Variant> {
    let data = with_keys(spawn::shuffled(rows, SEED));
    vec![
        data.once(VEC, |rows: &mut vec::Particles| rows.sort_by(|a, b| a.x.total_cmp(&b.x))),
        data.once(ours("sort_by"), |rows: &mut ours::Particles| {
            rows.sort_by(|a, b| a.x.total_cmp(b.x))
        }),
    ]
}

pub(super) fn unstable(rows: usize) -> Vec<Variant> {
    let data = with_keys(spawn::shuffled(rows, SEED));
    vec![
        data.once(VEC, |rows: &mut vec::Particles| {
            rows.sort_unstable_by(|a, b| a.x.total_cmp(&b.x))
        }),
        data.once(ours("sort_unstable_by"), |rows: &mut ours::Particles| {
            rows.sort_unstable_by(|a, b| a.x.total_cmp(b.x));
        }),
    ]
}

pub(super) fn sorted(rows: usize) -> Vec<Variant> {
    arranged(rows, |keys| keys.sort_unstable())
}

pub(super) fn reversed(rows: usize) -> Vec<Variant> {
    arranged(rows, |keys| keys.sort_unstable_by(|a, b| b.cmp(a)))
}

pub(super) fn appended(rows: usize) -> Vec<Variant> {
    arranged(rows, |keys| keys[..rows - rows / 100].sort_unstable())
}

pub(super) fn two_runs(rows: usize) -> Vec<Variant> {
    arranged(rows, |keys| keys.chunks_mut(rows.div_ceil(2)).for_each(<[u32]>::sort_unstable))
}

/// `arrange` puts shuffled keys in their starting order. No two are equal, since a tie would end a
/// descending run.
fn arranged(rows: usize, arrange: impl FnOnce(&mut [u32])) -> Vec<Variant> {
    let mut keys = spawn::shuffled(rows, SEED);
    arrange(&mut keys);
    by_integer_key(with_keys(keys))
}

fn with_keys(keys: Vec<u32>) -> Data<Particle> {
    let with_key = |(particle, key)| Particle { x: key as f32, ..particle };
    Data(spawn::particles(keys.len(), SEED).zip(keys).map(with_key).collect())
}

fn by_integer_key(data: Data<Particle>) -> Vec<Variant> {
    vec![
        data.once(VEC, |rows: &mut vec::Particles| rows.sort_by_key(|p| p.x.to_bits())),
        data.once(ours("sort_by_key"), |rows: &mut ours::Particles| {
            rows.sort_by_key(|p| p.x.to_bits());
        }),
        // A tuple is not an integer, so it does not get the radix sort.
        data.once(("our comparison sort", Side::Rival), |rows: &mut ours::Particles| {
            rows.sort_by_key(|p| (p.x.to_bits(),));
        }),
    ]
}
