//! Ten ordinary chains, each with the same closures on both containers.

use super::motes::{Mote, Ours, Plain, Sprite, numbers, variant};
use crate::harness::{Check, SOA_CORE, VEC, Variant};

pub(super) fn map_sum(rows: usize) -> Vec<Variant> {
    vec![
        variant(VEC, rows, |rows: &mut Plain, total: &mut f32| {
            *total = rows.iter().map(Mote::energy).sum();
        }),
        variant(SOA_CORE, rows, |rows: &mut Ours, total: &mut f32| {
            *total = rows.rows().map(Mote::energy).sum();
        })
        .checked(Check::CLOSE_F32),
    ]
}

pub(super) fn filter_map_sum(rows: usize) -> Vec<Variant> {
    vec![
        variant(VEC, rows, |rows: &mut Plain, total: &mut f32| {
            *total = rows.iter().filter(|m| m.is_visible()).map(|m| m.energy()).sum();
        }),
        variant(SOA_CORE, rows, |rows: &mut Ours, total: &mut f32| {
            *total = rows.rows().filter(|m| m.is_visible()).map(|m| m.energy()).sum();
        })
        .checked(Check::CLOSE_F32),
    ]
}

pub(super) fn zip_map_sum(rows: usize) -> Vec<Variant> {
    let (weights, same_weights) = (numbers(rows), numbers(rows));
    vec![
        variant(VEC, rows, move |rows: &mut Plain, total: &mut f32| {
            *total = rows.iter().zip(&same_weights).map(|(m, weight)| m.mass * weight).sum();
        }),
        variant(SOA_CORE, rows, move |rows: &mut Ours, total: &mut f32| {
            *total = rows.rows().zip(&weights).map(|(m, weight)| m.mass * weight).sum();
        })
        .checked(Check::CLOSE_F32),
    ]
}

pub(super) fn filter_count(rows: usize) -> Vec<Variant> {
    vec![
        variant(VEC, rows, |rows: &mut Plain, count| {
            *count = rows.iter().filter(|m| m.is_visible()).count();
        }),
        variant(SOA_CORE, rows, |rows: &mut Ours, count| {
            *count = rows.rows().filter(|m| m.is_visible()).count();
        }),
    ]
}

pub(super) fn any(rows: usize) -> Vec<Variant> {
    vec![
        variant(VEC, rows, |rows: &mut Plain, found| {
            *found = rows.iter().any(|m| m.energy() > 9.0);
        }),
        variant(SOA_CORE, rows, |rows: &mut Ours, found| {
            *found = rows.rows().any(|m| m.energy() > 9.0);
        }),
    ]
}

pub(super) fn sprites(rows: usize) -> Vec<Variant> {
    vec![
        variant(VEC, rows, |rows: &mut Plain, out: &mut Vec<Sprite>| {
            out.clear();
            out.extend(rows.iter().map(Mote::sprite));
        }),
        variant(SOA_CORE, rows, |rows: &mut Ours, out: &mut Vec<Sprite>| {
            out.clear();
            rows.rows().map(Mote::sprite).append_to(out);
        }),
    ]
}

pub(super) fn visible_sprites(rows: usize) -> Vec<Variant> {
    vec![
        variant(VEC, rows, |rows: &mut Plain, out: &mut Vec<Sprite>| {
            out.clear();
            out.extend(rows.iter().filter(|m| m.is_visible()).map(Mote::sprite));
        }),
        variant(SOA_CORE, rows, |rows: &mut Ours, out: &mut Vec<Sprite>| {
            out.clear();
            rows.rows().filter(|m| m.is_visible()).map(Mote::sprite).append_to(out);
        }),
    ]
}

pub(super) fn visible_indices(rows: usize) -> Vec<Variant> {
    vec![
        variant(VEC, rows, |rows: &mut Plain, out: &mut Vec<u32>| {
            out.clear();
            out.extend(
                rows.iter()
                    .enumerate()
                    .filter(|(_, m)| m.is_visible())
                    .map(|(index, _)| index as u32),
            );
        }),
        variant(SOA_CORE, rows, |rows: &mut Ours, out: &mut Vec<u32>| {
            out.clear();
            rows.rows()
                .enumerate()
                .filter(|(_, m)| m.is_visible())
                .map(|(index, _)| index as u32)
                .append_to(out);
        }),
    ]
}

pub(super) fn filter_for_each(rows: usize) -> Vec<Variant> {
    vec![
        variant(VEC, rows, |rows: &mut Plain, (): &mut ()| {
            rows.iter_mut().filter(|m| m.is_visible()).for_each(|m| m.vel_y -= 0.01 * m.mass);
        }),
        variant(SOA_CORE, rows, |rows: &mut Ours, (): &mut ()| {
            rows.rows_mut().filter(|m| m.is_visible()).for_each(|m| m.vel_y -= 0.01 * m.mass);
        }),
    ]
}

pub(super) fn change_and_sum(rows: usize) -> Vec<Variant> {
    vec![
        variant(VEC, rows, |rows: &mut Plain, total: &mut f32| {
            *total = rows
                .iter_mut()
                .map(|m| {
                    m.vel_x *= 0.999;
                    m.energy()
                })
                .sum();
        }),
        variant(SOA_CORE, rows, |rows: &mut Ours, total: &mut f32| {
            *total = rows
                .rows_mut()
                .map(|m| {
                    m.vel_x *= 0.999;
                    m.energy()
                })
                .sum();
        })
        .checked(Check::CLOSE_F32),
    ]
}
