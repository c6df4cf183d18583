//! A dam break in 2D, by smoothed-particle hydrodynamics, with 5,000 particles. Each substep has a
//! pass for density and a pass for forces. Lengths are in smoothing radii. At a larger scale the
//! tank is longer, and has more columns of water.

use std::f32::consts::PI;

use glam::Vec2;
use rand::{RngExt, SeedableRng, rngs::SmallRng};
use soa_core::{Grid, prelude::*};

use crate::{Figure, Program, mean};

const SUBSTEPS: usize = 4;
const DT: f32 = 1.0 / 60.0 / SUBSTEPS as f32;
const TANK: Vec2 = Vec2::new(110.0, 40.0);
const GRAVITY: Vec2 = Vec2::new(0.0, -10.0);
const SPACING: f32 = 0.45;
const MASS: f32 = SPACING * SPACING;
const REST_DENSITY: f32 = 1.0;
const STIFFNESS: f32 = 2500.0;
const VISCOSITY: f32 = 1.0;
const WALL_STIFFNESS: f32 = 10_000.0;

#[derive(Soa, Clone, Copy, Default)]
struct Particle {
    #[soa(flatten = Xy<_>)]
    pos: Vec2,
    #[soa(flatten = Xy<_>)]
    vel: Vec2,
    #[soa(flatten = Xy<_>)]
    force: Vec2,
    density: f32,
    pressure: f32,
}

#[vectorize]
impl Particle {
    /// The force on a unit of volume, from pressure and viscosity.
    fn force_from(&self, other: &Self, offset: Vec2) -> Vec2 {
        let distance = offset.length().max(1e-6);
        let closeness = 1.0 - distance;
        let push = (self.pressure + other.pressure) * (15.0 / PI) * closeness / distance;
        let drag = (other.vel - self.vel) * (VISCOSITY * 40.0 / PI);
        (drag - offset * push) * (MASS * closeness / other.density)
    }

    fn advance(&mut self, tank: Vec2) {
        let walls = (self.pos.clamp(Vec2::ZERO, tank) - self.pos) * WALL_STIFFNESS;
        self.vel += (self.force / self.density + GRAVITY + walls) * DT;
        self.pos += self.vel * DT;
    }
}

pub struct Fluid {
    particles: SoaVec<Particle>,
    tank: Vec2,
    grid: Grid<2>,
}

impl Fluid {
    fn find_densities(&mut self) {
        // A particle has a weight of 1 for itself.
        self.particles.update(|particle| particle.density = 1.0);
        self.particles.update_near(
            &mut self.grid,
            |particle| (particle.pos, ()),
            |particle, (), offset| particle.density += (1.0 - offset.length_squared()).powi(3),
        );
        self.particles.update(|particle| {
            particle.density *= MASS * 4.0 / PI;
            particle.pressure = STIFFNESS * (particle.density - REST_DENSITY).max(0.0);
        });
    }

    fn find_forces(&mut self) {
        self.particles.update(|particle| particle.force = Vec2::ZERO);
        self.particles.update_near(
            &mut self.grid,
            |particle| (particle.pos, *particle),
            |particle, other, offset| particle.force += particle.force_from(other, offset),
        );
    }
}

impl Program for Fluid {
    const NAME: &str = "fluid";
    const WARM_UP: usize = 30;
    const TIMED: usize = 90;

    fn new(scale: usize, seed: u64) -> Self {
        let mut rng = SmallRng::seed_from_u64(seed);
        let particles = (0..5000 * scale).map(|i| {
            let corner = Vec2::new((i / 5000) as f32 * TANK.x, 0.0);
            let site = Vec2::new((i % 100) as f32, (i % 5000 / 100) as f32);
            let jitter = Vec2::new(rng.random(), rng.random()) * 0.1;
            Particle { pos: corner + (site + jitter) * SPACING, ..Particle::default() }
        });
        let tank = TANK * Vec2::new(scale as f32, 1.0);
        Self { particles: particles.collect(), tank, grid: Grid::new(1.0) }
    }

    fn frame(&mut self) {
        for _ in 0..SUBSTEPS {
            self.find_densities();
            self.find_forces();
            self.particles.update(|p| p.advance(self.tank));
        }
    }

    fn summary(&self) -> Vec<Figure> {
        let particles = self.particles.to_vec();
        let energy = mean(&particles, |p| p.vel.length_squared() / 2.0);
        vec![
            Figure::new("mean height", mean(&particles, |p| p.pos.y), 0.003),
            Figure::new("mean density", mean(&particles, |p| p.density), 0.003),
            Figure::new("kinetic energy", energy, 0.007),
        ]
    }
}
