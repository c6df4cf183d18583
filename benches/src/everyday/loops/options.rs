//! The Black-Scholes price of a European option.

use soa_core::{Soa, SoaVec};

use super::vectorize;
use crate::harness::{Rng, Scene};

#[derive(Soa, Clone, Copy, Debug)]
pub(crate) struct Contract {
    spot: f64,
    strike: f64,
    years: f64,
    volatility: f64,
    price: f64,
    is_call: bool,
}

/// The normal distribution, by Abramowitz and Stegun 26.2.16.
#[vectorize]
fn cdf(x: f64) -> f64 {
    let k = 1.0 / (1.0 + 0.33267 * x.abs());
    let tail = 0.398_942_28
        * (-0.5 * x * x).exp()
        * k
        * (0.436_183_6 + k * (-0.120_167_6 + k * 0.937_298));
    if x < 0.0 { tail } else { 1.0 - tail }
}

#[vectorize]
impl Contract {
    fn new(r: &mut Rng) -> Self {
        let is_call = r.chance(0.5);
        let mut f = |low, high| f64::from(r.range(low, high));
        Self {
            spot: f(50.0, 150.0),
            strike: f(50.0, 150.0),
            years: f(0.1, 3.0),
            volatility: f(0.1, 0.6),
            price: 0.0,
            is_call,
        }
    }

    fn reprice(&mut self, rate: f64) {
        let spread = self.volatility * self.years.sqrt();
        let d1 = ((self.spot / self.strike).ln() + rate * self.years) / spread + 0.5 * spread;
        let discounted = self.strike * (-rate * self.years).exp();
        let call = self.spot * cdf(d1) - discounted * cdf(d1 - spread);
        self.price = if self.is_call { call } else { call - self.spot + discounted };
    }
}

pub(crate) fn scene(rows: usize) -> Scene<Contract, f64> {
    Scene::new(rows, Contract::new, 0.03)
}

pub(crate) fn on_vec(rows: &mut Vec<Contract>, rate: &f64, _dt: f32) {
    for c in rows.iter_mut() {
        c.reprice(*rate);
    }
}

pub(crate) fn on_soa(rows: &mut SoaVec<Contract>, rate: &f64, _dt: f32) {
    rows.update(|c| c.reprice(*rate));
}

pub(crate) fn rewritten(rows: &mut SoaVec<Contract>, &rate: &f64, _dt: f32) {
    rows.update(move |c| c.reprice(rate));
}
