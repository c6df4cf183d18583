//! A flock whose birds find their neighbours with a `Grid`, against a `Vec` with a grid of its own.
//!
//!     cargo run --release --example boids

use std::time::Instant;

use glam::{IVec2, Vec2};
use soa_core::{Grid, prelude::*};

const BOIDS: usize = 10_000;
const FRAMES: u32 = 100;
const DT: f32 = 1.0 / 60.0;
const MAX_SPEED: f32 = 2.0;
/// The side of the world, whose edges wrap. A boid sees 1 unit far.
const SIDE: i32 = 32;

#[derive(Soa, Clone, Copy, Debug, Default, PartialEq)]
struct Boid {
    #[soa(flatten = Xy<_>)]
    pos: Vec2,
    #[soa(flatten = Xy<_>)]
    vel: Vec2,
    /// A sum over the neighbours that it has noticed in this frame.
    #[soa(flatten = Xy<_>)]
    pull: Vec2,
    neighbours: f32,
}

#[vectorize]
impl Boid {
    /// Cohesion, alignment and separation.
    fn notice(&mut self, other_vel: &Vec2, offset: Vec2) {
        self.pull += offset + *other_vel - offset * (1.0 / (offset.length_squared() + 0.01));
        self.neighbours += 1.0;
    }

    fn steer(&mut self) {
        let pull = self.pull / self.neighbours.max(1.0);
        let vel = (self.vel + (pull - 0.5 * self.vel) * DT).clamp_length_max(MAX_SPEED);
        let wrap = |along: f32| along.rem_euclid(SIDE as f32);
        let pos = self.pos + vel * DT;
        *self = Self { pos: Vec2::new(wrap(pos.x), wrap(pos.y)), vel, ..Self::default() };
    }
}

fn new_grid() -> Grid<2> {
    Grid::periodic(1.0, Vec2::splat(SIDE as f32))
}

fn frame_on_soa(flock: &mut SoaVec<Boid>, grid: &mut Grid<2>) {
    flock.update_near(grid, |boid| (boid.pos, boid.vel), Boid::notice);
    flock.update(Boid::steer);
}

/// `cells` has the indices of the boids in each square of side 1.
fn frame_on_vec(flock: &mut [Boid], cells: &mut Vec<Vec<usize>>) {
    let cell_of = |boid: &Boid| boid.pos.as_ivec2().min(IVec2::splat(SIDE - 1));
    let index_of = |cell: IVec2| (cell.y * SIDE + cell.x) as usize;
    cells.resize_with((SIDE * SIDE) as usize, Vec::new);
    cells.iter_mut().for_each(Vec::clear);
    flock.iter().enumerate().for_each(|(index, boid)| cells[index_of(cell_of(boid))].push(index));
    for index in 0..flock.len() {
        let mut boid = flock[index];
        let centre = cell_of(&boid);
        for step in 0..9 {
            let cell = centre + IVec2::new(step % 3, step / 3) - 1;
            let wrapped = cell.rem_euclid(IVec2::splat(SIDE));
            let eye = boid.pos - (cell - wrapped).as_vec2();
            for &other in &cells[index_of(wrapped)] {
                let offset = flock[other].pos - eye;
                if offset.length_squared() < 1.0 && other != index {
                    boid.notice(&flock[other].vel, offset);
                }
            }
        }
        flock[index] = boid;
    }
    flock.iter_mut().for_each(Boid::steer);
}

fn new_flock(boids: usize) -> Vec<Boid> {
    let mut seed = 1_u32;
    let mut random = || {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (seed >> 8) as f32 / 16_777_216.0
    };
    let mut point = || Vec2::new(random(), random());
    let boid = |_| Boid { pos: point() * SIDE as f32, vel: point() * 2.0 - 1.0, ..Boid::default() };
    (0..boids).map(boid).collect()
}

fn milliseconds_a_frame(mut frame: impl FnMut()) -> f64 {
    let start = Instant::now();
    (0..FRAMES).for_each(|_| frame());
    start.elapsed().as_secs_f64() * 1e3 / f64::from(FRAMES)
}

fn main() {
    let (mut vec, mut cells) = (new_flock(BOIDS), Vec::new());
    let (mut soa, mut grid) = (SoaVec::from(new_flock(BOIDS)), new_grid());
    // The two add up neighbours in different orders, so they agree only until rounding has spread.
    frame_on_vec(&mut vec, &mut cells);
    frame_on_soa(&mut soa, &mut grid);
    let agree = soa.rows().zip(&vec).all(|(ours, theirs)| ours.vel.abs_diff_eq(theirs.vel, 1e-2));
    assert!(agree, "the two flocks differ");

    let vec_time = milliseconds_a_frame(|| frame_on_vec(&mut vec, &mut cells));
    let soa_time = milliseconds_a_frame(|| frame_on_soa(&mut soa, &mut grid));
    println!("{BOIDS} boids, {FRAMES} frames");
    println!("Vec: {vec_time:.2} ms a frame. SoaVec: {soa_time:.2} ms a frame");
    println!("Speed-up over Vec: {:.1}", vec_time / soa_time);
}
