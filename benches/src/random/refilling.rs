//! `clear` and then `extend`, in memory that is already there.

use soa_core::prelude::*;

use super::draws::{Spark, sparks};
use crate::harness::{SOA_CORE, Scene, VEC, Variant, ours};

#[derive(Soa, Clone, Copy, Debug)]
struct Wide(#[soa(flatten)] [f32; 24]);

impl Wide {
    #[inline]
    fn new(index: u32) -> Self {
        Self(std::array::from_fn(|field| index as f32 * (field as f32 + 0.5)))
    }
}

pub(super) fn computed(rows: usize) -> Vec<Variant> {
    let scene = Scene::of(vec![Wide::new(0); rows], rows as u32);
    vec![
        scene.variant(VEC, |rows: &mut Vec<Wide>, &count, _| {
            rows.clear();
            rows.extend((0..count).map(Wide::new));
        }),
        scene.variant(SOA_CORE, |rows: &mut SoaVec<Wide>, &count, _| {
            rows.clear();
            rows.extend((0..count).map(Wide::new));
        }),
    ]
}

pub(super) fn copied(rows: usize) -> Vec<Variant> {
    let scene = Scene::of(sparks(rows), sparks(rows));
    vec![
        scene.variant(VEC, |rows: &mut Vec<Spark>, source, _| {
            rows.clear();
            rows.extend(source.iter().copied());
        }),
        scene.variant(SOA_CORE, |rows: &mut SoaVec<Spark>, source, _| {
            rows.clear();
            rows.extend(source.iter().copied());
        }),
        scene.variant(ours("extend_from_slice"), |rows: &mut SoaVec<Spark>, source, _| {
            rows.clear();
            rows.extend_from_slice(source);
        }),
    ]
}
