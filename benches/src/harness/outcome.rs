//! A variant's result, in a form that can be compared across containers.

use std::fmt::Debug;
use std::hash::{DefaultHasher, Hasher};

/// Rounding can send a row down the other side of a branch, so one float in this many may be off.
const FLOATS_PER_OUTLIER: usize = 100_000;

/// How closely a variant's result must match the reference.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Check {
    /// Bit for bit.
    Exact,
    /// Floats may differ by this share of their size, or by this much if they are smaller than 1.
    Within(f64),
    /// The variant does as much work, but gets another result.
    Skip,
}

impl Check {
    pub(crate) const CLOSE_F32: Self = Self::Within(1e-4);
    pub(crate) const CLOSE_F64: Self = Self::Within(1e-10);
}

/// A checksum of every value, or of all but the floats where those need a tolerance.
pub(crate) struct Outcome {
    checksum: DefaultHasher,
    floats: Option<Vec<f64>>,
}

impl Outcome {
    pub(super) fn new(keep_floats: bool) -> Self {
        Self { checksum: DefaultHasher::new(), floats: keep_floats.then(Vec::new) }
    }

    fn add_float(&mut self, value: f64) {
        match &mut self.floats {
            Some(floats) => floats.push(value),
            None => self.checksum.write_u64(value.to_bits()),
        }
    }

    /// Adds every field that `Debug` prints. It prints enough digits to tell any two floats apart.
    pub(crate) fn add_printed(&mut self, value: &dyn Debug) {
        let text = format!("{value:?}");
        for word in text.split([' ', ',', '(', ')', '[', ']']) {
            match word.parse() {
                Ok(float) if word.contains(['.', 'e']) => self.add_float(float),
                _ => self.checksum.write(word.as_bytes()),
            }
        }
    }

    /// Says how this differs from `expected` by more than `check` allows.
    pub(super) fn compare(&self, expected: &Self, check: Check) -> Result<(), String> {
        let [ours, theirs] = [self, expected].map(|it| it.floats.as_deref().unwrap_or_default());
        if self.checksum.finish() != expected.checksum.finish() || ours.len() != theirs.len() {
            return Err("the checksums differ".into());
        }
        let (tolerance, outliers) = match check {
            Check::Within(tolerance) => (Some(tolerance), ours.len() / FLOATS_PER_OUTLIER),
            _ => (None, 0),
        };
        let agree = |found: f64, wanted: f64| {
            found.to_bits() == wanted.to_bits()
                || tolerance.is_some_and(|it| (found - wanted).abs() <= it * wanted.abs().max(1.0))
        };
        let mut wrong = ours.iter().zip(theirs).filter(|&(&found, &wanted)| !agree(found, wanted));
        match wrong.nth(outliers) {
            Some((found, wanted)) => Err(format!("{found} should be {wanted}")),
            None => Ok(()),
        }
    }
}

/// A result, or a part of one.
pub(crate) trait Record {
    fn record(&self, outcome: &mut Outcome);
}

impl Record for f32 {
    fn record(&self, outcome: &mut Outcome) {
        outcome.add_float(f64::from(*self));
    }
}

impl Record for String {
    fn record(&self, outcome: &mut Outcome) {
        outcome.checksum.write_usize(self.len());
        outcome.checksum.write(self.as_bytes());
    }
}

impl<const N: usize> Record for [u8; N] {
    fn record(&self, outcome: &mut Outcome) {
        outcome.checksum.write(self);
    }
}

impl<const N: usize> Record for [f32; N] {
    fn record(&self, outcome: &mut Outcome) {
        self.iter().for_each(|item| item.record(outcome));
    }
}

impl Record for Vec<f32> {
    fn record(&self, outcome: &mut Outcome) {
        self.iter().for_each(|item| item.record(outcome));
    }
}

/// An answer of any type, which is recorded as `Debug` prints it.
pub(crate) struct Printed<T>(pub(crate) T);

impl<T: Debug> Record for Printed<T> {
    fn record(&self, outcome: &mut Outcome) {
        outcome.add_printed(&self.0);
    }
}

impl<A: Record, B: Record> Record for (A, B) {
    fn record(&self, outcome: &mut Outcome) {
        self.0.record(outcome);
        self.1.record(outcome);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn printed(value: (f32, u32, Option<bool>)) -> Outcome {
        let mut outcome = Outcome::new(true);
        outcome.add_printed(&value);
        outcome
    }

    #[test]
    fn a_tolerance_applies_to_floats_alone() {
        let expected = printed((1e-9, 1_000_000, Some(true)));
        let agrees = |value| printed(value).compare(&expected, Check::CLOSE_F32).is_ok();
        assert!(agrees((0.0, 1_000_000, Some(true))));
        assert!(!agrees((0.1, 1_000_000, Some(true))));
        assert!(!agrees((0.0, 1_000_001, Some(true))));
        assert!(!agrees((0.0, 1_000_000, Some(false))));
    }
}
