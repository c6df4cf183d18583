//! Running totals, which LLVM does not vectorise by itself.

/// Adds to each count all those before it. The total must fit.
#[inline]
pub(crate) fn accumulate(counts: &mut [u32]) {
    #[cfg(avx2_kernel)]
    let (mut total, counts) = by_eights(counts);
    #[cfg(not(avx2_kernel))]
    let mut total = 0;
    for count in counts {
        total += *count;
        *count = total;
    }
}

/// Returns the total so far, and the counts that are left.
#[cfg(avx2_kernel)]
#[inline]
fn by_eights(counts: &mut [u32]) -> (u32, &mut [u32]) {
    use core::arch::x86_64::*;
    use core::mem::transmute;

    let (eights, rest) = counts.as_chunks_mut::<8>();
    // SAFETY: a target with that kernel has SSE2. Any bytes are valid for vectors and for counts.
    unsafe {
        let within = |four: __m128i| {
            let twos = _mm_add_epi32(four, _mm_slli_epi64::<32>(four));
            _mm_add_epi32(twos, _mm_slli_si128::<8>(_mm_shuffle_epi32::<0x55>(twos)))
        };
        let mut total = _mm_setzero_si128();
        for eight in eights {
            let [low, high] = transmute::<[u32; 8], [__m128i; 2]>(*eight).map(within);
            let high = _mm_add_epi32(high, _mm_shuffle_epi32::<0xff>(low));
            let sums = [_mm_add_epi32(low, total), _mm_add_epi32(high, total)];
            *eight = transmute::<[__m128i; 2], [u32; 8]>(sums);
            total = _mm_add_epi32(total, _mm_shuffle_epi32::<0xff>(high));
        }
        (_mm_cvtsi128_si32(total).cast_unsigned(), rest)
    }
}

#[cfg(test)]
#[test]
fn totals_are_right_at_every_length() {
    for len in 0..40 {
        let mut counts = alloc::vec::Vec::from_iter(1..=len);
        accumulate(&mut counts);
        assert!(counts.into_iter().eq((1..=len).map(|last| last * (last + 1) / 2)));
    }
}
