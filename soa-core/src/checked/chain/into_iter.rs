//! A chain as an `Iterator`: it runs in a kernel until a block has items, and then hands those out.

use core::iter::{FusedIterator, from_fn};
use core::mem::needs_drop;
use core::ops::Range;

use super::stages::least;
use super::{Chain, Owned, Stoppable, Walk, block_size};
use crate::raw::drop_each;
use crate::raw::simd::isa::Isa;
use crate::raw::simd::kernel;
use crate::raw::simd::operands::Operands;
use crate::raw::transposed::Buffer;

/// The iterator of a [`Chain`]. It holds up to a block of items, and allocates nothing.
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct IntoIter<P: Owned, V = <P as Owned>::Value> {
    /// Invariant: these are the parts of a `P`, which has a row at each index in `rows`.
    start: P::Start,
    /// `None` while a kernel has them, and so after a panic.
    closures: Option<P::Closures>,
    _guard: P::Guard,
    rows: Range<usize>,
    ready: Ready<V>,
}

/// The items of one block. The iterator has no `Drop` of its own, and names `V` apart from `P`, so
/// that it borrows the rows only until its last use.
struct Ready<V> {
    /// Invariant: these places of `values` hold one.
    places: Range<usize>,
    values: Buffer<V>,
}

impl<V> Ready<V> {
    #[inline(always)]
    fn next(&mut self) -> Option<V> {
        // SAFETY: the place has just left `places`, so its value is read once.
        self.places.next().map(|place| unsafe { self.values.read(place) })
    }
}

// SAFETY: it holds only the parts of a `P`, and its values.
unsafe impl<P: Owned<Value: Send> + Send> Send for IntoIter<P> {}

// For a `for` loop, rustc drops the advice of these bounds, but it quotes this line.
#[rustfmt::skip]
impl<P: Owned + Stoppable> IntoIterator for Chain<P> { // `map` shared rows to values, or use `for_each`
    type Item = P::Value;
    type IntoIter = IntoIter<P>;

    /// Runs the closures a block of rows at a time, so they may have run past the last item taken.
    #[inline(always)]
    fn into_iter(self) -> IntoIter<P> {
        let (start, closures, _guard) = self.stage.into_parts();
        let (closures, rows, values) = (Some(closures), 0..self.len, Buffer::new());
        IntoIter { start, closures, _guard, rows, ready: Ready { places: 0..0, values } }
    }
}

impl<P: Owned> IntoIter<P> {
    const BLOCK: usize = least(block_size::<P, P::Kept>(), Buffer::<P::Value>::CAPACITY);

    /// Runs blocks until one has values or no row is left. None may be ready.
    #[inline(always)]
    fn refill(&mut self) {
        let Some(mut closures) = self.closures.take() else { return };
        // SAFETY: the invariant, and a block's values fit the buffer.
        let (closures, rows, values) = unsafe {
            kernel::run(
                Isa::detect(),
                self.start.skip(self.rows.start),
                self.rows.len(),
                &mut self.ready.values,
                // The closures go in and out by value, as the kernel needs them.
                #[inline(always)]
                move |start, len, values| {
                    let mut walk = Walk::<P>::new(start, len, &raw mut closures);
                    let (mut done, mut written) = (0, 0);
                    while done < len && written == 0 {
                        let block = (done, Self::BLOCK.min(len - done));
                        done += block.1;
                        walk.stash(
                            block,
                            false,
                            #[inline(always)]
                            |item| (P::keep(item), true),
                            #[inline(always)]
                            |stash, rows| {
                                if !stash.is_empty() {
                                    rows.drain(
                                        stash,
                                        #[inline(always)]
                                        |value| {
                                            values.write(written, value);
                                            written += 1;
                                        },
                                    );
                                }
                            },
                        );
                    }
                    (closures, done, written)
                },
            )
        };
        self.rows.start += rows;
        (self.closures, self.ready.places) = (Some(closures), 0..values);
    }
}

impl<P: Owned> Iterator for IntoIter<P> {
    type Item = P::Value;

    #[inline(always)]
    fn next(&mut self) -> Option<P::Value> {
        if self.ready.places.is_empty() && !self.rows.is_empty() {
            self.refill();
        }
        self.ready.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let rows = if self.closures.is_some() { self.rows.len() } else { 0 };
        let ready = self.ready.places.len();
        (ready + if P::FILTERS { 0 } else { rows }, Some(ready + rows))
    }
}

impl<P: Owned> FusedIterator for IntoIter<P> {}
opaque_debug!(impl[P: Owned] IntoIter<P>);

impl<V> Drop for Ready<V> {
    #[inline(always)]
    fn drop(&mut self) {
        if const { needs_drop::<V>() } {
            drop_each(from_fn(|| self.next()));
        }
    }
}
