//! Draws the sequences, injects the panics, and checks the container after every step.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use soa_core::{SoaSlice, SoaVec};

use crate::rows::Specimen;
use crate::support::tracked::{Blown, live, set_fuse, tick};

const STEPS: usize = 40;
/// Enough to grow in place more than once.
const MOST_ROWS: usize = if cfg!(miri) { 12 } else { 1400 };

pub(crate) type Operation<T> = (&'static str, fn(&mut Pair<T>, Dice));

/// The container and its model. An operation changes the container first, so that after a panic the
/// model still shows the rows from before.
pub(crate) struct Pair<T: Specimen> {
    pub(crate) soa: SoaVec<T>,
    pub(crate) model: Vec<u32>,
    next_key: u32,
}

/// The random arguments of one operation.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dice(pub(crate) [usize; 3]);

impl Dice {
    /// In `0..=len`.
    pub(crate) fn place(self, len: usize) -> usize {
        self.0[0] % (len + 1)
    }

    /// Two indices, if there is a row.
    pub(crate) fn indices(self, len: usize) -> Option<(usize, usize)> {
        Some((self.0[0].checked_rem(len)?, self.0[1] % len))
    }

    pub(crate) fn range(self, len: usize) -> Range<usize> {
        let start = self.place(len);
        start..start + self.0[1] % (len - start + 1)
    }

    /// Mostly a few, and at times hundreds.
    pub(crate) fn count(self) -> usize {
        self.0[2] / 4 % if self.0[2].is_multiple_of(4) { MOST_ROWS / 2 } else { 9 }
    }

    /// A test of a key that passes some share of all keys. It counts as user code.
    pub(crate) fn test(self, key: u32) -> bool {
        tick();
        self.passes(key)
    }

    /// What `test` answers, for the model.
    pub(crate) fn passes(self, key: u32) -> bool {
        key.wrapping_mul(0x9e37_79b9) >> 28 >= self.0[2] as u32 % 17
    }
}

pub(crate) fn keys<T: Specimen>(rows: SoaSlice<'_, T>) -> Vec<u32> {
    rows.iter().map(T::key).collect()
}

/// Rows made as they are asked for, which counts as user code.
pub(crate) fn rows_of<T: Specimen>(keys: &[u32]) -> impl Iterator<Item = T> {
    keys.iter().map(|&key| {
        tick();
        T::new(key)
    })
}

impl<T: Specimen> Pair<T> {
    /// A key that no row has had. Keys come in no order.
    pub(crate) fn fresh(&mut self) -> u32 {
        self.next_key += 1;
        T::stored(self.next_key.wrapping_mul(0x2545_f491))
    }

    pub(crate) fn many(&mut self, count: usize) -> Vec<u32> {
        (0..count.min(MOST_ROWS.saturating_sub(self.model.len()))).map(|_| self.fresh()).collect()
    }

    fn step(&mut self, (name, operation): Operation<T>, dice: Dice, fuse: Option<u32>) {
        let before = self.model.clone();
        set_fuse(fuse);
        let outcome = catch_unwind(AssertUnwindSafe(|| operation(self, dice)));
        set_fuse(None);
        let found = keys(self.soa.as_slice());
        match outcome {
            Ok(()) => assert_eq!(found, self.model, "after {name}"),
            Err(payload) if payload.is::<Blown>() => {
                if name.starts_with("sort") || name.starts_with("select") {
                    assert!(found == before || found == self.model, "{name} panicked half done");
                }
                self.model = found;
            }
            Err(payload) => resume_unwind(payload),
        }
        assert_eq!(live(), self.model.len() * T::TRACKED, "values leaked or died in {name}");
        assert!(self.soa.len() <= self.soa.capacity());
        T::check_columns(&self.soa, &self.model);
    }
}

/// Miri has no time for random sequences. It runs each operation on a few rows, then with a panic.
fn sweep<T: Specimen>(operations: &[Operation<T>]) {
    let mut pair = Pair { soa: SoaVec::new(), model: Vec::new(), next_key: 0 };
    let mut state = 29_u32;
    for &operation in operations {
        for fuse in [None, Some(2)] {
            let new = pair.many(4_usize.saturating_sub(pair.model.len()));
            pair.soa.extend(rows_of::<T>(&new));
            pair.model.extend(new);
            pair.soa.truncate(5);
            pair.model.truncate(5);
            let dice = [(); 3].map(|()| {
                state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                state as usize >> 12
            });
            pair.step(operation, Dice(dice), fuse);
        }
    }
    drop(pair);
    assert_eq!(live(), 0);
}

pub(crate) fn runner() -> TestRunner {
    let usual = if cfg!(miri) { 1 } else { 150 };
    let cases = std::env::var("SOA_MODEL_CASES").map_or(usual, |it| it.parse().unwrap());
    let rng_seed = RngSeed::Fixed(29);
    TestRunner::new(Config { cases, rng_seed, failure_persistence: None, ..Config::default() })
}

pub(crate) fn run<T: Specimen>(operations: &[Operation<T>]) {
    if cfg!(miri) {
        return sweep(operations);
    }
    let fuse = prop::option::weighted(0.3, prop_oneof![0..8_u32, 0..2000_u32]);
    let step = (0..operations.len(), [0..1_usize << 20, 0..1 << 20, 0..1 << 20], fuse);
    let sequences = (prop_oneof![0..10_usize, 0..MOST_ROWS], prop::collection::vec(step, STEPS));
    let outcome = runner().run(&sequences, |(initial, steps)| {
        let mut pair = Pair { soa: SoaVec::new(), model: Vec::new(), next_key: 0 };
        pair.model = pair.many(initial);
        pair.soa.extend(rows_of::<T>(&pair.model));
        for (choice, dice, fuse) in steps {
            pair.step(operations[choice], Dice(dice), fuse);
        }
        drop(pair);
        assert_eq!(live(), 0);
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}
