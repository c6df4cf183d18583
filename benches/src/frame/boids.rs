//! A whole frame of soa-core's `boids` example: look around, and steer.

#[path = "../../../soa-core/examples/boids.rs"]
#[allow(dead_code, reason = "its `main` is not called")]
mod example;

use std::cell::RefCell;

use soa_core::SoaVec;

use self::example::{Boid, frame_on_soa, frame_on_vec, new_flock, new_grid};
use crate::harness::{Check, Scene, VEC, Variant, ours};

pub(super) fn variants(rows: usize) -> Vec<Variant> {
    let on_vec = Scene::of(new_flock(rows), RefCell::new(Vec::new()));
    let on_soa = Scene::of(new_flock(rows), RefCell::new(new_grid()));
    vec![
        on_vec.variant(VEC, |flock: &mut Vec<Boid>, cells, _| {
            frame_on_vec(flock, &mut cells.borrow_mut());
        }),
        on_soa
            .variant(ours("update_near"), |flock: &mut SoaVec<Boid>, grid, _| {
                frame_on_soa(flock, &mut grid.borrow_mut());
            })
            // Rounding can move a neighbour across the radius, which changes a boid's course a little.
            .checked(Check::Within(1e-2)),
    ]
}
