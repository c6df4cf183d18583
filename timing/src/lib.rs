//! How particle-lab and the scoreboard time code, and the simulation that both of them time.
//!
//! Variants take [`Turns`] in a [`worker`] process, and two are compared by an [`Estimate`].
//! `docs/lab.md` explains the method. Any release may change this crate.
#![forbid(unsafe_code)]

mod effect;
mod estimate;
pub mod statistics;
#[cfg(test)]
mod synthetic;
mod turns;
pub mod worker;
pub mod world;

use std::hint::black_box;
use std::time::{Duration, Instant};

pub use self::effect::Effect;
pub use self::estimate::Estimate;
pub use self::turns::Turns;

/// Runs `work` a number of times to warm the cache, and returns the time of the passes that follow.
pub fn time_passes<Data>(
    data: &mut Data,
    work: &dyn Fn(&mut Data),
    untimed: usize,
    timed: usize,
) -> Duration {
    // So that the work is compiled as a function of its own, and no two passes are merged.
    let work = black_box(work);
    (0..untimed).for_each(|_| work(data));
    let started = Instant::now();
    (0..timed).for_each(|_| work(data));
    started.elapsed()
}

/// `number` with commas between its thousands.
pub fn grouped(number: usize) -> String {
    match number / 1000 {
        0 => number.to_string(),
        high => format!("{},{:03}", grouped(high), number % 1000),
    }
}
