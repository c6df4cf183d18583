//! Made-up timings whose true ratio is known, to test the method on.

use rand::RngExt;

use crate::world::spawn::Random;

/// How often a test repeats its experiment.
pub(crate) const RUNS: usize = 2000;

pub(crate) fn normal(random: &mut Random) -> f64 {
    let radius = (-2.0 * (1.0 - random.random::<f64>()).ln()).sqrt();
    radius * random.random_range(0.0..std::f64::consts::TAU).cos()
}

/// One try of each of two variants. The turn slows both by up to twice, each try has normal noise
/// in its logarithm, and one try in ten is interrupted.
pub(crate) fn turn(ratio: f64, noise: f64, random: &mut Random) -> [f64; 2] {
    let drift = random.random_range(1.0..2.0);
    [ratio, 1.0].map(|time| {
        let error = (noise * normal(random)).exp();
        let stall = if random.random_bool(0.1) { random.random_range(1.0..4.0) } else { 1.0 };
        time * drift * stall * error
    })
}

pub(crate) fn timings(ratio: f64, noise: f64, turns: usize, random: &mut Random) -> [Vec<f64>; 2] {
    let (above, below) = (0..turns).map(|_| turn(ratio, noise, random).into()).unzip();
    [above, below]
}
