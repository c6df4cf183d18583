//! Decides from paired timings whether two variants differ.
//!
//! Two tries of one turn see much the same machine, so their ratio cancels most of the drift. The
//! estimate is the median of those ratios. Its interval comes from the sign test, which assumes
//! nothing about the shape of the noise.

use crate::results::Effect;

/// Two variants count as equal if neither takes more than this times as long as the other.
const EQUAL_WITHIN: f64 = 1.10;
/// A difference needs its whole interval beyond this. The gap to 1 keeps false findings rare, even
/// though an open claim is judged again and again.
const CLEAR_OF: f64 = 1.05;
/// The chance, on each side, that an interval misses the true ratio.
const TAIL: f64 = 0.025;
const MOST_TURNS: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Estimate {
    pub(crate) ratio: f64,
    /// The 95% confidence interval. Fewer than six turns cannot give one.
    pub(crate) interval: Option<[f64; 2]>,
    pub(crate) turns: usize,
}

impl Estimate {
    /// The ratio of `above` to `below`, over the turns that both took part in.
    pub(crate) fn of_turns(above: &[f64], below: &[f64]) -> Option<Self> {
        let mut ratios = Vec::from_iter(above.iter().zip(below).map(|(a, b)| a / b));
        ratios.sort_by(f64::total_cmp);
        let turns = ratios.len();
        let interval = outliers(turns).map(|each| [ratios[each], ratios[turns - 1 - each]]);
        (turns > 0).then(|| Self { ratio: quantile(&ratios, 0.5), interval, turns })
    }

    /// For figures that are counted, and so have no noise.
    pub(crate) fn exact(ratio: f64) -> Self {
        Self { ratio, interval: Some([ratio; 2]), turns: 0 }
    }

    pub(crate) fn effect(&self) -> Effect {
        let Some([low, high]) = self.interval else { return Effect::Unknown };
        if 1.0 / EQUAL_WITHIN <= low && high <= EQUAL_WITHIN {
            Effect::None
        } else if self.ratio > EQUAL_WITHIN && low > CLEAR_OF {
            Effect::More
        } else if self.ratio < 1.0 / EQUAL_WITHIN && high < 1.0 / CLEAR_OF {
            Effect::Less
        } else {
            Effect::Unknown
        }
    }
}

/// After how many turns in all to judge an open claim again. Each judgement is another chance to
/// be wrong, so they grow ever rarer.
pub(crate) fn next_judgement(turns: usize) -> Option<usize> {
    (turns < MOST_TURNS).then(|| (turns + turns.div_ceil(2)).min(MOST_TURNS))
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

pub(crate) fn quantile(sorted: &[f64], share: f64) -> f64 {
    let place = (sorted.len() - 1) as f64 * share;
    let (below, above) = (sorted[place as usize], sorted[place.ceil() as usize]);
    below + (above - below) * place.fract()
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::world::spawn::{Random, random};

    const RUNS: usize = 2000;
    const NOISES: [f64; 3] = [0.02, 0.1, 0.25];

    /// The timings of two variants whose true ratio is `ratio`. Each turn slows both by up to
    /// twice, each try has normal noise in its logarithm, and one try in ten is interrupted.
    fn timings(ratio: f64, noise: f64, turns: usize, random: &mut Random) -> [Vec<f64>; 2] {
        let turn = |_| {
            let drift = random.random_range(1.0..2.0);
            [ratio, 1.0].map(|time| {
                let radius = (-2.0 * (1.0 - random.random::<f64>()).ln()).sqrt();
                let normal = radius * random.random_range(0.0..std::f64::consts::TAU).cos();
                let stall =
                    if random.random_bool(0.1) { random.random_range(1.0..4.0) } else { 1.0 };
                time * drift * stall * (noise * normal).exp()
            })
        };
        let (above, below) = (0..turns).map(turn).map(|[a, b]| (a, b)).unzip();
        [above, below]
    }

    /// The share of runs that end with each effect, when open claims get more turns as in the lab.
    fn shares(ratio: f64, noise: f64) -> impl Fn(Effect) -> f64 {
        let mut random = random(1);
        let run = |_| {
            let [above, below] = timings(ratio, noise, MOST_TURNS, &mut random);
            std::iter::successors(Some(9), |&turns| next_judgement(turns))
                .map(|turns| Estimate::of_turns(&above[..turns], &below).unwrap().effect())
                .find(|effect| *effect != Effect::Unknown)
                .unwrap_or(Effect::Unknown)
        };
        let effects = Vec::from_iter((0..RUNS).map(run));
        move |effect| effects.iter().filter(|it| **it == effect).count() as f64 / RUNS as f64
    }

    #[test]
    fn the_judge_is_seldom_wrong_about_a_known_ratio() {
        let cases = [
            (1.0, Effect::None),
            (1.21, Effect::More),
            (1.0 / 1.21, Effect::Less),
            (2.0, Effect::More),
            (0.1, Effect::Less),
        ];
        for (ratio, truth) in cases {
            for noise in NOISES {
                let share = shares(ratio, noise);
                let unknown = share(Effect::Unknown);
                let wrong = 1.0 - share(truth) - unknown;
                let case =
                    format!("{ratio:.2}, noise {noise}: {wrong:.4} wrong, {unknown:.4} open");
                println!("{case}");
                assert!(wrong <= 0.05 && unknown <= 0.1, "{case}");
                if truth != Effect::None {
                    let opposite = if ratio > 1.0 { Effect::Less } else { Effect::More };
                    assert!(share(opposite) <= 0.001, "{case}");
                }
            }
        }
    }

    #[test]
    fn the_interval_holds_the_true_ratio_95_times_in_100() {
        let mut random = random(2);
        for turns in [6, 9, 15, 100] {
            let covers = |_: &usize| {
                let [above, below] = timings(1.3, 0.1, turns, &mut random);
                let [low, high] = Estimate::of_turns(&above, &below).unwrap().interval.unwrap();
                (low..=high).contains(&1.3)
            };
            let share = (0..RUNS).filter(covers).count() as f64 / RUNS as f64;
            assert!((0.945..0.99).contains(&share), "{share} with {turns} turns");
        }
    }

    #[test]
    fn too_few_turns_decide_nothing() {
        let effect =
            |turns| Estimate::of_turns(&[9.0; 6][..turns], &[1.0; 6]).map(|it| it.effect());
        assert_eq!([0, 5, 6].map(effect), [None, Some(Effect::Unknown), Some(Effect::More)]);
    }

    #[test]
    fn the_interval_is_that_of_the_sign_test() {
        let expected = [None, Some(0), Some(1), Some(3), Some(39), Some(4901)];
        assert_eq!([5, 6, 9, 15, 100, 10_000].map(outliers), expected);
    }

    #[test]
    fn quantiles_interpolate() {
        assert_eq!([0.0, 0.5, 0.75].map(|it| quantile(&[1.0, 2.0, 4.0, 8.0], it)), [1.0, 3.0, 5.0]);
    }
}
