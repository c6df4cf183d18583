//! A block of water collapses in a tank, by smoothed-particle hydrodynamics. Each step has two passes
//! over neighbours, and the grid sorts the points only for the first. Lengths are in smoothing radii.
//!
//!     cargo run --release --example fluid

use std::f32::consts::PI;
use std::time::Instant;

use glam::Vec2;
use soa_core::{Grid, prelude::*};

const STEPS: u32 = 1200;
const DT: f32 = 1.0 / 240.0;
const TANK: Vec2 = Vec2::new(78.0, 30.0);
const GRAVITY: Vec2 = Vec2::new(0.0, -10.0);
const SPACING: f32 = 0.45;
const MASS: f32 = SPACING * SPACING;
const STIFFNESS: f32 = 2500.0;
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

/// What a neighbour needs to know of a particle. It is worked out once, not for each meeting.
#[derive(Clone, Copy)]
struct Seen {
    vel: Vec2,
    pressure: f32,
    volume: f32,
}

#[vectorize]
impl Particle {
    fn add_density(&mut self, _: &(), offset: Vec2) {
        self.density += (1.0 - offset.length_squared()).powi(3);
    }

    /// It counts itself too. Water at rest has a density of 1.
    fn find_pressure(&mut self) {
        self.density = (self.density + 1.0) * (MASS * 4.0 / PI);
        self.pressure = STIFFNESS * (self.density - 1.0).max(0.0);
    }

    fn look(&self) -> (Vec2, Seen) {
        (self.pos, Seen { vel: self.vel, pressure: self.pressure, volume: MASS / self.density })
    }

    /// Pressure and viscosity.
    fn add_force(&mut self, other: &Seen, offset: Vec2) {
        let distance = offset.length().max(1e-6);
        let closeness = 1.0 - distance;
        let push = (self.pressure + other.pressure) * (15.0 / PI) * closeness / distance;
        let drag = (other.vel - self.vel) * (40.0 / PI);
        self.force += (drag - offset * push) * (closeness * other.volume);
    }

    fn advance(&mut self) {
        let walls = (self.pos.clamp(Vec2::ZERO, TANK) - self.pos) * WALL_STIFFNESS;
        let vel = self.vel + (self.force / self.density + GRAVITY + walls) * DT;
        *self = Self { pos: self.pos + vel * DT, vel, ..Self::default() };
    }
}

fn step(water: &mut SoaVec<Particle>, grid: &mut Grid<2>) {
    water.update_near(grid, |particle| (particle.pos, ()), Particle::add_density);
    water.update(Particle::find_pressure);
    water.update_near(grid, Particle::look, Particle::add_force);
    water.update(Particle::advance);
}

/// One character for each 1 by 2 units.
fn draw(water: &SoaVec<Particle>) {
    let mut lines = [[' '; TANK.x as usize + 1]; TANK.y as usize / 2 + 1];
    for pos in water.rows().map(|particle| particle.pos.clamp(Vec2::ZERO, TANK)) {
        lines[pos.y as usize / 2][pos.x as usize] = '~';
    }
    lines.iter().rev().for_each(|line| println!("|{}|", String::from_iter(line)));
}

fn main() {
    let site = |index: u32| Vec2::new((index % 80) as f32, (index / 80) as f32) * SPACING;
    let particle = |index| Particle { pos: site(index), ..Particle::default() };
    let (mut water, mut grid) = (SoaVec::from_iter((0..4000).map(particle)), Grid::new(1.0));
    let mean_height = |water: &SoaVec<Particle>| {
        water.rows().map(|particle| particle.pos.y).sum::<f32>() / water.len() as f32
    };

    let (height_before, start) = (mean_height(&water), Instant::now());
    (0..STEPS).for_each(|_| step(&mut water, &mut grid));
    let milliseconds = start.elapsed().as_secs_f64() * 1e3 / f64::from(STEPS);

    draw(&water);
    let height = mean_height(&water);
    assert!(height < 0.75 * height_before, "the water has not spread");
    println!("{} particles, {milliseconds:.2} ms a step", water.len());
    println!("The mean height fell from {height_before:.1} to {height:.1}");
}
