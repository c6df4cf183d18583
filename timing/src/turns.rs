//! Times variants in turns: one try of each in a turn.

use std::time::{Duration, Instant};

use crate::effect::Effect;
use crate::estimate::Estimate;

/// No comparison is pursued for longer.
const MOST_TURNS: usize = 400;

/// The tries of some variants, which are known by their numbers.
///
/// The `n`th tries of any two variants are always from the same turn.
pub struct Turns {
    /// In seconds, for each variant.
    tries: Vec<Vec<f64>>,
    /// The variants that take part in the next turn.
    active: Vec<usize>,
    taken: usize,
}

impl Turns {
    /// For the variants numbered from 0 up to `variants`.
    pub fn new(variants: usize) -> Self {
        Self { tries: vec![Vec::new(); variants], active: (0..variants).collect(), taken: 0 }
    }

    /// The seconds that each try of a variant took, in the order of the turns.
    pub fn tries(&self, variant: usize) -> &[f64] {
        &self.tries[variant]
    }

    /// Takes at least `fewest` turns, and goes on until `budget` is spent. `time` makes one try of
    /// the variant whose number it gets, and returns its seconds.
    pub fn take(&mut self, fewest: usize, budget: Duration, mut time: impl FnMut(usize) -> f64) {
        let (started, until) = (Instant::now(), self.taken + fewest);
        while self.taken < until || started.elapsed() < budget {
            self.take_one(&mut time);
        }
    }

    /// Takes more turns with each pair of variants whose [`Effect`] is unknown, for up to `budget`.
    /// The other variants take no further part.
    pub fn settle(
        &mut self,
        pairs: &[[usize; 2]],
        budget: Duration,
        mut time: impl FnMut(usize) -> f64,
    ) {
        let started = Instant::now();
        while self.taken < MOST_TURNS {
            let open = Vec::from_iter(pairs.iter().filter(|&&pair| self.is_open(pair)));
            self.active.retain(|variant| open.iter().any(|pair| pair.contains(variant)));
            // Each judgement is another chance to be wrong, so they grow ever rarer.
            for _ in 0..self.taken.div_ceil(2).clamp(1, MOST_TURNS - self.taken) {
                if self.active.is_empty() || started.elapsed() >= budget {
                    return;
                }
                self.take_one(&mut time);
            }
        }
    }

    fn is_open(&self, [above, below]: [usize; 2]) -> bool {
        let estimate = Estimate::of_turns(self.tries(above), self.tries(below));
        estimate.is_some_and(|it| it.effect() == Effect::Unknown)
    }

    /// The order is always the same, so every variant has waited as long since its last try.
    fn take_one(&mut self, time: &mut impl FnMut(usize) -> f64) {
        for &variant in &self.active {
            // A try too short for the clock still must not count as zero.
            self.tries[variant].push(time(variant).max(1e-12));
        }
        self.taken += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::synthetic::{RUNS, turn};
    use crate::world::spawn::random;

    /// The share of runs that end with each effect.
    fn shares(ratio: f64, noise: f64) -> impl Fn(Effect) -> f64 {
        let (mut random, mut this_turn) = (random(1), [0.0; 2]);
        let mut time = move |variant: usize| {
            if variant == 0 {
                this_turn = turn(ratio, noise, &mut random);
            }
            this_turn[variant]
        };
        let run = |_| {
            let mut turns = Turns::new(2);
            turns.take(9, Duration::ZERO, &mut time);
            turns.settle(&[[0, 1]], Duration::MAX, &mut time);
            Estimate::of_turns(turns.tries(0), turns.tries(1)).unwrap().effect()
        };
        let effects = Vec::from_iter((0..RUNS).map(run));
        move |effect| effects.iter().filter(|it| **it == effect).count() as f64 / RUNS as f64
    }

    #[test]
    fn the_effect_is_seldom_wrong_about_a_known_ratio() {
        let cases = [
            (1.0, Effect::None),
            (1.21, Effect::More),
            (1.0 / 1.21, Effect::Less),
            (2.0, Effect::More),
            (0.1, Effect::Less),
        ];
        for (ratio, truth) in cases {
            for noise in [0.02, 0.1, 0.25] {
                let share = shares(ratio, noise);
                let unknown = share(Effect::Unknown);
                let wrong = 1.0 - share(truth) - unknown;
                let case =
                    format!("{ratio:.2}, noise {noise}: {wrong:.4} wrong, {unknown:.4} open");
                println!("{case}");
                assert!(wrong <= 0.05 && unknown <= 0.1, "{case}");
                if truth != Effect::None {
                    let opposite = if ratio > 1.0 { Effect::Less } else { Effect::More };
                    assert!(share(opposite) <= 0.001, "{case}");
                }
            }
        }
    }

    #[test]
    fn only_an_open_pair_takes_more_turns_and_the_order_never_changes() {
        let mut order = Vec::new();
        let mut time = |variant| {
            order.push(variant);
            1.0
        };
        let mut turns = Turns::new(3);
        turns.take(2, Duration::ZERO, &mut time);
        turns.settle(&[[2, 0]], Duration::MAX, &mut time);
        assert_eq!(order, [[0, 1, 2].repeat(2), [0, 2].repeat(6)].concat());
    }
}
