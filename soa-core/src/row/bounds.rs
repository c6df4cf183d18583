//! The bounds check of an index, with std's message.

#[inline(always)]
#[track_caller]
pub(crate) fn check_index(index: usize, len: usize) {
    #[cold]
    #[inline(never)]
    #[track_caller]
    fn fail(index: usize, len: usize) -> ! {
        panic!("index out of bounds: the len is {len} but the index is {index}")
    }

    if index >= len {
        fail(index, len);
    }
}
