//! One timed row: its data, its work and its checksum.

use std::hint::black_box;
use std::time::{Duration, Instant};

type Step<S> = Box<dyn Fn(&mut S)>;

/// One row's data, the work that is timed on it, and how its result is summed up.
pub(crate) struct Workload<S> {
    data: S,
    work: Step<S>,
    checksum: Box<dyn Fn(&S) -> u64>,
    reset: Step<S>,
    start: Start,
}

/// What comes before the clock starts.
#[derive(PartialEq)]
enum Start {
    /// A pass that is not timed, so that the cache holds what it would in a running game.
    Warm,
    AtOnce,
    /// A reset, before each repeat.
    Fresh,
}

impl<S> Workload<S> {
    pub(crate) fn new(
        data: S,
        work: impl Fn(&mut S) + 'static,
        checksum: impl Fn(&S) -> u64 + 'static,
    ) -> Self {
        let (work, checksum) = (Box::new(work), Box::new(checksum));
        Self { data, work, checksum, reset: Box::new(|_| {}), start: Start::Warm }
    }

    /// Runs `reset`, untimed, before each try.
    pub(crate) fn reset(self, reset: impl Fn(&mut S) + 'static) -> Self {
        Self { reset: Box::new(reset), ..self }
    }

    /// For work that uses its data up: runs `reset`, untimed, before every pass.
    pub(crate) fn used_up(self, reset: impl Fn(&mut S) + 'static) -> Self {
        Self { start: Start::Fresh, ..self.reset(reset) }
    }

    /// For work so long that it warms the cache itself.
    pub(crate) fn without_warm_up(self) -> Self {
        Self { start: Start::AtOnce, ..self }
    }
}

pub(crate) trait Timed {
    fn time(&mut self, repeats: usize) -> Duration;
    fn checksum(&self) -> u64;
}

impl<S> Timed for Workload<S> {
    fn time(&mut self, repeats: usize) -> Duration {
        let (rounds, passes) = if self.start == Start::Fresh { (repeats, 1) } else { (1, repeats) };
        let round = |_| {
            (self.reset)(&mut self.data);
            if self.start == Start::Warm {
                (self.work)(&mut self.data);
            }
            let started = Instant::now();
            (0..passes).for_each(|_| (self.work)(black_box(&mut self.data)));
            started.elapsed()
        };
        (0..rounds).map(round).sum()
    }

    fn checksum(&self) -> u64 {
        (self.checksum)(&self.data)
    }
}
