//! Reading every row, and reaching rows by index.

use std::rc::Rc;

use rand::RngExt;

use crate::harness::{LAYOUT, Label, SOA_CORE, SOA_DERIVE, SOA_RS, Schedule, VEC, Variant};
use crate::rows::{Data, SEED, Store, layout, ours, soa_derive, soa_rs, vec};
use crate::world::spawn::{self, Particle};
use crate::world::transform::{Pose, compose};

pub(super) fn iter(rows: usize) -> Vec<Variant> {
    let data = Data::particles(rows);
    vec![
        data.totalled(SOA_CORE, Schedule::Repeated, |rows: &mut ours::Particles| {
            rows.iter().filter(|p| p.x + p.size > 400.0).count() as f32
        }),
        data.totalled(VEC, Schedule::Repeated, |rows: &mut vec::Particles| {
            rows.iter().filter(|p| p.x + p.size > 400.0).count() as f32
        }),
        data.totalled(SOA_DERIVE, Schedule::Repeated, |rows: &mut soa_derive::Particles| {
            rows.iter().filter(|p| p.x + p.size > 400.0).count() as f32
        }),
        data.totalled(LAYOUT, Schedule::Repeated, |rows: &mut layout::Particles| {
            rows.iter().filter(|p| p.x + p.size > 400.0).count() as f32
        }),
        data.totalled(SOA_RS, Schedule::Repeated, |rows: &mut soa_rs::Particles| {
            rows.iter().filter(|p| p.x + p.size > 400.0).count() as f32
        }),
    ]
}

fn shuffled(rows: usize) -> Rc<[usize]> {
    spawn::shuffled(rows, SEED).into_iter().map(|index| index as usize).collect()
}

pub(super) fn at(rows: usize) -> Vec<Variant> {
    let (data, order) = (Data::particles(rows), shuffled(rows));
    vec![
        counting(&data, SOA_CORE, &order, |rows: &ours::Particles, index| {
            let p = rows.at(index);
            p.x + p.size > p.y + p.life
        }),
        counting(&data, VEC, &order, |rows: &vec::Particles, index| {
            let p = &rows[index];
            p.x + p.size > p.y + p.life
        }),
        counting(&data, SOA_DERIVE, &order, |rows: &soa_derive::Particles, index| {
            let p = rows.index(index);
            p.x + p.size > p.y + p.life
        }),
        counting(&data, LAYOUT, &order, |rows: &layout::Particles, index| {
            let p = rows.index(index);
            p.x + p.size > p.y + p.life
        }),
        counting(&data, SOA_RS, &order, |rows: &soa_rs::Particles, index| {
            let p = rows.idx(index);
            p.x + p.size > p.y + p.life
        }),
    ]
}

/// Counts the indices in `order` that pass `test`.
fn counting<S: Store<Row: for<'a> From<&'a Particle>>>(
    data: &Data<Particle>,
    label: Label,
    order: &Rc<[usize]>,
    test: impl Fn(&S, usize) -> bool + 'static,
) -> Variant {
    let order = Rc::clone(order);
    data.totalled(label, Schedule::Repeated, move |rows| {
        order.iter().filter(|&&index| test(rows, index)).count() as f32
    })
}

pub(super) fn transforms(rows: usize) -> Vec<Variant> {
    let (data, order) = (Data::poses(rows), shuffled(rows));
    vec![
        visiting(&data, SOA_CORE, &order, |rows: &mut ours::Entities, order| {
            rows.for_each_at_mut(order.iter().copied(), |e| {
                *e.matrix = compose(e.position, e.rotation, e.scale);
            });
        }),
        visiting(&data, VEC, &order, |rows: &mut vec::Entities, order| {
            for &index in order {
                let e = &mut rows[index];
                e.matrix = compose(&e.position, &e.rotation, &e.scale);
            }
        }),
        visiting(&data, SOA_DERIVE, &order, |rows: &mut soa_derive::Entities, order| {
            for &index in order {
                let e = rows.index_mut(index);
                *e.matrix = compose(e.position, e.rotation, e.scale);
            }
        }),
        visiting(&data, LAYOUT, &order, |rows: &mut layout::Entities, order| {
            for &index in order {
                let e = rows.index_mut(index);
                *e.matrix = compose(e.position, e.rotation, e.scale);
            }
        }),
        visiting(&data, SOA_RS, &order, |rows: &mut soa_rs::Entities, order| {
            for &index in order {
                let e = rows.idx_mut(index);
                *e.matrix = compose(e.position, e.rotation, e.scale);
            }
        }),
    ]
}

fn visiting<S: Store<Row: for<'a> From<&'a Pose>>>(
    data: &Data<Pose>,
    label: Label,
    order: &Rc<[usize]>,
    work: impl Fn(&mut S, &[usize]) + 'static,
) -> Variant {
    let order = Rc::clone(order);
    data.repeated(label, move |rows| work(rows, &order))
}

pub(super) fn swap_remove(rows: usize) -> Vec<Variant> {
    let (data, mut random) = (Data::particles(rows), spawn::random(SEED));
    let order: Rc<[usize]> = (0..rows).rev().map(|last| random.random_range(0..=last)).collect();
    // A tenth of the rows stay, so that there are some to compare.
    let order: Rc<[usize]> = order[..rows / 10 * 9].into();
    vec![
        removing(&data, SOA_CORE, &order, |rows: &mut ours::Particles, index| {
            rows.swap_remove(index).x
        }),
        removing(&data, VEC, &order, |rows: &mut vec::Particles, index| rows.swap_remove(index).x),
        removing(&data, SOA_DERIVE, &order, |rows: &mut soa_derive::Particles, index| {
            rows.swap_remove(index).x
        }),
        removing(&data, LAYOUT, &order, |rows: &mut layout::Particles, index| {
            rows.swap_remove(index).x
        }),
        removing(&data, SOA_RS, &order, |rows: &mut soa_rs::Particles, index| {
            rows.swap_remove(index).x
        }),
    ]
}

/// Adds up what `remove` returns for each index in `order`.
fn removing<S: Store<Row: for<'a> From<&'a Particle>>>(
    data: &Data<Particle>,
    label: Label,
    order: &Rc<[usize]>,
    remove: impl Fn(&mut S, usize) -> f32 + 'static,
) -> Variant {
    let order = Rc::clone(order);
    data.totalled(label, Schedule::Once, move |rows| {
        order.iter().map(|&index| remove(rows, index)).sum()
    })
}
