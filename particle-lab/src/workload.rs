//! One timed variant: its data, its work and its checksum.

use std::time::Duration;

use soa_timing::time_passes;

use crate::results::CacheLines;

/// The data is restored after this many timed passes. Particles that fall for long come to rest on
/// the floor, which changes how their branches go, so small counts would time another workload.
const PASSES_PER_RESTORE: usize = 8;

type Step<S> = Box<dyn Fn(&mut S)>;

/// One variant's data, the work that is timed on it, and how its result is summed up.
pub(crate) struct Workload<S> {
    data: S,
    work: Step<S>,
    checksum: Box<dyn Fn(&S) -> u64>,
    restore: Step<S>,
    start: Start,
    pub(crate) cache_lines: Option<CacheLines>,
}

/// What comes between restoring the data and starting the clock.
#[derive(PartialEq)]
enum Start {
    /// A pass that is not timed, so that the cache holds what it would in a running game.
    WarmUp,
    /// Nothing, and all of a try's passes follow.
    AtOnce,
    /// Nothing, and one pass follows.
    SinglePass,
}

impl<S> Workload<S> {
    /// Work that changes what it reads also needs one of the `restored` methods.
    pub(crate) fn new(
        data: S,
        work: impl Fn(&mut S) + 'static,
        checksum: impl Fn(&S) -> u64 + 'static,
    ) -> Self {
        let (work, checksum, restore) =
            (Box::new(work), Box::new(checksum), Box::new(|_: &mut S| {}));
        Self { data, work, checksum, restore, start: Start::WarmUp, cache_lines: None }
    }

    /// Runs `restore`, untimed, before each try. It must leave the data at the same addresses.
    pub(crate) fn restored_by(self, restore: impl Fn(&mut S) + 'static) -> Self {
        Self { restore: Box::new(restore), ..self }
    }

    /// Restores the data from what `save` takes of it now.
    pub(crate) fn restored_from<T: 'static>(
        self,
        save: impl FnOnce(&S) -> T,
        restore: impl Fn(&mut S, &T) + 'static,
    ) -> Self {
        let saved = save(&self.data);
        self.restored_by(move |data| restore(data, &saved))
    }

    /// For data whose `clone_from` keeps its allocations.
    pub(crate) fn restored_from_clone(self) -> Self
    where
        S: Clone + 'static,
    {
        self.restored_from(S::clone, S::clone_from)
    }

    /// For work that uses its data up, which is then restored before every pass.
    pub(crate) fn single_pass(self) -> Self {
        Self { start: Start::SinglePass, ..self }
    }

    /// For a workload that warms the cache as it restores its data.
    pub(crate) fn without_warm_up(self) -> Self {
        Self { start: Start::AtOnce, ..self }
    }

    /// Records where the bytes that the work uses lie, for the report to draw.
    pub(crate) fn with_cache_lines(self, survey: impl FnOnce(&S) -> CacheLines) -> Self {
        Self { cache_lines: Some(survey(&self.data)), ..self }
    }
}

pub(crate) trait Timed {
    /// One try: the time of this many passes.
    fn time(&mut self, passes: usize) -> Duration;
    fn checksum(&self) -> u64;
}

impl<S> Timed for Workload<S> {
    fn time(&mut self, passes: usize) -> Duration {
        let per_restore = match self.start {
            Start::WarmUp => PASSES_PER_RESTORE,
            Start::AtOnce => passes,
            Start::SinglePass => 1,
        };
        let stretch = |done: usize| {
            (self.restore)(&mut self.data);
            let untimed = usize::from(self.start == Start::WarmUp);
            time_passes(&mut self.data, &self.work, untimed, per_restore.min(passes - done))
        };
        (0..passes).step_by(per_restore).map(stretch).sum()
    }

    fn checksum(&self) -> u64 {
        (self.checksum)(&self.data)
    }
}
