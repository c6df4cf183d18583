//! One way to do a case's job, and how one sample of it is timed.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use soa_timing::time_passes;

use super::{Check, Outcome, Record};

/// Whose code a variant is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    /// soa-core.
    Ours,
    /// A `Vec` of structs.
    Vec,
    /// A `Vec` of structs whose methods have `#[vectorize]`.
    VectorizedVec,
    /// Another crate, used as its manual shows.
    Peer,
    /// Anything else to compare with. It is timed again for each kernel.
    Rival,
}

impl Side {
    /// Whether its speed may depend on which of soa-core's kernels is in use.
    pub fn follows_kernel(self) -> bool {
        matches!(self, Self::Ours | Self::Rival)
    }
}

/// A variant's name and side.
pub(crate) type Label = (&'static str, Side);

pub(crate) const SOA_CORE: Label = ours("soa-core");
pub(crate) const VEC: Label = ("Vec", Side::Vec);
pub(crate) const SOA_DERIVE: Label = ("soa_derive", Side::Peer);
pub(crate) const LAYOUT: Label = ("layout", Side::Peer);
pub(crate) const SOA_RS: Label = ("soa-rs", Side::Peer);

pub(crate) const fn ours(name: &'static str) -> Label {
    (name, Side::Ours)
}

/// How often one sample runs the work.
#[derive(Clone, Copy)]
pub(crate) enum Schedule {
    /// The work uses up its data, so each pass gets fresh data.
    Once,
    /// 6 to 30 passes over the same data, as over a game's frames.
    Repeated,
    /// One pass to warm the cache, then three: too few for the branch predictor to learn the rows.
    Brief,
}

impl Schedule {
    /// How many sets of fresh data a sample uses, and the untimed and timed passes over each.
    fn plan(self, rows: usize) -> [usize; 3] {
        let enough_to_time = (300_000 / rows).clamp(1, 30);
        match self {
            Self::Once => [enough_to_time, 0, 1],
            Self::Repeated => [1, 0, enough_to_time.max(6)],
            Self::Brief => [1, 1, 3],
        }
    }
}

/// Takes the number of rows, and returns the time of one pass. It records the result if asked to.
type Sampler = dyn Fn(usize, Option<&mut Outcome>) -> Duration;

/// One way to do a case's job.
pub struct Variant {
    /// The crate or the method.
    pub name: String,
    /// Whose code it is.
    pub side: Side,
    pub(super) check: Check,
    sampler: Box<Sampler>,
}

impl Variant {
    /// Only `work` is timed. It is compiled as a function of its own, as it would be in a program.
    pub(crate) fn new<State: Record + 'static>(
        (name, side): Label,
        schedule: Schedule,
        setup: impl Fn() -> State + 'static,
        work: impl Fn(&mut State) + 'static,
    ) -> Self {
        let sampler = move |rows: usize, outcome: Option<&mut Outcome>| {
            let [rounds, untimed, timed] = schedule.plan(rows);
            let (mut state, mut time) = (None, Duration::ZERO);
            for _ in 0..rounds {
                drop(state.take());
                time += time_passes(state.insert(setup()), &work, untimed, timed);
            }
            if let (Some(state), Some(outcome)) = (state, outcome) {
                state.record(outcome);
            }
            time / (rounds * timed) as u32
        };
        Self { name: name.into(), side, check: Check::Exact, sampler: Box::new(sampler) }
    }

    /// Sets how its result is compared. The default is bit for bit.
    pub(crate) fn checked(self, check: Check) -> Self {
        Self { check, ..self }
    }

    /// Does the job on fresh data, and returns the time of one pass.
    pub fn time(&self, rows: usize) -> Duration {
        (self.sampler)(rows, None)
    }

    pub(super) fn outcome(&self, rows: usize, keep_floats: bool) -> Outcome {
        let mut outcome = Outcome::new(keep_floats);
        (self.sampler)(rows, Some(&mut outcome));
        outcome
    }
}
