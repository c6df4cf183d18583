//! Shares out the time that a run may spend on further turns for open claims.

use std::time::{Duration, Instant};

use crate::results::Settings;

/// A worker gets at most one part in this many of what is left, so the last ones have some too.
const SHARES: u32 = 4;

pub(crate) struct Overtime {
    left: Duration,
    /// A run that is this late takes no further turns, to stay near 3 minutes, or 15 seconds if it
    /// is quick.
    cutoff: Instant,
}

impl Overtime {
    pub(crate) fn new(settings: &Settings) -> Self {
        let [left, cutoff] = match settings.tries {
            // It asks for an exact number.
            Some(_) => [0, 0],
            None if settings.quick => [2, 12],
            None => [40, 165],
        }
        .map(Duration::from_secs);
        Self { left, cutoff: Instant::now() + cutoff }
    }

    pub(crate) fn allowance(&self) -> Duration {
        (self.left / SHARES).min(self.cutoff.saturating_duration_since(Instant::now()))
    }

    pub(crate) fn spend(&mut self, time: Duration) {
        self.left = self.left.saturating_sub(time);
    }
}
