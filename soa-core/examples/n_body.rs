//! Bodies that all attract each other, on every core, on `SoaVec` and on `Vec`.
//!
//!     cargo run --release --example n_body --features rayon

use std::time::Instant;

use glam::Vec3;
use rayon::prelude::*;
use soa_core::{Xyz, prelude::*};

const BODIES: u16 = 2048;
const STEPS: u32 = 100;
const DT: f32 = 0.01;
/// Keeps the pull finite, also that of a body on itself.
const SOFTENING: f32 = 0.25;
/// A multiple of the 16 rows that `update_against` vectorises over.
const BODIES_PER_TASK: usize = 64;

#[derive(Soa, Clone, Copy, PartialEq)]
struct Body {
    #[soa(flatten = Xyz<_>)]
    pos: Vec3,
    #[soa(flatten = Xyz<_>)]
    vel: Vec3,
    mass: f32,
}

#[vectorize]
impl Body {
    /// A thin spiral, turning about its centre.
    fn new(number: u16) -> Self {
        let (distance, (sin, cos)) =
            (f32::from(number).sqrt(), (f32::from(number) * 2.4).sin_cos());
        Self {
            pos: Vec3::new(distance * cos, distance * sin, sin * cos),
            vel: Vec3::new(-sin, cos, 0.0),
            mass: f32::from(1 + number % 3),
        }
    }

    fn fall_towards(&mut self, other: &Self) {
        let to = other.pos - self.pos;
        let squared = to.length_squared() + SOFTENING;
        self.vel += to * (other.mass * DT / (squared * squared.sqrt()));
    }

    fn advance(&mut self) {
        self.pos += self.vel * DT;
    }
}

/// A loop over `others` for each body could not be vectorised, since that would reorder the body's
/// sum. `update_against` lets several bodies meet the same other one at once.
fn step_on_soa(bodies: &mut SoaVec<Body>) {
    let others = bodies.clone();
    bodies.par_chunks_mut(BODIES_PER_TASK).for_each(|mut chunk| {
        chunk.update_against(others.as_slice(), Body::fall_towards);
        chunk.update(Body::advance);
    });
}

fn step_on_vec(bodies: &mut [Body]) {
    let others = bodies.to_vec();
    bodies.par_chunks_mut(BODIES_PER_TASK).for_each(|chunk| {
        for body in chunk {
            others.iter().for_each(|other| body.fall_towards(other));
            body.advance();
        }
    });
}

fn milliseconds_a_step(mut step: impl FnMut()) -> f64 {
    let start = Instant::now();
    (0..STEPS).for_each(|_| step());
    start.elapsed().as_secs_f64() * 1e3 / f64::from(STEPS)
}

fn main() {
    let mut vec: Vec<Body> = (0..BODIES).map(Body::new).collect();
    let mut soa: SoaVec<Body> = (0..BODIES).map(Body::new).collect();
    let vec_time = milliseconds_a_step(|| step_on_vec(&mut vec));
    let soa_time = milliseconds_a_step(|| step_on_soa(&mut soa));
    assert!(soa.to_vec() == vec, "the two systems differ");
    println!("{BODIES} bodies, {STEPS} steps, and the same result on both containers");
    println!("Vec: {vec_time:.2} ms a step. SoaVec: {soa_time:.2} ms a step");
    println!("Speed-up over Vec: {:.1}", vec_time / soa_time);
}
