//! A flock whose birds find their neighbours through a grid, on `SoaVec` and on `Vec`.
//!
//!     cargo run --release --example boids

use std::ops::Range;
use std::time::Instant;

use glam::Vec2;
use soa_core::{Xy, prelude::*};

const BOIDS: usize = 10_000;
const FRAMES: u32 = 100;
const DT: f32 = 1.0 / 60.0;
const MAX_SPEED: f32 = 2.0;
/// The side of the world. A cell's side is 1, which is also how far a boid sees.
const SIDE: u32 = 32;
/// The grid has a border of empty cells, so that every boid's cell has eight neighbours.
const COLUMNS: u32 = SIDE + 2;

#[derive(Soa, Clone, Copy, Debug, PartialEq)]
pub(crate) struct Boid {
    #[soa(flatten = Xy<_>)]
    pos: Vec2,
    #[soa(flatten = Xy<_>)]
    vel: Vec2,
    cell: u32,
}

/// What a boid at `eye` sees, as sums over its neighbours.
#[derive(Soa, Clone, Copy, Default)]
struct Sight {
    #[soa(flatten = Xy<_>)]
    eye: Vec2,
    #[soa(flatten = Xy<_>)]
    offsets: Vec2,
    #[soa(flatten = Xy<_>)]
    velocities: Vec2,
    #[soa(flatten = Xy<_>)]
    crowding: Vec2,
    neighbours: f32,
}

#[vectorize]
impl Sight {
    fn new(eye: Vec2) -> Self {
        Self { eye, ..Self::default() }
    }

    fn notice(&mut self, other: &Boid) {
        let to = other.pos - self.eye;
        let squared = to.length_squared();
        if squared < 1.0 {
            self.offsets += to;
            self.velocities += other.vel;
            self.crowding += to * (1.0 / (squared + 0.01));
            self.neighbours += 1.0;
        }
    }
}

#[vectorize]
impl Boid {
    fn new(pos: Vec2, vel: Vec2) -> Self {
        let index = |along: f32| (along as u32).min(SIDE - 1) + 1;
        Self { pos, vel, cell: index(pos.y) * COLUMNS + index(pos.x) }
    }

    /// Cohesion, alignment and separation. A boid sees itself, so it has a neighbour.
    fn steered(self, sight: Sight) -> Self {
        let pull = (sight.offsets + sight.velocities - sight.crowding) / sight.neighbours;
        let vel = (self.vel + (pull - 0.5 * self.vel) * DT).clamp_length_max(MAX_SPEED);
        let wrap = |along: f32| along.rem_euclid(SIDE as f32);
        let pos = self.pos + vel * DT;
        Self::new(Vec2::new(wrap(pos.x), wrap(pos.y)), vel)
    }
}

/// Where each cell's boids start, in a flock that is sorted by cell.
struct Grid(Vec<usize>);

impl Grid {
    fn new(cells: impl Iterator<Item = u32>) -> Self {
        let mut starts = vec![0; (COLUMNS * COLUMNS) as usize + 1];
        cells.for_each(|cell| starts[cell as usize + 1] += 1);
        (1..starts.len()).for_each(|cell| starts[cell] += starts[cell - 1]);
        Self(starts)
    }

    /// The boids in or next to the cells `first..=last`, each once: above, level and below.
    fn around(&self, first: u32, last: u32) -> [Range<usize>; 3] {
        let start_of = |cell: u32| self.0[cell as usize];
        let mut end = 0;
        [0, COLUMNS, 2 * COLUMNS].map(|down| {
            let start = start_of(first + down - COLUMNS - 1).max(end);
            end = start_of(last + down - COLUMNS + 2);
            start..end
        })
    }
}

pub(crate) fn frame_on_soa(flock: &mut SoaVec<Boid>) {
    flock.sort_by_key(|boid| *boid.cell);
    let cells = flock.columns().cell;
    let grid = Grid::new(cells.iter().copied());
    let mut sights = SoaVec::from_iter(flock.iter().map(|boid| Sight::new(boid.pos.get())));
    // `update_against` vectorises over 16 rows. So 16 boids look together, at all that any might see.
    for (mut sights, cells) in sights.chunks_mut(16).zip(cells.chunks(16)) {
        for nearby in grid.around(cells[0], cells[cells.len() - 1]) {
            sights.update_against(flock.slice(nearby), Sight::notice);
        }
    }
    flock.update_zip(&sights, |boid, sight| *boid = boid.steered(sight.to_row()));
}

pub(crate) fn frame_on_vec(flock: &mut Vec<Boid>) {
    flock.sort_by_key(|boid| boid.cell);
    let grid = Grid::new(flock.iter().map(|boid| boid.cell));
    let next = flock.iter().map(|boid| {
        let mut sight = Sight::new(boid.pos);
        for nearby in grid.around(boid.cell, boid.cell) {
            flock[nearby].iter().for_each(|other| sight.notice(other));
        }
        boid.steered(sight)
    });
    *flock = next.collect();
}

pub(crate) fn new_flock(boids: usize) -> Vec<Boid> {
    let mut seed = 1_u32;
    let mut random = || {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (seed >> 8) as f32 / 16_777_216.0
    };
    let mut point = || Vec2::new(random(), random());
    (0..boids).map(|_| Boid::new(point() * SIDE as f32, point() * 2.0 - 1.0)).collect()
}

fn milliseconds_a_frame(mut frame: impl FnMut()) -> f64 {
    let start = Instant::now();
    (0..FRAMES).for_each(|_| frame());
    start.elapsed().as_secs_f64() * 1e3 / f64::from(FRAMES)
}

fn main() {
    let (mut vec, mut soa) = (new_flock(BOIDS), SoaVec::from_iter(new_flock(BOIDS)));
    let vec_time = milliseconds_a_frame(|| frame_on_vec(&mut vec));
    let soa_time = milliseconds_a_frame(|| frame_on_soa(&mut soa));
    assert!(soa.to_vec() == vec, "the two flocks differ");
    println!("{BOIDS} boids, {FRAMES} frames, and the same result on both containers");
    println!("Vec: {vec_time:.2} ms a frame. SoaVec: {soa_time:.2} ms a frame");
    println!("Speed-up over Vec: {:.1}", vec_time / soa_time);
}
