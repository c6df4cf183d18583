//! The starting rows that all variants of a case share.

use std::fmt::Debug;
use std::rc::Rc;

use crate::harness::{Label, Printed, Record, Schedule, Variant};
use crate::world::motion::DT;
use crate::world::spawn::{self, Particle};
use crate::world::transform::{self, Pose};

pub(crate) const SEED: u64 = 29;
/// The life of a new particle: 500 frames.
pub(crate) const LIFETIME: f32 = 500.0 * DT;

/// Any crate's container of rows.
pub(crate) trait Store: FromIterator<Self::Row> + Record + 'static {
    type Row;
}

/// The values from which each variant fills its own container.
pub(crate) struct Data<Source>(pub(crate) Rc<[Source]>);

impl Data<Particle> {
    pub(crate) fn particles(rows: usize) -> Self {
        Self(spawn::particles(rows, SEED).collect())
    }

    /// Particles of every age, so that one in 500 dies in each frame.
    pub(crate) fn mortal_particles(rows: usize) -> Self {
        let aged = |(particle, rank)| Particle {
            life: LIFETIME * (rank as f32 + 0.5) / rows as f32,
            ..particle
        };
        Self(spawn::particles(rows, SEED).zip(spawn::shuffled(rows, SEED + 1)).map(aged).collect())
    }
}

impl Data<Pose> {
    pub(crate) fn poses(rows: usize) -> Self {
        Self(transform::poses(rows, SEED).collect())
    }
}

impl<Source: 'static> Data<Source> {
    /// A function that returns a full container.
    pub(crate) fn filler<S>(&self) -> impl Fn() -> S + use<S, Source>
    where
        S: Store<Row: for<'a> From<&'a Source>>,
    {
        let source = Rc::clone(&self.0);
        move || source.iter().map(S::Row::from).collect()
    }

    /// A variant that runs `work` several times on one full container.
    pub(crate) fn repeated<S>(&self, label: Label, work: impl Fn(&mut S) + 'static) -> Variant
    where
        S: Store<Row: for<'a> From<&'a Source>>,
    {
        Variant::new(label, Schedule::Repeated, self.filler(), work)
    }

    /// A variant that gets a new full container for each run of `work`.
    pub(crate) fn once<S>(&self, label: Label, work: impl Fn(&mut S) + 'static) -> Variant
    where
        S: Store<Row: for<'a> From<&'a Source>>,
    {
        Variant::new(label, Schedule::Once, self.filler(), work)
    }

    /// A variant that asks `question` of one full container several times.
    pub(crate) fn answered<S, Answer: Debug + 'static>(
        &self,
        label: Label,
        question: impl Fn(&S) -> Answer + 'static,
    ) -> Variant
    where
        S: Store<Row: for<'a> From<&'a Source>>,
    {
        let fill = self.filler();
        let setup = move || (fill(), Printed(None));
        Variant::new(label, Schedule::Repeated, setup, move |(rows, answer)| {
            answer.0 = Some(question(rows));
        })
    }

    /// A variant whose `work` also returns a number, which becomes part of its result.
    pub(crate) fn totalled<S>(
        &self,
        label: Label,
        schedule: Schedule,
        work: impl Fn(&mut S) -> f32 + 'static,
    ) -> Variant
    where
        S: Store<Row: for<'a> From<&'a Source>>,
    {
        let fill = self.filler();
        let setup = move || (fill(), 0.0_f32);
        Variant::new(label, schedule, setup, move |(rows, total)| *total += work(rows))
    }
}
