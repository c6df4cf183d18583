//! 5,000 boids in a 2D world that wraps. Each steers towards the centre and the mean velocity of
//! those that it can see, and away from those that are too close.

use std::f32::consts::TAU;

use glam::Vec2;
use rand::{RngExt, SeedableRng, rngs::SmallRng};
use soa_core::{Grid, prelude::*};

use crate::plane::wrap;
use crate::{Figure, Program, mean};

const SIGHT: f32 = 25.0;
const PERSONAL_SPACE: f32 = 12.0;
const COHESION: f32 = 0.01;
const ALIGNMENT: f32 = 0.06;
const SEPARATION: f32 = 0.5;
const MIN_SPEED: f32 = 1.0;
const MAX_SPEED: f32 = 3.0;

#[derive(Soa, Clone, Copy)]
struct Boid {
    #[soa(flatten = Xy<_>)]
    pos: Vec2,
    #[soa(flatten = Xy<_>)]
    vel: Vec2,
    #[soa(flatten)]
    view: View,
}

/// Sums over the boids that one boid can see.
#[derive(Soa, Clone, Copy, Default)]
struct View {
    count: u32,
    #[soa(flatten = Xy<_>)]
    offset: Vec2,
    #[soa(flatten = Xy<_>)]
    vel: Vec2,
    #[soa(flatten = Xy<_>)]
    repulsion: Vec2,
}

#[vectorize]
impl View {
    fn add(&mut self, offset: Vec2, vel: Vec2) {
        self.count += 1;
        self.offset += offset;
        self.vel += vel;
        let squared = offset.length_squared();
        if squared < PERSONAL_SPACE * PERSONAL_SPACE {
            self.repulsion -= offset / squared.max(1.0);
        }
    }
}

#[vectorize]
impl Boid {
    fn fly(&mut self, world: Vec2) {
        let view = std::mem::take(&mut self.view);
        if view.count > 0 {
            let share = 1.0 / view.count as f32;
            self.vel += view.offset * share * COHESION
                + (view.vel * share - self.vel) * ALIGNMENT
                + view.repulsion * SEPARATION;
        }
        self.vel = self.vel.clamp_length(MIN_SPEED, MAX_SPEED);
        self.pos = wrap(self.pos + self.vel, world);
    }
}

pub struct Flock {
    boids: SoaVec<Boid>,
    world: Vec2,
    grid: Grid<2>,
}

impl Flock {
    fn look(&mut self) {
        self.boids.update_near(
            &mut self.grid,
            |boid| (boid.pos, boid.vel),
            |boid, &vel, offset| boid.view.add(offset, vel),
        );
    }
}

impl Program for Flock {
    const NAME: &str = "flock";
    const WARM_UP: usize = 20;
    const TIMED: usize = 80;

    fn new(scale: usize, seed: u64) -> Self {
        let mut rng = SmallRng::seed_from_u64(seed);
        let world = Vec2::new(800.0, 600.0) * (scale as f32).sqrt();
        let boids = (0..5000 * scale).map(|_| Boid {
            pos: Vec2::new(rng.random(), rng.random()) * world,
            vel: Vec2::from_angle(rng.random_range(0.0..TAU)) * 2.0,
            view: View::default(),
        });
        let grid = Grid::periodic(SIGHT, world);
        let mut flock = Self { boids: boids.collect(), world, grid };
        flock.look();
        flock
    }

    fn frame(&mut self) {
        self.boids.update(|boid| boid.fly(self.world));
        self.look();
    }

    fn summary(&self) -> Vec<Figure> {
        let boids = self.boids.to_vec();
        let rows = || boids.iter().map(|boid| (boid, boid.view));
        let agreement =
            mean(rows(), |(b, view)| b.vel.normalize().dot(view.vel.normalize_or_zero()));
        // For a sample of the boids, count again without the grid.
        let found = mean(rows().step_by(self.boids.len() / 500), |(boid, view)| {
            let gaps = boids.iter().map(|other| (other.pos - boid.pos).abs());
            let near = gaps.filter(|&gap| gap.min(self.world - gap).length() < SIGHT);
            f64::from(view.count + 1) / near.count() as f64
        });
        vec![
            Figure::new("mean speed", mean(&boids, |boid| boid.vel.length()), 0.05),
            Figure::new("mean boids in sight", mean(&boids, |boid| boid.view.count), 0.18),
            Figure::new("agreement of headings", agreement, 0.15),
            Figure::new("share of those found", found, 0.001),
        ]
    }
}
