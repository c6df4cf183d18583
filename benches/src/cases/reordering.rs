//! Removing and sorting rows. soa-rs has no `retain` or sort, so it gets what its users would
//! write.

use std::rc::Rc;

use rand::RngExt;

use super::{SEED, filled, particles};
use crate::Contender;
use crate::case::Passes::One;
use crate::stores::soa_rs;
use crate::world::spawn::random;

/// A contender for each store, doing `$work` once on fresh particles.
macro_rules! once {
    ($data:ident; $($store:ident $(($floor:expr))?),+; $work:expr) => {
        each_store!($($store $(($floor))?),+; |who| {
            Contender::new(who, One, filled::<Particles, Particle, _>(&$data), $work)
        })
    };
}

pub(super) fn swap_remove(rows: usize) -> Vec<Contender> {
    let (data, mut random) = (particles(rows), random(SEED));
    let victims: Rc<[usize]> = (0..rows).rev().map(|last| random.random_range(0..=last)).collect();
    // All but a tenth go, so that the digest has rows to compare.
    let victims: Rc<[usize]> = victims[..rows / 10 * 9].into();
    each_store!(ours(0.95), vec, soa_derive, layout, soa_rs; |who| {
        let (fill, victims) = (filled::<Particles, Particle, _>(&data), Rc::clone(&victims));
        Contender::new(who, One, move || (fill(), 0.0_f32), move |(rows, total)| {
            *total = victims.iter().map(|&index| rows.swap_remove(index).x).sum();
        })
    })
}

/// Sizes are uniform from 8 to 16.
fn retain(rows: usize, share: f32, floor: f64) -> Vec<Contender> {
    let (data, limit) = (particles(rows), 8.0 + 8.0 * share);
    let mut all =
        once!(data; ours(floor), soa_derive, layout; move |rows| rows.retain(|p| *p.size < limit));
    all.extend(once!(data; vec; move |rows| rows.retain(|p| p.size < limit)));
    all.extend(once!(data; soa_rs; move |rows| {
        let mut kept = 0;
        for index in 0..rows.len() {
            if rows.size()[index] < limit {
                rows.swap(kept, index);
                kept += 1;
            }
        }
        rows.truncate(kept);
    }));
    all
}

pub(super) fn retain_half(rows: usize) -> Vec<Contender> {
    retain(rows, 0.5, 2.5)
}

pub(super) fn retain_most(rows: usize) -> Vec<Contender> {
    retain(rows, 0.98, 1.3)
}

fn gather(rows: &mut soa_rs::Particles, order: impl Iterator<Item = usize>) {
    *rows = order.map(|index| ::soa_rs::SoaClone::soa_clone(rows.idx(index))).collect();
}

pub(super) fn sort_by_key(rows: usize) -> Vec<Contender> {
    let data = particles(rows);
    let mut all = once!(data; ours(1.2), vec, soa_derive, layout; |rows| {
        rows.as_mut_slice().sort_by_key(|p| p.x.to_bits());
    });
    all.extend(once!(data; soa_rs; |rows| {
        let mut keyed = Vec::from_iter(rows.x().iter().map(|x| x.to_bits()).zip(0..));
        keyed.sort_by_key(|&(key, _)| key);
        gather(rows, keyed.into_iter().map(|(_, index)| index));
    }));
    all
}

pub(super) fn sort_by(rows: usize) -> Vec<Contender> {
    let data = particles(rows);
    let mut all = once!(data; ours(1.0), soa_derive, layout; |rows| {
        rows.as_mut_slice().sort_by(|a, b| a.x.total_cmp(b.x));
    });
    all.extend(once!(data; vec; |rows| rows.sort_by(|a, b| a.x.total_cmp(&b.x))));
    all.extend(once!(data; soa_rs; |rows| {
        let (x, mut order) = (rows.x(), Vec::from_iter(0..rows.len()));
        order.sort_by(|&a, &b| x[a].total_cmp(&x[b]));
        gather(rows, order.into_iter());
    }));
    all
}
