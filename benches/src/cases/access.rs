//! Plain loops, and rows taken by index.

use std::rc::Rc;

use super::loops::{falling_rivals, rivals};
use super::{SEED, filled, particles};
use crate::Contender;
use crate::case::Passes::Many;
use crate::world::motion::{self, advance, fall_view};
use crate::world::spawn;
use crate::world::transform::{Pose, compose, poses};

const LEVEL: f64 = 0.95;

fn shuffled(rows: usize) -> Rc<[usize]> {
    spawn::shuffled(rows, SEED).into_iter().map(|index| index as usize).collect()
}

pub(super) fn iter(rows: usize) -> Vec<Contender> {
    let data = particles(rows);
    each_store!(ours(LEVEL), vec, soa_derive, layout, soa_rs; |who| {
        let fill = filled::<Particles, Particle, _>(&data);
        Contender::new(who, Many, move || (fill(), 0.0_f32), |(rows, total)| {
            *total += rows.iter().filter(|p| p.x + p.size > 400.0).count() as f32;
        })
    })
}

pub(super) fn iter_mut_fall(rows: usize) -> Vec<Contender> {
    let data = particles(rows);
    let mut all = falling_rivals!(data, Particles of Particle);
    all.extend(each_store!(ours(LEVEL); |who| {
        Contender::new(who, Many, filled::<Particles, Particle, _>(&data), |rows| {
            for p in rows {
                fall_view!(p);
            }
        })
    }));
    all
}

pub(super) fn iter_mut_positions(rows: usize) -> Vec<Contender> {
    let data = particles(rows);
    let mut all =
        rivals!(data, Particles of Particle, |x, y, vel_x, vel_y| advance(x, y, *vel_x, *vel_y));
    all.extend(each_store!(ours(LEVEL); |who| {
        Contender::new(who, Many, filled::<Particles, Particle, _>(&data), |rows| {
            for p in rows {
                advance(p.x, p.y, *p.vel_x, *p.vel_y);
            }
        })
    }));
    all
}

pub(super) fn at(rows: usize) -> Vec<Contender> {
    let (data, order) = (particles(rows), shuffled(rows));
    macro_rules! by {
        ($($store:ident $(($floor:expr))?),+; |$rows:ident, $index:ident| $row:expr) => {
            each_store!($($store $(($floor))?),+; |who| {
                let (fill, order) = (filled::<Particles, Particle, _>(&data), Rc::clone(&order));
                Contender::new(who, Many, move || (fill(), 0.0_f32), move |($rows, total)| {
                    let hits = order.iter().filter(|&&$index| {
                        let p = $row;
                        p.x + p.size > p.y + p.life
                    });
                    *total += hits.count() as f32;
                })
            })
        };
    }
    let ours = by!(ours(LEVEL); |rows, index| rows.at(index));
    let vec = by!(vec; |rows, index| &rows[index]);
    let generated = by!(soa_derive, layout; |rows, index| rows.index(index));
    let soa_rs = by!(soa_rs; |rows, index| rows.idx(index));
    [ours, vec, generated, soa_rs].into_iter().flatten().collect()
}

pub(super) fn transforms(rows: usize) -> Vec<Contender> {
    let (data, order): (Rc<[Pose]>, _) = (poses(rows, SEED).collect(), shuffled(rows));
    macro_rules! by {
        ($($store:ident $(($floor:expr))?),+; |$rows:ident, $order:ident| $work:expr) => {
            each_store!($($store $(($floor))?),+; |who| {
                let (fill, $order) = (filled::<Entities, Entity, _>(&data), Rc::clone(&order));
                Contender::new(who, Many, fill, move |$rows| $work)
            })
        };
    }
    let ours = by!(ours(2.5); |rows, order| {
        rows.for_each_at_mut(
            order.iter().copied(), |e| *e.matrix = compose(e.position, e.rotation, e.scale)
        );
    });
    let vec = by!(vec; |rows, order| for &index in order.iter() {
        let e = &mut rows[index];
        e.matrix = compose(&e.position, &e.rotation, &e.scale);
    });
    let generated = by!(soa_derive, layout; |rows, order| for &index in order.iter() {
        let e = rows.index_mut(index);
        *e.matrix = compose(e.position, e.rotation, e.scale);
    });
    let soa_rs = by!(soa_rs; |rows, order| for &index in order.iter() {
        let e = rows.idx_mut(index);
        *e.matrix = compose(e.position, e.rotation, e.scale);
    });
    [ours, vec, generated, soa_rs].into_iter().flatten().collect()
}
