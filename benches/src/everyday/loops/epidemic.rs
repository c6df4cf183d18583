//! An agent that wanders, falls ill and recovers, with its own random numbers.

use soa_core::{Soa, SoaVec};

use super::vectorize;
use crate::harness::{Rng, Scene};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Health {
    Susceptible,
    Infected,
    Recovered,
}

#[derive(Soa, Clone, Copy, Debug)]
pub(crate) struct Agent {
    x: f32,
    y: f32,
    seed: u32,
    days_ill: u16,
    age: u8,
    health: Health,
}

#[derive(Clone, Copy)]
pub(crate) struct Disease {
    risk: f32,
    duration: u16,
}

#[vectorize]
impl Agent {
    fn new(r: &mut Rng) -> Self {
        use Health::*;
        let health = r.pick(&[Susceptible, Susceptible, Susceptible, Infected, Recovered]);
        Self {
            x: r.around(50.0),
            y: r.around(50.0),
            seed: r.bits() | 1,
            days_ill: (r.bits() % 14) as u16,
            age: 30,
            health,
        }
    }

    fn random(&mut self) -> f32 {
        self.seed ^= self.seed << 13;
        self.seed ^= self.seed >> 17;
        self.seed ^= self.seed << 5;
        (self.seed >> 8) as f32 / 16_777_216.0
    }

    fn step(&mut self, disease: &Disease) {
        self.x += self.random() - 0.5;
        self.y += self.random() - 0.5;
        match self.health {
            Health::Susceptible => {
                if self.random() < disease.risk {
                    self.health = Health::Infected;
                    self.days_ill = 0;
                }
            }
            Health::Infected => {
                self.days_ill += 1;
                if self.days_ill >= disease.duration {
                    self.health = Health::Recovered;
                }
            }
            Health::Recovered => {}
        }
    }
}

pub(crate) fn scene(rows: usize) -> Scene<Agent, Disease> {
    Scene::new(rows, Agent::new, Disease { risk: 0.02, duration: 14 })
}

pub(crate) fn on_vec(rows: &mut Vec<Agent>, disease: &Disease, _dt: f32) {
    for a in rows.iter_mut() {
        a.step(disease);
    }
}

pub(crate) fn on_soa(rows: &mut SoaVec<Agent>, disease: &Disease, _dt: f32) {
    rows.update(|a| a.step(disease));
}

pub(crate) fn rewritten(rows: &mut SoaVec<Agent>, &disease: &Disease, _dt: f32) {
    rows.update(move |a| a.step(&disease));
}
