//! What `update` costs when it lends a whole row: with large fields that the loop leaves alone, and
//! with a call that the compiler does not inline.

use glam::Mat4;
use soa_core::{Soa, SoaVec};

use crate::harness::{Rng, Scene, Schedule, VEC, Variant, ours};
use crate::rows::{Data, ours, vec};
use crate::world::motion::fall;

#[derive(Soa, Clone, Debug)]
#[soa(derive(Clone))]
struct Named {
    age: f32,
    name: String,
    title: String,
}

#[derive(Soa, Clone, Copy, Debug)]
struct Placed {
    age: f32,
    local: Mat4,
    world: Mat4,
}

#[derive(Soa, Clone, Debug)]
#[soa(derive(Clone))]
struct NamedAndPlaced {
    age: f32,
    name: String,
    title: String,
    local: Mat4,
    world: Mat4,
}

fn text(rng: &mut Rng) -> String {
    rng.bits().to_string()
}

fn matrix(rng: &mut Rng) -> Mat4 {
    Mat4::from_translation(rng.vec3(9.0))
}

pub(super) fn strings(rows: usize) -> Vec<Variant> {
    let new_row = |rng: &mut Rng| Named { age: rng.around(9.0), name: text(rng), title: text(rng) };
    let scene = Scene::new(rows, new_row, ()).scheduled(Schedule::Repeated);
    vec![
        scene.variant(VEC, |rows: &mut Vec<Named>, (), dt| {
            rows.iter_mut().for_each(|row| row.age += dt);
        }),
        scene.variant(ours("update"), |rows: &mut SoaVec<Named>, (), dt| {
            rows.update(|row| row.age += dt);
        }),
    ]
}

pub(super) fn matrices(rows: usize) -> Vec<Variant> {
    let new_row =
        |rng: &mut Rng| Placed { age: rng.around(9.0), local: matrix(rng), world: matrix(rng) };
    let scene = Scene::new(rows, new_row, ()).scheduled(Schedule::Repeated);
    vec![
        scene.variant(VEC, |rows: &mut Vec<Placed>, (), dt| {
            rows.iter_mut().for_each(|row| row.age += dt);
        }),
        scene.variant(ours("update"), |rows: &mut SoaVec<Placed>, (), dt| {
            rows.update(|row| row.age += dt);
        }),
    ]
}

pub(super) fn strings_and_matrices(rows: usize) -> Vec<Variant> {
    let new_row = |rng: &mut Rng| NamedAndPlaced {
        age: rng.around(9.0),
        name: text(rng),
        title: text(rng),
        local: matrix(rng),
        world: matrix(rng),
    };
    let scene = Scene::new(rows, new_row, ()).scheduled(Schedule::Repeated);
    vec![
        scene.variant(VEC, |rows: &mut Vec<NamedAndPlaced>, (), dt| {
            rows.iter_mut().for_each(|row| row.age += dt);
        }),
        scene.variant(ours("update"), |rows: &mut SoaVec<NamedAndPlaced>, (), dt| {
            rows.update(|row| row.age += dt);
        }),
    ]
}

/// The call gets the row's address, so `update` has to copy every field out and back.
pub(super) fn call(rows: usize) -> Vec<Variant> {
    #[inline(never)]
    fn step_in_vec(p: &mut vec::Particle) {
        fall(&mut p.x, &mut p.y, &mut p.vel_x, &mut p.vel_y, p.size, &mut p.life);
    }

    #[inline(never)]
    fn step_in_ours(p: &mut ours::Particle) {
        fall(&mut p.x, &mut p.y, &mut p.vel_x, &mut p.vel_y, p.size, &mut p.life);
    }

    let data = Data::particles(rows);
    vec![
        data.repeated(VEC, |rows: &mut vec::Particles| rows.iter_mut().for_each(step_in_vec)),
        data.repeated(ours("update"), |rows: &mut ours::Particles| rows.update(step_in_ours)),
    ]
}

/// The same, with 57 more floats to copy.
pub(super) fn call_on_wide_row(rows: usize) -> Vec<Variant> {
    #[inline(never)]
    fn step_in_vec(p: &mut vec::Wide) {
        fall(&mut p.x, &mut p.y, &mut p.vel_x, &mut p.vel_y, p.size, &mut p.life);
    }

    #[inline(never)]
    fn step_in_ours(p: &mut ours::Wide) {
        fall(&mut p.x, &mut p.y, &mut p.vel_x, &mut p.vel_y, p.size, &mut p.life);
    }

    let data = Data::particles(rows);
    vec![
        data.repeated(VEC, |rows: &mut vec::WideParticles| rows.iter_mut().for_each(step_in_vec)),
        data.repeated(ours("update"), |rows: &mut ours::WideParticles| rows.update(step_in_ours)),
    ]
}
