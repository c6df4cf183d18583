//! Chains that do more than change `iter` to `rows`: tables, rare hits, vectors and threads.

use std::hint::black_box;

use glam::Vec2;
use soa_core::vectorize;

use super::motes::{Mote, Ours, Plain, numbers, variant};
use crate::harness::{Check, Side, VEC, Variant, ours};

/// The side of a square table that fits the first-level cache.
const SIDE: u32 = 64;
const STEP: f32 = 0.01;

impl Mote {
    fn cell(&self, side: u32) -> u32 {
        let along = |place: f32| ((place * side as f32) as u32).min(side - 1);
        along(self.y) * side + along(self.x)
    }

    #[vectorize]
    fn vectorized_cell(&self, side: u32) -> u32 {
        let along = |place: f32| ((place * side as f32) as u32).min(side - 1);
        along(self.y) * side + along(self.x)
    }

    fn push(&mut self, force: f32) {
        self.vel_y += (force - 0.5) * self.mass * STEP;
        self.y += self.vel_y * STEP;
    }

    /// How far along the ray from the origin its nearest point is, if that is within the mote.
    fn hit(&self, along: Vec2) -> Option<f32> {
        let centre = Vec2::new(self.x, self.y);
        let (distance, radius) = (centre.dot(along), 0.002 * self.mass);
        (centre.length_squared() - distance * distance < radius * radius).then_some(distance)
    }

    #[inline(always)]
    fn potential(&self) -> f32 {
        let orbit =
            |[x, y]: [f32; 2], _| [x * x - y * y + 0.1 * self.x, 2.0 * x * y + 0.1 * self.y];
        let [x, y] = (0..12).fold([0.0; 2], orbit);
        (x * x + y * y).sqrt() / (1.0 + self.mass)
    }
}

pub(super) fn table(rows: usize) -> Vec<Variant> {
    let [forces, same_forces] = [(); 2].map(|()| numbers((SIDE * SIDE) as usize));
    vec![
        variant(VEC, rows, move |rows: &mut Plain, (): &mut ()| {
            let side = black_box(SIDE);
            rows.iter_mut().for_each(|m| m.push(same_forces[m.cell(side) as usize]));
        }),
        variant(ours("gather"), rows, move |rows: &mut Ours, (): &mut ()| {
            let side = black_box(SIDE);
            let pushed = rows.rows_mut().gather(&forces, move |m| m.vectorized_cell(side));
            pushed.for_each(|(m, force)| m.push(force));
        }),
    ]
}

/// About one row in 400 is hit.
pub(super) fn rare_hits(rows: usize) -> Vec<Variant> {
    fn log(hits: impl IntoIterator<Item = (usize, f32)>, out: &mut Vec<(usize, f32)>) {
        out.clear();
        for (index, distance) in hits {
            if out.last().is_none_or(|&(_, nearest)| distance < nearest) {
                out.push((index, distance));
            }
        }
    }

    const ALONG: Vec2 = Vec2::new(0.6, 0.8);
    vec![
        variant(VEC, rows, |rows: &mut Plain, out| {
            let along = black_box(ALONG);
            log(rows.iter().enumerate().filter_map(move |(i, m)| Some((i, m.hit(along)?))), out);
        }),
        variant(ours("for"), rows, |rows: &mut Ours, out| {
            let along = black_box(ALONG);
            log(rows.rows().enumerate().filter_map(move |(i, m)| Some((i, m.hit(along)?))), out);
        }),
    ]
}

pub(super) fn vector_sum(rows: usize) -> Vec<Variant> {
    let momentum = |m: &Mote| Vec2::new(m.vel_x, m.vel_y) * m.mass;
    vec![
        variant(VEC, rows, move |rows: &mut Plain, total: &mut Vec2| {
            *total = rows.iter().map(momentum).sum();
        }),
        variant(ours("sum"), rows, move |rows: &mut Ours, total: &mut Vec2| {
            *total = rows.rows().map(momentum).sum();
        })
        .checked(Check::CLOSE_F32),
    ]
}

pub(super) fn threads(rows: usize) -> Vec<Variant> {
    vec![
        variant(("serial sum", Side::Rival), rows, |rows: &mut Ours, total: &mut f32| {
            *total = rows.rows().map(|m| m.potential()).sum();
        }),
        variant(ours("par, sum"), rows, |rows: &mut Ours, total: &mut f32| {
            *total = rows.rows().par().map(|m| m.potential()).sum();
        })
        .checked(Check::CLOSE_F32),
    ]
}
