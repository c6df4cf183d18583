//! The rows that the chains run on, and the variants that hold them.

use std::fmt::Debug;

use soa_core::{Soa, SoaVec};

use crate::harness::{Label, Outcome, Record, Rng, Schedule, Variant};

#[derive(Soa, Clone, Debug)]
#[soa(derive(AsRow))]
pub(super) struct Mote {
    pub(super) x: f32,
    pub(super) y: f32,
    pub(super) vel_x: f32,
    pub(super) vel_y: f32,
    pub(super) life: f32,
    pub(super) mass: f32,
    #[soa(cold)]
    name: String,
}

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(super) struct Sprite {
    x: f32,
    y: f32,
    size: f32,
    colour: u32,
}

impl Mote {
    pub(super) fn energy(&self) -> f32 {
        0.5 * self.mass * (self.vel_x * self.vel_x + self.vel_y * self.vel_y)
    }

    /// True of about half the rows, at random.
    pub(super) fn is_visible(&self) -> bool {
        self.life > 0.2 && self.x > 0.1 && self.x < 0.9 && self.y < 0.8
    }

    pub(super) fn sprite(&self) -> Sprite {
        let colour = self.life.to_bits() >> 8;
        Sprite { x: self.x * 800.0, y: self.y * 600.0, size: self.mass.sqrt(), colour }
    }
}

/// The rows in either container, and what the last pass over them answered.
struct State<Store, Answer>(Store, Answer);

impl<Store: Clone + IntoIterator<Item = Mote>, Answer: Debug> Record for State<Store, Answer> {
    fn record(&self, outcome: &mut Outcome) {
        self.0.clone().into_iter().for_each(|row| outcome.add_printed(&row));
        outcome.add_printed(&self.1);
    }
}

pub(super) type Plain = Vec<Mote>;
pub(super) type Ours = SoaVec<Mote>;

/// `pass` gets the rows and its last answer, which it replaces. So a buffer is reused.
pub(super) fn variant<Store, Answer>(
    label: Label,
    rows: usize,
    pass: impl Fn(&mut Store, &mut Answer) + 'static,
) -> Variant
where
    Store: Clone + FromIterator<Mote> + IntoIterator<Item = Mote> + 'static,
    Answer: Debug + Default + 'static,
{
    let setup = move || {
        let mut rng = Rng::new();
        let mote = |_| {
            let [x, y, vel_x, vel_y, life, mass] = [(); 6].map(|()| rng.range(0.0, 1.0));
            Mote { x, y, vel_x, vel_y, life, mass, name: String::new() }
        };
        State((0..rows).map(mote).collect(), Answer::default())
    };
    Variant::new(label, Schedule::Brief, setup, move |State(rows, answer)| pass(rows, answer))
}

pub(super) fn numbers(count: usize) -> Vec<f32> {
    let mut rng = Rng::new();
    (0..count).map(|_| rng.range(0.0, 1.0)).collect()
}
