//! 3,000 balls fall into a box and settle, by Verlet integration with substeps. Contacts are
//! resolved pair by pair, so each sees the moves before it. The pairs may come in any order. At a
//! larger scale the box is wider.

use glam::Vec2;
use rand::{RngExt, SeedableRng, rngs::SmallRng};
use soa_core::{Grid, prelude::*};

use crate::{Figure, Program, mean};

const SUBSTEPS: usize = 8;
const DT: f32 = 1.0 / 60.0 / SUBSTEPS as f32;
const GRAVITY: Vec2 = Vec2::new(0.0, -40.0);
const DAMPING: f32 = 0.997;
const MAX_RADIUS: f32 = 0.5;
/// The share of an overlap that one contact removes.
const RESPONSE: f32 = 0.75;

#[derive(Soa)]
struct Ball {
    #[soa(flatten = Xy<_>)]
    pos: Vec2,
    #[soa(flatten = Xy<_>)]
    previous: Vec2,
    radius: f32,
}

#[vectorize]
impl Ball {
    fn advance(&mut self, room: Vec2) {
        let step = (self.pos - self.previous) * DAMPING + GRAVITY * (DT * DT);
        self.previous = self.pos;
        self.pos = (self.pos + step).clamp(Vec2::splat(self.radius), room - self.radius);
    }

    /// Pushes the two apart if they touch, and says whether they did. The lighter moves further.
    fn collide(&mut self, other: &mut Self) -> bool {
        let offset = other.pos - self.pos;
        let (squared, reach) = (offset.length_squared(), self.radius + other.radius);
        let touching = squared < reach * reach && squared > 0.0;
        // Most pairs that the grid finds touch, so a test for that would only be mispredicted.
        if squared > 0.0 {
            let distance = squared.sqrt();
            let (mass, other_mass) = (self.radius * self.radius, other.radius * other.radius);
            let overlap = (reach - distance).max(0.0);
            let push = offset * (RESPONSE * overlap / (distance * (mass + other_mass)));
            self.pos -= push * other_mass;
            other.pos += push * mass;
        }
        touching
    }
}

pub struct Pile {
    balls: SoaVec<Ball>,
    room: Vec2,
    grid: Grid<2>,
    /// In the latest substep.
    contacts: u32,
}

impl Pile {
    fn resolve_contacts(&mut self) {
        self.contacts = 0;
        self.balls.update_near_pairs(
            &mut self.grid,
            |ball| ball.pos,
            |a, b, _| self.contacts += u32::from(a.collide(b)),
        );
    }
}

impl Program for Pile {
    const NAME: &str = "pile";
    const WARM_UP: usize = 120;
    const TIMED: usize = 180;

    fn new(scale: usize, seed: u64) -> Self {
        let mut rng = SmallRng::seed_from_u64(seed);
        let across = 100 * scale;
        let balls = (0..30 * across).map(|i| {
            let site = Vec2::new((i % across) as f32, (i / across) as f32) + 0.5;
            let pos = site * 1.2 + Vec2::new(rng.random_range(-0.1..0.1), 0.0);
            let vel = Vec2::new(rng.random_range(-3.0..3.0), 0.0);
            Ball { pos, previous: pos - vel * DT, radius: rng.random_range(0.35..MAX_RADIUS) }
        });
        let room = Vec2::new(across as f32 * 1.2, 40.0);
        Self { balls: balls.collect(), room, grid: Grid::new(2.0 * MAX_RADIUS), contacts: 0 }
    }

    fn frame(&mut self) {
        for _ in 0..SUBSTEPS {
            self.balls.update(|ball| ball.advance(self.room));
            self.resolve_contacts();
        }
    }

    fn summary(&self) -> Vec<Figure> {
        let contacts = 2.0 * f64::from(self.contacts) / self.balls.len() as f64;
        vec![
            Figure::new("mean height", mean(&self.balls, |ball| *ball.pos.y), 0.03),
            Figure::new("contacts of a ball", contacts, 0.03),
        ]
    }
}
