//! A disease spreads among 20,000 agents who walk at random in a square. At each step, an
//! infectious agent may infect each susceptible one nearby. Immunity wanes, so the disease stays.
//! Each step ends with a census.

use std::f32::consts::TAU;

use glam::Vec2;
use soa_core::{Grid, Random, RowRng, math, prelude::*};

use crate::{Figure, Program, mean};

const STRIDE: f32 = 0.8;
const RADIUS: f32 = 1.5;
/// For one pair and one step.
const INFECTION_CHANCE: f32 = 0.02;
const WANING_CHANCE: f32 = 0.02;
const INCUBATION_STEPS: u16 = 5;
const INFECTIOUS_STEPS: u16 = 15;

#[derive(Clone, Copy, PartialEq)]
enum State {
    Susceptible,
    Exposed { steps_left: u16 },
    Infectious { steps_left: u16 },
    Immune,
}

#[derive(Soa, Clone, Copy)]
struct Agent {
    #[soa(flatten = Xy<_>)]
    pos: Vec2,
    state: State,
    /// The chance that no contact of this step infects it.
    escape: f32,
}

#[vectorize]
impl Agent {
    fn step(&mut self, world: Vec2, rng: &mut RowRng) {
        let stride = math::from_angle::<Vec2, _>(rng.range(0.0..TAU)) * STRIDE;
        self.pos = (self.pos + stride).clamp(Vec2::ZERO, world);
        self.state = match self.state {
            State::Exposed { steps_left: 1 } => State::Infectious { steps_left: INFECTIOUS_STEPS },
            State::Exposed { steps_left } => State::Exposed { steps_left: steps_left - 1 },
            State::Infectious { steps_left: 1 } => State::Immune,
            State::Infectious { steps_left } => State::Infectious { steps_left: steps_left - 1 },
            State::Immune if rng.chance(WANING_CHANCE) => State::Susceptible,
            state => state,
        };
    }
}

struct Census {
    susceptible: u32,
    exposed: u32,
    infectious: u32,
    immune: u32,
}

pub struct Outbreak {
    agents: SoaVec<Agent>,
    world: Vec2,
    grid: Grid<2>,
    infectious: Vec<(Vec2, ())>,
    history: Vec<Census>,
    random: Random,
}

impl Outbreak {
    fn infect(&mut self) {
        self.infectious.clear();
        let infectious = self.agents.rows().filter(|a| matches!(a.state, State::Infectious { .. }));
        infectious.map(|agent| (agent.pos, ())).append_to(&mut self.infectious);
        self.agents.update_near_others(
            &mut self.grid,
            // As in the baseline, only the susceptible agents are in the grid.
            |agent| if agent.state == State::Susceptible { agent.pos } else { Vec2::NAN },
            self.infectious.iter().copied(),
            |agent, (), _| agent.escape *= 1.0 - INFECTION_CHANCE,
        );
        self.agents.rows_mut().zip(&mut self.random).for_each(|(agent, rng)| {
            if rng.f32() >= agent.escape {
                agent.state = State::Exposed { steps_left: INCUBATION_STEPS };
            }
            agent.escape = 1.0;
        });
    }

    fn census(&self) -> Census {
        let count = |count: usize| count as u32;
        let agents = &self.agents;
        Census {
            susceptible: count(agents.count(|a| matches!(a.state, State::Susceptible))),
            exposed: count(agents.count(|a| matches!(a.state, State::Exposed { .. }))),
            infectious: count(agents.count(|a| matches!(a.state, State::Infectious { .. }))),
            immune: count(agents.count(|a| matches!(a.state, State::Immune))),
        }
    }
}

impl Program for Outbreak {
    const NAME: &str = "outbreak";
    const WARM_UP: usize = 100;
    const TIMED: usize = 500;

    fn new(scale: usize, seed: u64) -> Self {
        let mut random = Random::new(seed);
        let world = Vec2::splat((20_000.0 * scale as f32).sqrt());
        let sick = State::Infectious { steps_left: INFECTIOUS_STEPS };
        let agents = random.take(20_000 * scale).enumerate().map(|(i, rng)| Agent {
            pos: Vec2::new(rng.f32(), rng.f32()) * world,
            state: if (i as u32).is_multiple_of(20) { sick } else { State::Susceptible },
            escape: 1.0,
        });
        let agents = agents.collect();
        Self {
            agents,
            world,
            grid: Grid::new(RADIUS),
            infectious: Vec::new(),
            history: Vec::new(),
            random,
        }
    }

    fn frame(&mut self) {
        self.agents.rows_mut().zip(&mut self.random).for_each(|(a, rng)| a.step(self.world, rng));
        self.infect();
        self.history.push(self.census());
    }

    fn summary(&self) -> Vec<Figure> {
        vec![
            Figure::new("mean susceptible", mean(&self.history, |c| c.susceptible), 0.03),
            Figure::new("mean exposed", mean(&self.history, |c| c.exposed), 0.033),
            Figure::new("mean infectious", mean(&self.history, |c| c.infectious), 0.033),
            Figure::new("mean immune", mean(&self.history, |c| c.immune), 0.036),
        ]
    }
}
