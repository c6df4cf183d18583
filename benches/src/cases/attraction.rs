//! A loop that is limited by arithmetic: 132 float operations a row.

use crate::harness::{LAYOUT, SOA_DERIVE, SOA_RS, Side, VEC, Variant, ours};
use crate::rows::{Data, layout, ours, soa_derive, soa_rs, vec};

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

pub(super) fn threads(rows: usize) -> Vec<Variant> {
    let data = Data::particles(rows);
    vec![
        data.repeated(ours("par_for_each_mut"), ours_par_for_each_mut),
        data.repeated(("for_each_mut", Side::Rival), ours_for_each_mut),
    ]
}

/// The pull of twelve wells. It is not a loop, so that no variant depends on one being unrolled.
#[inline(always)]
fn attract(x: f32, y: f32, vel_x: &mut f32, vel_y: &mut f32) {
    pull(1.0, x, y, vel_x, vel_y);
    pull(2.0, x, y, vel_x, vel_y);
    pull(3.0, x, y, vel_x, vel_y);
    pull(4.0, x, y, vel_x, vel_y);
    pull(5.0, x, y, vel_x, vel_y);
    pull(6.0, x, y, vel_x, vel_y);
    pull(7.0, x, y, vel_x, vel_y);
    pull(8.0, x, y, vel_x, vel_y);
    pull(9.0, x, y, vel_x, vel_y);
    pull(10.0, x, y, vel_x, vel_y);
    pull(11.0, x, y, vel_x, vel_y);
    pull(12.0, x, y, vel_x, vel_y);
}

#[inline(always)]
fn pull(well: f32, x: f32, y: f32, vel_x: &mut f32, vel_y: &mut f32) {
    let (dx, dy) = (well * 60.0 - x, 600.0 - well * 45.0 - y);
    let strength = well / (dx * dx + dy * dy + 25.0);
    *vel_x += dx * strength;
    *vel_y += dy * strength;
}

fn ours_for_each_mut(rows: &mut ours::Particles) {
    rows.for_each_mut(|p| attract(*p.x, *p.y, p.vel_x, p.vel_y));
}

fn ours_par_for_each_mut(rows: &mut ours::Particles) {
    rows.par_for_each_mut(|p| attract(*p.x, *p.y, p.vel_x, p.vel_y));
}

fn vec_iter_mut(rows: &mut vec::Particles) {
    for p in rows {
        attract(p.x, p.y, &mut p.vel_x, &mut p.vel_y);
    }
}

fn soa_derive_iter_mut(rows: &mut soa_derive::Particles) {
    for p in rows.iter_mut() {
        attract(*p.x, *p.y, p.vel_x, p.vel_y);
    }
}

fn layout_iter_mut(rows: &mut layout::Particles) {
    for p in rows.iter_mut() {
        attract(*p.x, *p.y, p.vel_x, p.vel_y);
    }
}

fn soa_rs_iter_mut(rows: &mut soa_rs::Particles) {
    for p in rows.iter_mut() {
        attract(*p.x, *p.y, p.vel_x, p.vel_y);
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
        attract(*x, *y, vel_x, vel_y);
    }
}
