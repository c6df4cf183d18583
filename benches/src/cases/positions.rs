//! A loop with no branch that uses four of the particle's seven fields.

use crate::harness::{LAYOUT, SOA_CORE, SOA_DERIVE, SOA_RS, Side, VEC, Variant, ours};
use crate::rows::{Data, layout, ours, soa_derive, soa_rs, vec};
use crate::world::motion::advance;

pub(super) fn fast_loop(rows: usize) -> Vec<Variant> {
    let data = Data::particles(rows);
    vec![
        data.repeated(SOA_DERIVE, soa_derive_iter_mut),
        data.repeated(LAYOUT, layout_iter_mut),
        data.repeated(SOA_RS, soa_rs_iter_mut),
        data.repeated(VEC, vec_iter_mut),
        data.repeated(("soa_derive, zipped", Side::Peer), soa_derive_zipped),
        data.repeated(("layout, zipped", Side::Peer), layout_zipped),
        data.repeated(("soa-rs, zipped", Side::Peer), soa_rs_zipped),
        data.repeated(ours("for_each_mut"), ours_for_each_mut),
    ]
}

pub(super) fn iter_mut(rows: usize) -> Vec<Variant> {
    let data = Data::particles(rows);
    vec![
        data.repeated(SOA_DERIVE, soa_derive_iter_mut),
        data.repeated(LAYOUT, layout_iter_mut),
        data.repeated(SOA_RS, soa_rs_iter_mut),
        data.repeated(VEC, vec_iter_mut),
        data.repeated(SOA_CORE, ours_iter_mut),
    ]
}

fn ours_for_each_mut(rows: &mut ours::Particles) {
    rows.for_each_mut(|p| advance(p.x, p.y, *p.vel_x, *p.vel_y));
}

fn ours_iter_mut(rows: &mut ours::Particles) {
    for p in rows {
        advance(p.x, p.y, *p.vel_x, *p.vel_y);
    }
}

fn vec_iter_mut(rows: &mut vec::Particles) {
    for p in rows {
        advance(&mut p.x, &mut p.y, p.vel_x, p.vel_y);
    }
}

fn soa_derive_iter_mut(rows: &mut soa_derive::Particles) {
    for p in rows.iter_mut() {
        advance(p.x, p.y, *p.vel_x, *p.vel_y);
    }
}

fn layout_iter_mut(rows: &mut layout::Particles) {
    for p in rows.iter_mut() {
        advance(p.x, p.y, *p.vel_x, *p.vel_y);
    }
}

fn soa_rs_iter_mut(rows: &mut soa_rs::Particles) {
    for p in rows.iter_mut() {
        advance(p.x, p.y, *p.vel_x, *p.vel_y);
    }
}

fn soa_derive_zipped(rows: &mut soa_derive::Particles) {
    zipped([
        &mut rows.x,
        &mut rows.y,
        &mut rows.vel_x,
        &mut rows.vel_y,
        &mut rows.size,
        &mut rows.life,
    ]);
}

fn layout_zipped(rows: &mut layout::Particles) {
    zipped([
        &mut rows.x,
        &mut rows.y,
        &mut rows.vel_x,
        &mut rows.vel_y,
        &mut rows.size,
        &mut rows.life,
    ]);
}

fn soa_rs_zipped(rows: &mut soa_rs::Particles) {
    let p = rows.slices_mut();
    zipped([p.x, p.y, p.vel_x, p.vel_y, p.size, p.life]);
}

/// A zip of the columns, which at times vectorises better than a peer's row iterator.
#[inline(always)]
fn zipped([x, y, vel_x, vel_y, size, life]: [&mut [f32]; 6]) {
    let columns = x.iter_mut().zip(y).zip(vel_x).zip(vel_y).zip(size).zip(life);
    for (((((x, y), vel_x), vel_y), _), _) in columns {
        advance(x, y, *vel_x, *vel_y);
    }
}
