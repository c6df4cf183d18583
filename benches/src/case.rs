//! What a case is, and how one sample of it is taken.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::hint::black_box;
use std::time::{Duration, Instant};

/// A repeatable job runs at least this often on its data, as it would over a game's frames.
const FEWEST_PASSES: u32 = 6;

/// One job, done by several contenders on the same data.
pub struct Case {
    /// What the job is.
    pub name: &'static str,
    /// How many rows it handles.
    pub rows: usize,
    /// Builds the contenders, and their data, for a number of rows.
    pub contenders: fn(usize) -> Vec<Contender>,
}

/// Whose code a contender is.
#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    /// soa-core, with the least that the fastest rival's time over ours should be, or 0 for none.
    Ours(f64),
    /// A `Vec` of structs. It is shown, but is no rival.
    Vec,
    /// A peer, or another way to get the same result.
    Rival,
    /// A rival that does as much work, but gets another result.
    Limit,
}

/// One way to do a case's job.
pub struct Contender {
    /// The crate or the method.
    pub name: String,
    /// Whose code it is.
    pub side: Side,
    sample: Box<dyn Fn(u32, bool) -> Sample>,
}

/// The outcome of doing a job on fresh data.
pub struct Sample {
    /// The time of one pass.
    pub time: Duration,
    /// A hash of the result, if one was asked for.
    pub digest: Option<u64>,
}

/// Whether a job leaves its data fit for another pass.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Passes {
    One,
    Many,
}

impl Contender {
    /// Only `work` is timed. It is compiled as a function of its own, as it would be in a program.
    pub(crate) fn new<S: Digest + 'static>(
        (name, side): (&str, Side),
        passes: Passes,
        setup: impl Fn() -> S + 'static,
        work: impl Fn(&mut S) + 'static,
    ) -> Self {
        let sample = move |wanted: u32, digest: bool| {
            let work: &dyn Fn(&mut S) = black_box(&work);
            let (mut state, mut time) = (None, Duration::ZERO);
            let (rounds, each) =
                if passes == Passes::One { (wanted, 1) } else { (1, wanted.max(FEWEST_PASSES)) };
            for _ in 0..rounds {
                drop(state.take());
                let state = state.insert(setup());
                let start = Instant::now();
                (0..each).for_each(|_| work(state));
                time += start.elapsed();
            }
            let digest = state.filter(|_| digest).map(|state| hash(&state));
            Sample { time: time / (rounds * each), digest }
        };
        Self { name: name.into(), side, sample: Box::new(sample) }
    }

    /// Does the job on fresh data, often enough to be timed.
    pub fn sample(&self, rows: usize, digest: bool) -> Sample {
        (self.sample)((300_000 / rows).clamp(1, 30) as u32, digest)
    }
}

impl Case {
    /// Runs each contender once, and panics unless all get the same result.
    pub fn check(&self, contenders: &[Contender]) {
        let comparable = contenders.iter().filter(|contender| contender.side != Side::Limit);
        let digests =
            Vec::from_iter(comparable.map(|it| (&it.name, it.sample(self.rows, true).digest)));
        let agree = digests.iter().all(|(_, digest)| *digest == digests[0].1);
        assert!(agree, "the results of `{}` differ: {digests:?}", self.name);
    }
}

/// A result that can be compared across containers.
pub(crate) trait Digest {
    fn feed(&self, hasher: &mut DefaultHasher);
}

fn hash(state: &impl Digest) -> u64 {
    let mut hasher = DefaultHasher::new();
    state.feed(&mut hasher);
    hasher.finish()
}

impl Digest for f32 {
    fn feed(&self, hasher: &mut DefaultHasher) {
        self.to_bits().hash(hasher);
    }
}

impl Digest for Vec<f32> {
    fn feed(&self, hasher: &mut DefaultHasher) {
        self.iter().for_each(|item| item.feed(hasher));
    }
}

impl<A: Digest, B: Digest> Digest for (A, B) {
    fn feed(&self, hasher: &mut DefaultHasher) {
        self.0.feed(hasher);
        self.1.feed(hasher);
    }
}
