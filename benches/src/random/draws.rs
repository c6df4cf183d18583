//! The variants draw different numbers, so a statistic of their rows is compared.

use std::ops::Range;

use rand::rngs::SmallRng;
use rand::{Rng, RngExt, SeedableRng};
use rand_distr::StandardNormal;
use soa_core::{Random, math, prelude::*};

use crate::harness::{Check, Label, Outcome, Record, Schedule, VEC, Variant, ours};

const DT: f32 = 1.0 / 60.0;

#[derive(Soa, Clone, Copy, Debug)]
pub(super) struct Spark {
    x: f32,
    y: f32,
    vel_x: f32,
    vel_y: f32,
    size: f32,
    colour: u32,
    life: f32,
}

impl Spark {
    #[inline(always)]
    pub(super) fn spawn(mut draw: impl FnMut(Range<f32>) -> f32) -> Self {
        let (x, y, vel_x, life) =
            (draw(0.0..780.0), draw(0.0..580.0), draw(-50.0..50.0), draw(0.0..8.3));
        Self { x, y, vel_x, vel_y: 0.0, size: 2.0, colour: u32::MAX, life }
    }

    /// Says whether it has died, as one in 500 has.
    #[inline(always)]
    fn drift(&mut self, mut draw: impl FnMut(Range<f32>) -> f32) -> bool {
        self.vel_x += draw(-5.0..5.0);
        self.vel_y += draw(-5.0..5.0) + 9.8 * DT;
        self.x += self.vel_x * DT;
        self.y += self.vel_y * DT;
        self.life -= DT;
        self.life < 0.0
    }

    #[inline(always)]
    fn respawn(&mut self, mut draw: impl FnMut(Range<f32>) -> f32) {
        (self.x, self.y, self.life) = (draw(0.0..780.0), draw(0.0..580.0), 8.3);
    }

    #[inline(always)]
    fn jitter(&mut self, mut draw: impl FnMut(Range<f32>) -> f32) {
        if self.drift(&mut draw) {
            self.respawn(draw);
        }
    }

    /// As a program for the rand crate has it.
    #[inline]
    fn jitter_with(&mut self, rng: &mut impl Rng) {
        self.jitter(
            #[inline(always)]
            |range| rng.random_range(range),
        );
    }
}

#[derive(Soa, Clone, Copy)]
struct Path {
    price: f32,
    sum: f32,
}

impl Path {
    /// Two steps of geometric Brownian motion.
    #[inline(always)]
    fn walk(&mut self, (a, b): (f32, f32), exp: impl Fn(f32) -> f32) {
        self.price *= exp(0.01 * a);
        self.sum += self.price;
        self.price *= exp(0.01 * b);
        self.sum += self.price;
    }
}

trait Sample {
    fn value(&self) -> f32;
}

impl Sample for Spark {
    fn value(&self) -> f32 {
        self.x + self.y + 100.0 * self.life + 10.0 * self.vel_y.abs()
    }
}

impl Sample for Path {
    fn value(&self) -> f32 {
        self.sum + (self.price - 100.0).abs()
    }
}

struct State<Store, Generator>(Store, Generator);

impl<Store: Clone + IntoIterator<Item: Sample>, Generator> Record for State<Store, Generator> {
    fn record(&self, outcome: &mut Outcome) {
        let values: Vec<f32> = self.0.clone().into_iter().map(|row| row.value()).collect();
        let len = values.len() as f32;
        // The error of a mean falls with the root of the count, and so does the tolerance.
        let mean = values.iter().sum::<f32>() / len;
        (mean.ln() * len.sqrt() / 1000.0).record(outcome);
    }
}

fn variant<Row: Sample + Copy + 'static, Store, Generator: Clone + 'static>(
    label: Label,
    (rows, generator): (&[Row], Generator),
    pass: impl Fn(&mut Store, &mut Generator) + 'static,
) -> Variant
where
    Store: Clone + FromIterator<Row> + IntoIterator<Item = Row> + 'static,
{
    let rows = rows.to_vec();
    let setup = move || State(rows.iter().copied().collect(), generator.clone());
    let work = move |State(store, generator): &mut State<_, _>| pass(store, generator);
    Variant::new(label, Schedule::Brief, setup, work).checked(Check::Within(2e-3))
}

fn small() -> SmallRng {
    SmallRng::seed_from_u64(1)
}

pub(super) fn sparks(rows: usize) -> Vec<Spark> {
    let mut rng = SmallRng::seed_from_u64(2);
    (0..rows).map(|_| Spark::spawn(|range| rng.random_range(range))).collect()
}

pub(super) fn jitter(rows: usize) -> Vec<Variant> {
    let rows = &sparks(rows)[..];
    vec![
        variant(VEC, (rows, small()), |rows: &mut Vec<Spark>, rng| {
            rows.iter_mut().for_each(|spark| spark.jitter_with(rng));
        }),
        variant(ours("RowRng"), (rows, Random::new(1)), |rows: &mut SoaVec<Spark>, random| {
            rows.rows_mut().zip(random).for_each(|(spark, rng)| spark.jitter(|it| rng.range(it)));
        }),
        variant(
            ours("for_each_then"),
            (rows, Random::new(1)),
            |rows: &mut SoaVec<Spark>, random| {
                rows.rows_mut().zip(random).for_each_then(
                    |(spark, rng)| spark.drift(|it| rng.range(it)),
                    |(spark, rng)| spark.respawn(|it| rng.range(it)),
                );
            },
        ),
        variant(
            ours("as rand's Rng"),
            (rows, Random::new(1)),
            |rows: &mut SoaVec<Spark>, random| {
                rows.rows_mut().zip(random).for_each(|(spark, rng)| spark.jitter_with(rng));
            },
        ),
    ]
}

pub(super) fn monte_carlo(rows: usize) -> Vec<Variant> {
    let rows = &vec![Path { price: 100.0, sum: 0.0 }; rows][..];
    vec![
        variant(VEC, (rows, small()), |rows: &mut Vec<Path>, rng| {
            for path in rows {
                path.walk((rng.sample(StandardNormal), rng.sample(StandardNormal)), f32::exp);
            }
        }),
        variant(ours("RowRng"), (rows, Random::new(1)), |rows: &mut SoaVec<Path>, random| {
            let paths = rows.rows_mut().zip(random);
            paths.for_each(|(path, rng)| path.walk(rng.normal_pair(), math::exp));
        }),
    ]
}

pub(super) fn spawning(count: usize) -> Vec<Variant> {
    let rows = &sparks(count)[..];
    vec![
        variant(VEC, (rows, small()), move |rows: &mut Vec<Spark>, rng| {
            rows.clear();
            rows.extend((0..count).map(|_| Spark::spawn(|it| rng.random_range(it))));
        }),
        variant(ours("RowRng"), (rows, Random::new(1)), move |rows: &mut SoaVec<Spark>, random| {
            rows.clear();
            random.take(count).map(|rng| Spark::spawn(|it| rng.range(it))).append_to(rows);
        }),
    ]
}
