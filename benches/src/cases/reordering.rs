//! Removing and sorting rows. soa-rs has no `retain` or sort, so it gets what its users would
//! write.

use ::soa_rs::SoaClone;

use crate::harness::{LAYOUT, SOA_CORE, SOA_DERIVE, SOA_RS, VEC, Variant};
use crate::rows::{Data, layout, ours, soa_derive, soa_rs, vec};

pub(super) fn retain_half(rows: usize) -> Vec<Variant> {
    retain(rows, 0.5)
}

pub(super) fn retain_most(rows: usize) -> Vec<Variant> {
    retain(rows, 0.98)
}

fn retain(rows: usize, share_kept: f32) -> Vec<Variant> {
    // Sizes are uniform from 8 to 16.
    let (data, limit) = (Data::particles(rows), 8.0 + 8.0 * share_kept);
    vec![
        data.once(SOA_CORE, move |rows: &mut ours::Particles| {
            rows.retain(|p| *p.size < limit);
        }),
        data.once(SOA_DERIVE, move |rows: &mut soa_derive::Particles| {
            rows.retain(|p| *p.size < limit);
        }),
        data.once(LAYOUT, move |rows: &mut layout::Particles| {
            rows.retain(|p| *p.size < limit);
        }),
        data.once(VEC, move |rows: &mut vec::Particles| {
            rows.retain(|p| p.size < limit);
        }),
        data.once(SOA_RS, move |rows: &mut soa_rs::Particles| {
            let mut kept = 0;
            for index in 0..rows.len() {
                if rows.size()[index] < limit {
                    rows.swap(kept, index);
                    kept += 1;
                }
            }
            rows.truncate(kept);
        }),
    ]
}

pub(super) fn sort_by_key(rows: usize) -> Vec<Variant> {
    let data = Data::particles(rows);
    vec![
        data.once(SOA_CORE, |rows: &mut ours::Particles| {
            rows.as_mut_slice().sort_by_key(|p| p.x.to_bits());
        }),
        data.once(VEC, |rows: &mut vec::Particles| {
            rows.as_mut_slice().sort_by_key(|p| p.x.to_bits());
        }),
        data.once(SOA_DERIVE, |rows: &mut soa_derive::Particles| {
            rows.as_mut_slice().sort_by_key(|p| p.x.to_bits());
        }),
        data.once(LAYOUT, |rows: &mut layout::Particles| {
            rows.as_mut_slice().sort_by_key(|p| p.x.to_bits());
        }),
        data.once(SOA_RS, |rows: &mut soa_rs::Particles| {
            let mut keyed = Vec::from_iter(rows.x().iter().map(|x| x.to_bits()).zip(0..));
            keyed.sort_by_key(|&(key, _)| key);
            gather(rows, keyed.into_iter().map(|(_, index)| index));
        }),
    ]
}

pub(super) fn sort_by(rows: usize) -> Vec<Variant> {
    let data = Data::particles(rows);
    vec![
        data.once(SOA_CORE, |rows: &mut ours::Particles| {
            rows.as_mut_slice().sort_by(|a, b| a.x.total_cmp(b.x));
        }),
        data.once(SOA_DERIVE, |rows: &mut soa_derive::Particles| {
            rows.as_mut_slice().sort_by(|a, b| a.x.total_cmp(b.x));
        }),
        data.once(LAYOUT, |rows: &mut layout::Particles| {
            rows.as_mut_slice().sort_by(|a, b| a.x.total_cmp(b.x));
        }),
        data.once(VEC, |rows: &mut vec::Particles| {
            rows.sort_by(|a, b| a.x.total_cmp(&b.x));
        }),
        data.once(SOA_RS, |rows: &mut soa_rs::Particles| {
            let (x, mut order) = (rows.x(), Vec::from_iter(0..rows.len()));
            order.sort_by(|&a, &b| x[a].total_cmp(&x[b]));
            gather(rows, order.into_iter());
        }),
    ]
}

fn gather(rows: &mut soa_rs::Particles, order: impl Iterator<Item = usize>) {
    *rows = order.map(|index| soa_rs::Particle::soa_clone(rows.idx(index))).collect();
}
