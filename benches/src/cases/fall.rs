//! Fall, the lab's particle step: gravity, ageing, movement, and a bounce off each wall.

use soa_core::SoaVec;

use crate::harness::{LAYOUT, SOA_CORE, SOA_DERIVE, SOA_RS, Side, VEC, Variant, ours};
use crate::rows::{Data, Nested, layout, ours, soa_derive, soa_rs, vec};
use crate::world::motion::fall;

pub(super) fn fast_loops(rows: usize) -> Vec<Variant> {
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
        data.repeated(ours("update"), ours_update),
        data.repeated(ours("for_each_mut, flattened and cold"), nested_for_each_mut),
        data.repeated(ours("update, flattened and cold"), nested_update),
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

pub(super) fn debug_build(rows: usize) -> Vec<Variant> {
    let data = Data::particles(rows);
    vec![
        data.repeated(SOA_DERIVE, soa_derive_iter_mut),
        data.repeated(LAYOUT, layout_iter_mut),
        data.repeated(SOA_RS, soa_rs_iter_mut),
        data.repeated(VEC, vec_iter_mut),
        data.repeated(ours("iter_mut"), ours_iter_mut),
        data.repeated(ours("for_each_mut"), ours_for_each_mut),
        data.repeated(ours("update"), ours_update),
    ]
}

/// The bars of the README's chart, in order.
pub(super) fn layouts(rows: usize) -> Vec<Variant> {
    let data = Data::particles(rows);
    vec![
        data.repeated(("Vec of structs", Side::Vec), vec_iter_mut),
        data.repeated(("A Vec for each field (soa_derive)", Side::Peer), soa_derive_zipped),
        data.repeated(ours("SoaVec, iter_mut"), ours_iter_mut),
        data.repeated(ours("SoaVec, for_each_mut"), ours_for_each_mut),
        data.repeated(ours("SoaVec, update"), ours_update),
    ]
}

pub(crate) fn ours_for_each_mut(rows: &mut ours::Particles) {
    rows.for_each_mut(|p| fall(p.x, p.y, p.vel_x, p.vel_y, *p.size, p.life));
}

pub(crate) fn ours_update(rows: &mut ours::Particles) {
    rows.update(|p| fall(&mut p.x, &mut p.y, &mut p.vel_x, &mut p.vel_y, p.size, &mut p.life));
}

fn ours_iter_mut(rows: &mut ours::Particles) {
    for p in rows {
        fall(p.x, p.y, p.vel_x, p.vel_y, *p.size, p.life);
    }
}

fn nested_for_each_mut(rows: &mut SoaVec<Nested>) {
    rows.for_each_mut(|p| fall(p.pos.x, p.pos.y, p.vel.x, p.vel.y, *p.size, p.life));
}

fn nested_update(rows: &mut SoaVec<Nested>) {
    rows.update(|Nested { pos, vel, size, life, .. }| {
        fall(&mut pos.x, &mut pos.y, &mut vel.x, &mut vel.y, *size, life);
    });
}

pub(crate) fn vec_iter_mut(rows: &mut vec::Particles) {
    for p in rows {
        fall(&mut p.x, &mut p.y, &mut p.vel_x, &mut p.vel_y, p.size, &mut p.life);
    }
}

fn soa_derive_iter_mut(rows: &mut soa_derive::Particles) {
    for p in rows.iter_mut() {
        fall(p.x, p.y, p.vel_x, p.vel_y, *p.size, p.life);
    }
}

fn layout_iter_mut(rows: &mut layout::Particles) {
    for p in rows.iter_mut() {
        fall(p.x, p.y, p.vel_x, p.vel_y, *p.size, p.life);
    }
}

fn soa_rs_iter_mut(rows: &mut soa_rs::Particles) {
    for p in rows.iter_mut() {
        fall(p.x, p.y, p.vel_x, p.vel_y, *p.size, p.life);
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
    for (((((x, y), vel_x), vel_y), size), life) in columns {
        fall(x, y, vel_x, vel_y, *size, life);
    }
}
