//! The bits of each draw. Replays depend on them, so nothing here may change.
//!
//! A row's draws are a 32-bit hash of a Weyl sequence, with 64 bits of state from the key and the row.
//! It needs only 32-bit multiplies, which every vector unit has. The hash's factors and shifts are
//! those of the best two-round `lowbias32` that Chris Wellons lists for his hash prospector.

const FACTORS: [u32; 2] = [0x21f0_aaad, 0x735a_2d97];
/// Odd numbers near 2^32 over the golden ratio.
const STEP: u32 = 0x9e37_79b9;
const SPREAD: u32 = 0x9e37_79b1;

/// What sets one chain's numbers apart.
#[derive(Clone, Copy)]
#[allow(unreachable_pub, reason = "the hidden items of a public trait name it")]
pub struct Key([u32; 4]);

/// All the draws of one row. No two rows of a chain have the same.
#[derive(Clone, Copy)]
pub(super) struct Stream {
    start: u32,
    tweak: u32,
}

impl Key {
    #[inline]
    pub(super) fn new(seed: u64, chain: u64) -> Self {
        let step = chain.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let low = split_mix(split_mix(seed).wrapping_add(step));
        let high = split_mix(low ^ seed ^ 0x5851_f42d_4c95_7f2d);
        Self([low as u32, (low >> 32) as u32, high as u32, (high >> 32) as u32])
    }

    /// The stream of the row `offset` after the row `first`. The offset is less than 2^31.
    #[inline(always)]
    pub(super) fn stream(self, first: u64, offset: u32) -> Stream {
        let Self([a, b, c, d]) = self;
        // The index is in halves, because 64-bit lanes would double the cost.
        let (low, high) = ((first as u32).wrapping_add(offset), (first >> 32) as u32);
        let last_before_carry = (!first as u32).min(i32::MAX as u32).cast_signed();
        let carry = if offset.cast_signed() > last_before_carry { STEP } else { 0 };
        let of_high = b.wrapping_add(high.wrapping_mul(STEP)).wrapping_add(carry);
        Stream {
            start: round(round(low ^ a, 16, FACTORS[0]).wrapping_add(of_high), 15, FACTORS[1]),
            tweak: round(low.wrapping_add(c), 16, SPREAD) ^ d,
        }
    }
}

impl Stream {
    /// No two numbers give the same bits.
    #[inline(always)]
    pub(super) fn draw(self, number: u32) -> u32 {
        let counter = self.start.wrapping_add(number.wrapping_mul(STEP));
        let bits = round(round(counter, 16, FACTORS[0]) ^ self.tweak, 15, FACTORS[1]);
        bits ^ bits >> 15
    }
}

#[inline(always)]
fn round(bits: u32, shift: u32, factor: u32) -> u32 {
    (bits ^ bits >> shift).wrapping_mul(factor)
}

/// The output function of SplitMix64 (Steele, Lea and Flood, 2014), with Stafford's factors.
#[inline]
fn split_mix(bits: u64) -> u64 {
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

#[cfg(test)]
mod tests {
    use super::Key;

    #[test]
    fn rows_that_are_two_to_the_32_apart_are_unrelated() {
        let (key, rows) = (Key::new(1, 0), if cfg!(miri) { 100 } else { 10_000 });
        let flipped =
            |low| (key.stream(0, low).draw(0) ^ key.stream(1 << 32, low).draw(0)).count_ones();
        let mean = f64::from((0..rows).map(flipped).sum::<u32>()) / f64::from(rows);
        assert!((mean - 16.0).abs() < 12.0 / f64::from(rows).sqrt(), "{mean}");
    }
}
