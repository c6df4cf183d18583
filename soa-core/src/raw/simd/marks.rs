//! Turns one `bool` for each row into bit masks.

/// The rows of one mask.
pub(crate) const WORD: usize = u64::BITS as usize;

/// A bit for each of at most `WORD` marks.
#[inline(always)]
pub(crate) fn mask_of(marks: &[bool]) -> u64 {
    #[inline(always)]
    fn join(pieces: &[[bool; 16]], rest: u64) -> u64 {
        pieces.iter().rfold(rest, |mask, piece| mask << 16 | u64::from(mask_of_16(piece)))
    }

    if let Some(word) = marks.first_chunk::<WORD>() {
        return join(word.as_chunks().0, 0);
    }
    let (pieces, rest) = marks.as_chunks();
    join(pieces, rest.iter().rfold(0, |mask, &mark| mask << 1 | u64::from(mark)))
}

/// A bit for each mark.
#[inline(always)]
pub(crate) fn mask_of_16(marks: &[bool; 16]) -> u16 {
    #[cfg(avx2_kernel)]
    // SAFETY: a target with that kernel has SSE2, and any bytes are valid for a vector.
    unsafe {
        use core::arch::x86_64::{__m128i, _mm_movemask_epi8, _mm_slli_epi16};
        _mm_movemask_epi8(_mm_slli_epi16::<7>(core::mem::transmute::<[bool; 16], __m128i>(*marks)))
            as u16
    }
    #[cfg(not(avx2_kernel))]
    marks.as_chunks::<8>().0.iter().rfold(0, |mask, eight| {
        // The product gathers the low bit of each byte into the top byte.
        let product = u64::from_le_bytes(eight.map(u8::from)).wrapping_mul(0x0102_0408_1020_4080);
        mask << 8 | (product >> 56) as u16
    })
}

/// Calls `visit` with the index of each mark that is set, in order.
#[inline(always)]
pub(crate) fn for_each_marked(marks: &[bool], mut visit: impl FnMut(usize)) {
    for (word, marks) in marks.chunks(WORD).enumerate() {
        let mut mask = mask_of(marks);
        while mask != 0 {
            visit(word * WORD + mask.trailing_zeros() as usize);
            mask &= mask - 1;
        }
    }
}
