//! Loops that turn the particles into one answer.

use std::hint::black_box;

use crate::harness::{Check, VEC, Variant, ours};
use crate::rows::{Data, ours, vec};

const TARGET: [f32; 2] = [300.0, 200.0];
const RANGE: f32 = 150.0;

pub(super) fn energy(rows: usize) -> Vec<Variant> {
    let data = Data::particles(rows);
    vec![
        data.answered(VEC, |rows: &vec::Particles| {
            rows.iter().map(|p| kinetic_energy(p.size, p.vel_x, p.vel_y)).sum::<f32>()
        }),
        data.answered(ours("sum_of"), |rows: &ours::Particles| {
            rows.sum_of(|p| kinetic_energy(*p.size, *p.vel_x, *p.vel_y))
        })
        .checked(Check::CLOSE_F32),
    ]
}

pub(super) fn in_range(rows: usize) -> Vec<Variant> {
    let data = Data::particles(rows);
    vec![
        data.answered(VEC, |rows: &vec::Particles| {
            let target = black_box(TARGET);
            rows.iter().filter(|p| distance_squared(p.x, p.y, target) < RANGE * RANGE).count()
        }),
        data.answered(ours("count"), |rows: &ours::Particles| {
            let target = black_box(TARGET);
            rows.count(move |p| distance_squared(*p.x, *p.y, target) < RANGE * RANGE)
        }),
    ]
}

pub(super) fn bounding_box(rows: usize) -> Vec<Variant> {
    let data = Data::particles(rows);
    vec![
        data.answered(VEC, |rows: &vec::Particles| {
            // Comparisons are faster than `f32::min`, which has to pass over a NaN on either side.
            let (mut low, mut high) = ([f32::INFINITY; 2], [f32::NEG_INFINITY; 2]);
            for p in rows {
                for (axis, value) in [p.x, p.y].into_iter().enumerate() {
                    low[axis] = if value < low[axis] { value } else { low[axis] };
                    high[axis] = if value > high[axis] { value } else { high[axis] };
                }
            }
            (!rows.is_empty()).then_some((low, high))
        }),
        data.answered(ours("min_of and max_of"), |rows: &ours::Particles| {
            rows.min_of(|p| [*p.x, *p.y]).zip(rows.max_of(|p| [*p.x, *p.y]))
        }),
    ]
}

pub(super) fn nearest(rows: usize) -> Vec<Variant> {
    let data = Data::particles(rows);
    vec![
        data.answered(VEC, |rows: &vec::Particles| {
            let (target, mut nearest, mut least) = (black_box(TARGET), None, f32::INFINITY);
            for (index, p) in rows.iter().enumerate() {
                let distance = distance_squared(p.x, p.y, target);
                if distance < least {
                    (nearest, least) = (Some(index), distance);
                }
            }
            nearest
        }),
        data.answered(ours("argmin_by_key"), |rows: &ours::Particles| {
            let target = black_box(TARGET);
            rows.argmin_by_key(move |p| distance_squared(*p.x, *p.y, target))
        }),
    ]
}

#[inline(always)]
fn kinetic_energy(mass: f32, vel_x: f32, vel_y: f32) -> f32 {
    0.5 * mass * (vel_x * vel_x + vel_y * vel_y)
}

#[inline(always)]
fn distance_squared(x: f32, y: f32, [to_x, to_y]: [f32; 2]) -> f32 {
    (x - to_x) * (x - to_x) + (y - to_y) * (y - to_y)
}
