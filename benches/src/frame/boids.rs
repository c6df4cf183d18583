//! A whole frame of soa-core's `boids` example: sort by cell, look around, and steer.

#[path = "../../../soa-core/examples/boids.rs"]
#[allow(dead_code, reason = "its `main` is not called")]
mod example;

use soa_core::SoaVec;

use self::example::{Boid, frame_on_soa, frame_on_vec, new_flock};
use crate::harness::{Scene, VEC, Variant, ours};

pub(super) fn variants(rows: usize) -> Vec<Variant> {
    // After a first frame the flock is nearly sorted, as it is in every later one.
    let mut flock = new_flock(rows);
    frame_on_vec(&mut flock);
    let scene = Scene::of(flock, ());
    vec![
        scene.variant(VEC, |flock: &mut Vec<Boid>, (), _| frame_on_vec(flock)),
        scene
            .variant(ours("update_against"), |flock: &mut SoaVec<Boid>, (), _| frame_on_soa(flock)),
    ]
}
