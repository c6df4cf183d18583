//! The ratio of two variants' times, with its confidence interval.

use std::f64::consts::FRAC_PI_2;

use crate::statistics::{geometric_mean, median, sorted};

/// The chance, on each side, that an interval misses the true ratio.
const TAIL: f64 = 0.025;

/// How many times as long one variant takes as another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The best guess.
    pub ratio: f64,
    /// The 95% confidence interval. Fewer than six turns cannot give one.
    pub interval: Option<[f64; 2]>,
}

impl Estimate {
    /// The ratio of `above` to `below`, over the turns that both took part in, if there are any.
    ///
    /// Two tries of one turn see much the same machine, so their ratio cancels most of the drift.
    /// The estimate is the median of those ratios. Its interval comes from the sign test, which
    /// assumes nothing about the shape of the noise, and covers the noise within one process.
    pub fn of_turns(above: &[f64], below: &[f64]) -> Option<Self> {
        let ratios = sorted(&Vec::from_iter(above.iter().zip(below).map(|(a, b)| a / b)));
        let turns = ratios.len();
        let interval = outliers(turns).map(|each| [ratios[each], ratios[turns - 1 - each]]);
        (turns > 0).then(|| Self { ratio: median(&ratios), interval })
    }

    /// For figures that are counted, and so have no noise.
    pub fn exact(ratio: f64) -> Self {
        Self { ratio, interval: Some([ratio; 2]) }
    }

    /// One comparison, from its estimates in one or more processes.
    ///
    /// Each process has its own addresses and pages, which shift all of its turns alike. So with
    /// several, the interval is Student's, from how far the logarithms of their ratios differ.
    pub fn of_processes(estimates: &[Self]) -> Self {
        if let [only] = estimates {
            return *only;
        }
        let ratios = Vec::from_iter(estimates.iter().map(|it| it.ratio));
        let (ratio, count) = (geometric_mean(&ratios), ratios.len() as f64);
        let squares: f64 = ratios.iter().map(|it| (it / ratio).ln().powi(2)).sum();
        let error = (squares / (count - 1.0) / count).sqrt();
        let reach = (students_t(ratios.len() - 1) * error).exp();
        Self { ratio, interval: Some([ratio / reach, ratio * reach]) }
    }

    /// The geometric mean of several comparisons.
    ///
    /// One load on the machine can shift them all, so their errors are not taken to cancel.
    pub fn mean(estimates: &[Self]) -> Self {
        let intervals: Option<Vec<[f64; 2]>> = estimates.iter().map(|it| it.interval).collect();
        let ends = |all: Vec<[f64; 2]>| {
            [0, 1].map(|end| geometric_mean(&Vec::from_iter(all.iter().map(|it| it[end]))))
        };
        let ratios = Vec::from_iter(estimates.iter().map(|it| it.ratio));
        Self { ratio: geometric_mean(&ratios), interval: intervals.map(ends) }
    }
}

/// How many ratios at each end lie outside the interval: the largest `k` for which `turns` coin
/// tosses give at most `k` heads with a chance of at most `TAIL`.
fn outliers(turns: usize) -> Option<usize> {
    // In logarithms, because 2^-turns underflows.
    let mut log_chance = turns as f64 * 0.5_f64.ln();
    let mut total = 0.0;
    let is_rare = |&heads: &usize| {
        total += log_chance.exp();
        log_chance += ((turns - heads) as f64 / (heads + 1) as f64).ln();
        total <= TAIL
    };
    (0..turns).take_while(is_rare).last()
}

/// The value that Student's distribution exceeds with a chance of `TAIL`.
fn students_t(degrees_of_freedom: usize) -> f64 {
    const STEPS: u32 = 20_000;
    // With t = sqrt(degrees) * tan(angle), the density is a power of the angle's cosine.
    let angle = |step: u32| (f64::from(step) + 0.5) / f64::from(STEPS) * FRAC_PI_2;
    let density = |step: u32| angle(step).cos().powi(degrees_of_freedom as i32 - 1);
    let mut left = (0..STEPS).map(density).sum::<f64>() * (1.0 - 2.0 * TAIL);
    let is_inside = |&step: &u32| {
        left -= density(step);
        left > 0.0
    };
    let inside = (0..STEPS).take_while(is_inside).count() as u32;
    (degrees_of_freedom as f64).sqrt() * angle(inside).tan()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::synthetic::{RUNS, normal, timings};
    use crate::world::spawn::random;

    /// The share of many estimates whose interval holds `ratio`.
    fn coverage(ratio: f64, mut estimate: impl FnMut() -> Estimate) -> f64 {
        let covers = |_: &usize| {
            let [low, high] = estimate().interval.unwrap();
            (low..=high).contains(&ratio)
        };
        (0..RUNS).filter(covers).count() as f64 / RUNS as f64
    }

    #[test]
    fn the_interval_holds_the_true_ratio_95_times_in_100() {
        let mut random = random(2);
        for turns in [6, 9, 15, 100] {
            let share = coverage(1.3, || {
                let [above, below] = timings(1.3, 0.1, turns, &mut random);
                Estimate::of_turns(&above, &below).unwrap()
            });
            assert!((0.945..0.99).contains(&share), "{share} with {turns} turns");
        }
    }

    #[test]
    fn the_interval_of_a_mean_holds_although_each_process_shifts_all_its_cases() {
        let mut random = random(3);
        let share = coverage(2.0, || {
            let processes = [(); 3].map(|()| {
                let shift = (0.1 * normal(&mut random)).exp();
                Estimate::mean(&[1.0, 4.0].map(|ratio| {
                    let [above, below] = timings(ratio * shift, 0.02, 9, &mut random);
                    Estimate::of_turns(&above, &below).unwrap()
                }))
            });
            Estimate::of_processes(&processes)
        });
        assert!((0.935..0.965).contains(&share), "{share}");
    }

    #[test]
    fn a_mean_has_an_interval_only_if_each_part_has() {
        let part = |ratio, interval| Estimate { ratio, interval };
        let parts = [part(2.0, Some([1.0, 3.0])), part(8.0, Some([4.0, 12.0])), part(4.0, None)];
        let Estimate { ratio, interval: Some([low, high]) } = Estimate::mean(&parts[..2]) else {
            panic!("no interval")
        };
        assert_eq!([ratio, low, high].map(|it| it as f32), [4.0, 2.0, 6.0]);
        assert_eq!(Estimate::mean(&parts).interval, None);
    }

    #[test]
    fn the_interval_is_that_of_the_sign_test() {
        let expected = [None, Some(0), Some(1), Some(3), Some(39), Some(4901)];
        assert_eq!([5, 6, 9, 15, 100, 10_000].map(outliers), expected);
    }

    #[test]
    fn students_t_is_as_in_the_tables() {
        for (degrees, tabled) in [(1, 12.706), (2, 4.303), (4, 2.776), (9, 2.262), (999, 1.962)] {
            let found = students_t(degrees);
            assert!((found / tabled - 1.0).abs() < 1e-3, "{found} for {degrees}");
        }
    }
}
