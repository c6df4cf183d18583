//! A slime mould of 200,000 agents on a trail map that wraps. Each agent smells the map at three
//! points ahead, turns towards the strongest, moves, and adds to the trail. Then the map spreads
//! and fades.

use std::f32::consts::TAU;

use glam::Vec2;
use soa_core::{Random, RowRng, math, prelude::*};

use crate::plane::wrap;
use crate::{Figure, Program, mean};

const SENSOR_ANGLE: f32 = 0.6;
const SENSOR_DISTANCE: f32 = 7.0;
const TURN: f32 = 0.45;
const SPEED: f32 = 1.0;
const DEPOSIT: f32 = 1.0;
/// The share of the trail that is left after a frame.
const PERSISTENCE: f32 = 0.9;

struct Map {
    side: usize,
    trail: Vec<f32>,
    scratch: Vec<f32>,
}

impl Map {
    fn size(&self) -> Vec2 {
        Vec2::splat(self.side as f32)
    }

    /// A 3 x 3 box blur, first along the rows and then across them.
    fn spread_and_fade(&mut self) {
        let side = self.side;
        for (row, sums) in self.trail.chunks(side).zip(self.scratch.chunks_mut(side)) {
            sums[0] = row[side - 1] + row[0] + row[1];
            sums[side - 1] = row[side - 2] + row[side - 1] + row[0];
            for (sum, three) in sums[1..].iter_mut().zip(row.windows(3)) {
                *sum = three[0] + three[1] + three[2];
            }
        }
        for (y, row) in self.trail.chunks_mut(side).enumerate() {
            let [above, level, below] =
                [y + side - 1, y, y + 1].map(|y| &self.scratch[y % side * side..][..side]);
            for (x, cell) in row.iter_mut().enumerate() {
                *cell = (above[x] + level[x] + below[x]) * (PERSISTENCE / 9.0);
            }
        }
    }
}

/// The point must be on the map.
#[vectorize]
fn index(point: Vec2, side: u32) -> u32 {
    point.y as u32 * side + point.x as u32
}

#[derive(Soa, Clone, Copy)]
struct Agent {
    #[soa(flatten = Xy<_>)]
    pos: Vec2,
    heading: f32,
}

#[vectorize]
impl Agent {
    fn sensor(&self, angle: f32, side: u32) -> u32 {
        let direction: Vec2 = math::from_angle(self.heading + angle);
        index(wrap(self.pos + direction * SENSOR_DISTANCE, Vec2::splat(side as f32)), side)
    }

    fn sensors(&self, side: u32) -> [u32; 3] {
        [self.sensor(SENSOR_ANGLE, side), self.sensor(0.0, side), self.sensor(-SENSOR_ANGLE, side)]
    }

    fn step(&mut self, [left, ahead, right]: [f32; 3], size: Vec2, rng: &mut RowRng) {
        if ahead < left && ahead < right {
            self.heading += if rng.chance(0.5) { TURN } else { -TURN };
        } else if left > ahead {
            self.heading += TURN;
        } else if right > ahead {
            self.heading -= TURN;
        }
        self.pos = wrap(self.pos + math::from_angle::<Vec2, _>(self.heading) * SPEED, size);
    }
}

pub struct Slime {
    agents: SoaVec<Agent>,
    map: Map,
    random: Random,
}

impl Program for Slime {
    const NAME: &str = "slime";
    const WARM_UP: usize = 8;
    const TIMED: usize = 24;

    fn new(scale: usize, seed: u64) -> Self {
        let mut random = Random::new(seed);
        let side = (640_000 * scale).isqrt();
        let map = Map { side, trail: vec![0.0; side * side], scratch: vec![0.0; side * side] };
        let agents = random.take(200_000 * scale).map(|rng| Agent {
            pos: wrap(Vec2::new(rng.f32(), rng.f32()) * map.size(), map.size()),
            heading: rng.range(0.0..TAU),
        });
        Self { agents: agents.collect(), map, random }
    }

    fn frame(&mut self) {
        let (side, size) = (self.map.side as u32, self.map.size());
        let agents = self.agents.rows_mut().zip(&mut self.random);
        agents
            .gather(&self.map.trail, move |(agent, _)| agent.sensors(side))
            .for_each(move |((agent, rng), smells)| agent.step(smells, size, rng));
        for cell in self.agents.rows().map(move |agent| index(agent.pos, side)) {
            self.map.trail[cell as usize] += DEPOSIT;
        }
        self.map.spread_and_fade();
    }

    fn summary(&self) -> Vec<Figure> {
        let (side, trail) = (self.map.side as u32, |cell: u32| self.map.trail[cell as usize]);
        let underfoot = mean(&self.agents, |agent| trail(index(agent.pos.get(), side)));
        let ahead = mean(&self.agents, |agent| trail(agent.as_row().sensor(0.0, side)));
        vec![
            Figure::new("mean trail", mean(&self.map.trail, |&cell| cell), 0.0001),
            Figure::new("trail under an agent", underfoot, 0.04),
            Figure::new("trail ahead of an agent", ahead, 0.04),
        ]
    }
}
