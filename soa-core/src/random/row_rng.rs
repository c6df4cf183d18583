//! The generator that a chain lends to one row.

use core::cell::Cell;
use core::fmt;
use core::ops::Range;

use super::stream::{Key, Stream};
use super::{RangeNumber, normal};

/// One row's random numbers, from a chain with a [`Random`](super::Random).
///
/// Every method vectorises. They take `&self`, so that the closures of `filter` and `gather` can draw
/// too. With the `rand` feature it is also a generator for the `rand` crate.
pub struct RowRng {
    stream: Stream,
    drawn: Cell<u32>,
    /// A panic here would keep the loop scalar, so the chain panics afterwards.
    has_bad_range: Cell<bool>,
}

impl RowRng {
    /// For the row `offset` after the row `first`, which has had `drawn` draws.
    #[inline(always)]
    pub(crate) fn new(key: Key, first: u64, offset: u32, drawn: u32) -> Self {
        Self { stream: key.stream(first, offset), drawn: drawn.into(), has_bad_range: false.into() }
    }

    #[inline(always)]
    pub(crate) fn drawn(&self) -> u32 {
        self.drawn.get()
    }

    #[inline(always)]
    pub(crate) fn has_bad_range(&self) -> bool {
        self.has_bad_range.get()
    }

    /// 32 random bits.
    #[inline(always)]
    pub fn u32(&self) -> u32 {
        self.stream.draw(self.drawn.replace(self.drawn.get().wrapping_add(1)))
    }

    /// A multiple of 2⁻²⁴ in `0.0..1.0`.
    #[inline(always)]
    pub fn f32(&self) -> f32 {
        // Only the signed conversion is one instruction.
        (self.u32() >> 8).cast_signed() as f32 * (1.0 / (1 << 24) as f32)
    }

    /// A multiple of 2⁻⁵³ in `0.0..1.0`.
    #[inline(always)]
    pub fn f64(&self) -> f64 {
        let top = |bits: u32| f64::from((self.u32() >> (32 - bits)).cast_signed());
        (top(27) * f64::from(1 << 26) + top(26)) * (1.0 / (1_u64 << 53) as f64)
    }

    /// An `f32`, `f64`, `u32` or `i32` from `range.start` up to `range.end`, but never that.
    ///
    /// No integer is more likely than another by more than one part in a million.
    ///
    /// # Panics
    ///
    /// If the range is empty, or a bound is not finite: not at once, but before the chain ends. Until
    /// then it gives `range.start`.
    #[inline(always)]
    pub fn range<N: RangeNumber>(&self, range: Range<N>) -> N {
        let Range { start, end } = range;
        let is_valid = N::__is_range(start, end);
        self.has_bad_range.set(self.has_bad_range.get() | !is_valid);
        let number = N::__draw(self, start, end);
        if is_valid { number } else { start }
    }

    /// True with the probability `p`, which is kept to within 2⁻³². From 1 up it always is, and for
    /// 0, less or a NaN it never is.
    #[inline(always)]
    pub fn chance(&self, p: f32) -> bool {
        f64::from(self.u32()) < f64::from(p) * (1_u64 << 32) as f64
    }

    /// A number from the standard normal distribution. Its tails end at ±6.66.
    #[inline(always)]
    pub fn normal(&self) -> f32 {
        self.normal_pair().0
    }

    /// Two independent [`normal`](Self::normal)s, for the time of one.
    #[inline(always)]
    pub fn normal_pair(&self) -> (f32, f32) {
        normal::pair(self.u32(), self.u32())
    }
}

impl fmt::Debug for RowRng {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("RowRng").field("drawn", &self.drawn()).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::{Key, RowRng};

    #[test]
    fn a_row_has_the_same_numbers_wherever_its_block_starts() {
        let key = Key::new(3, 0);
        let draw = |first, offset| RowRng::new(key, first, offset, 0).u32();
        for offset in 0..6 {
            assert_eq!(draw((1 << 32) - 2, offset), draw((1 << 32) - 2 + u64::from(offset), 0));
        }
        assert_ne!(draw((1 << 32) - 2, 5), draw(0, 3));
    }
}
