//! Dropping many values, as a slice does.

/// Drops each of `values`, in order. If one panics, the rest are still dropped.
#[inline]
pub(crate) fn drop_each(values: impl Iterator) {
    struct Remaining<I: Iterator>(I);

    impl<I: Iterator> Drop for Remaining<I> {
        fn drop(&mut self) {
            self.0.by_ref().for_each(drop);
        }
    }

    for value in &mut Remaining(values).0 {
        drop(value);
    }
}
