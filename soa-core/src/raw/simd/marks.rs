//! Turns one `bool` for each row into bit masks.

/// The rows of one mask.
pub(crate) const WORD: usize = u64::BITS as usize;

/// A bit for each of at most `WORD` marks.
#[inline(always)]
pub(crate) fn mask_of(marks: &[bool]) -> u64 {
    let Some(word) = marks.first_chunk::<WORD>() else {
        return marks.iter().rfold(0, |mask, &mark| mask << 1 | u64::from(mark));
    };
    word.as_chunks::<8>().0.iter().rfold(0, |mask, eight| {
        // The product gathers the low bit of each byte into the top byte.
        mask << 8
            | u64::from_le_bytes(eight.map(u8::from)).wrapping_mul(0x0102_0408_1020_4080) >> 56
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
