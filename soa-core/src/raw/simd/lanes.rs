//! Runs code that has no closure of the user's in a kernel, with two operations that LLVM does not
//! find by itself.

use super::isa::{Isa, Kernel};

/// The values that one mask stands for.
pub(crate) const WIDTH: usize = u16::BITS as usize;

/// Invariant: this processor supports the kernel. It is a constant wherever `body` is inlined.
#[derive(Clone, Copy)]
pub(crate) struct Lanes(#[cfg_attr(not(avx2_kernel), allow(dead_code))] Kernel);

/// Runs `body`, which must be `#[inline(always)]`, with the widest instructions there are.
#[inline]
pub(crate) fn vectorised<I, R>(input: I, body: impl FnOnce(I, Lanes) -> R) -> R {
    #[cfg(avx512_kernel)]
    #[target_feature(enable = "avx512f,avx512vl,avx512bw,avx512dq,bmi1,bmi2,lzcnt,popcnt")]
    fn avx512<I, R>(input: I, body: impl FnOnce(I, Lanes) -> R) -> R {
        body(input, Lanes(Kernel::Avx512))
    }

    #[cfg(avx2_kernel)]
    #[target_feature(enable = "avx2,fma,bmi1,bmi2,lzcnt,popcnt")]
    fn avx2<I, R>(input: I, body: impl FnOnce(I, Lanes) -> R) -> R {
        body(input, Lanes(Kernel::Avx2))
    }

    match Isa::detect().kernel() {
        // SAFETY: `Isa` vouches for the instructions.
        #[cfg(avx512_kernel)]
        Kernel::Avx512 => unsafe { avx512(input, body) },
        // SAFETY: as above.
        #[cfg(avx2_kernel)]
        Kernel::Avx2 => unsafe { avx2(input, body) },
        _ => body(input, Lanes(Kernel::Baseline)),
    }
}

/// For each byte, the numbers of its set bits.
static SET_BITS: [[u32; 8]; 256] = {
    let (mut table, mut byte) = ([[0; 8]; 256], 0);
    while byte < table.len() {
        let (mut rest, mut count) = (byte, 0);
        while rest != 0 {
            table[byte][count] = rest.trailing_zeros();
            (rest, count) = (rest & (rest - 1), count + 1);
        }
        byte += 1;
    }
    table
};

impl Lanes {
    /// A bit for each value that is less than `limit`.
    #[inline(always)]
    pub(crate) fn below<S: Copy + PartialOrd + 'static>(self, values: [S; WIDTH], limit: S) -> u16 {
        #[cfg(avx2_kernel)]
        if let Some(mask) = x86::below(self, &(values, limit)) {
            return mask;
        }
        values.iter().rfold(0, |mask, &value| mask << 1 | u16::from(value < limit))
    }

    /// Writes the values whose bits are set to the front of `list`, and anything after them.
    #[inline(always)]
    pub(crate) fn list(self, mask: u16, values: &[u32; WIDTH], list: &mut [u32; WIDTH]) {
        #[cfg(avx512_kernel)]
        if self.0 == Kernel::Avx512 {
            // SAFETY: the invariant.
            return *list = unsafe { x86::list_avx512(mask, *values) };
        }
        let ([low, high], halves) = (mask.to_le_bytes(), values.as_chunks().0);
        let mut half = |byte: u8, values: [u32; 8], start: u32| {
            list[start as usize..][..8].copy_from_slice(&self.pick(values, byte));
        };
        half(low, halves[0], 0);
        half(high, halves[1], low.count_ones());
    }

    #[inline(always)]
    fn pick(self, values: [u32; 8], byte: u8) -> [u32; 8] {
        let places = SET_BITS[usize::from(byte)];
        #[cfg(avx2_kernel)]
        if self.0 != Kernel::Baseline {
            // SAFETY: the invariant.
            return unsafe { x86::pick_avx2(values, places) };
        }
        places.map(|place| values[place as usize % 8])
    }
}

#[cfg(avx2_kernel)]
#[allow(clippy::incompatible_msrv, reason = "`avx512_kernel` is off for older compilers")]
mod x86 {
    use core::any::Any;
    use core::arch::x86_64::*;
    use core::mem::transmute;

    use super::{Kernel, Lanes, WIDTH};

    /// `None` unless it is given floats and their limit, in a wide kernel.
    #[inline(always)]
    pub(super) fn below(lanes: Lanes, operands: &dyn Any) -> Option<u16> {
        let singles = operands.downcast_ref::<([f32; WIDTH], f32)>();
        let doubles = operands.downcast_ref::<([f64; WIDTH], f64)>();
        // SAFETY: the invariant of `Lanes`. Vectors and arrays of floats have the same bytes.
        unsafe {
            Some(match (lanes.0, singles, doubles) {
                #[cfg(avx512_kernel)]
                (Kernel::Avx512, Some(&(values, limit)), _) => {
                    let values = transmute::<[f32; WIDTH], __m512>(values);
                    _mm512_cmp_ps_mask::<_CMP_LT_OQ>(values, _mm512_set1_ps(limit))
                }
                #[cfg(avx512_kernel)]
                (Kernel::Avx512, _, Some(&(values, limit))) => {
                    let [low, high] = transmute::<[f64; WIDTH], [__m512d; 2]>(values);
                    let low = _mm512_cmp_pd_mask::<_CMP_LT_OQ>(low, _mm512_set1_pd(limit));
                    let high = _mm512_cmp_pd_mask::<_CMP_LT_OQ>(high, _mm512_set1_pd(limit));
                    u16::from_le_bytes([low, high])
                }
                (Kernel::Avx2, Some(&(values, limit)), _) => {
                    let mut mask = 0;
                    for part in transmute::<[f32; WIDTH], [__m256; 2]>(values).iter().rev() {
                        let below = _mm256_cmp_ps::<_CMP_LT_OQ>(*part, _mm256_set1_ps(limit));
                        mask = mask << 8 | _mm256_movemask_ps(below);
                    }
                    mask as u16
                }
                (Kernel::Avx2, _, Some(&(values, limit))) => {
                    let mut mask = 0;
                    for part in transmute::<[f64; WIDTH], [__m256d; 4]>(values).iter().rev() {
                        let below = _mm256_cmp_pd::<_CMP_LT_OQ>(*part, _mm256_set1_pd(limit));
                        mask = mask << 4 | _mm256_movemask_pd(below);
                    }
                    mask as u16
                }
                _ => return None,
            })
        }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub(super) fn pick_avx2(values: [u32; 8], places: [u32; 8]) -> [u32; 8] {
        // SAFETY: any bytes are valid for both types.
        unsafe {
            let [values, places] = transmute::<[[u32; 8]; 2], [__m256i; 2]>([values, places]);
            transmute(_mm256_permutevar8x32_epi32(values, places))
        }
    }

    #[cfg(avx512_kernel)]
    #[inline]
    #[target_feature(enable = "avx512f")]
    pub(super) fn list_avx512(mask: u16, values: [u32; WIDTH]) -> [u32; WIDTH] {
        // SAFETY: any bytes are valid for both types.
        unsafe {
            let values = transmute::<[u32; WIDTH], __m512i>(values);
            transmute(_mm512_mask_compress_epi32(values, mask, values))
        }
    }
}
