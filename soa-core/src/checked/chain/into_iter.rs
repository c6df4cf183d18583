//! A chain as an `Iterator`: it runs in a kernel until a block has items, and then hands those out.

use core::iter::{FusedIterator, from_fn};
use core::mem::{self, MaybeUninit, needs_drop};
use core::ops::Range;

use super::stages::least;
use super::{Chain, Owned, Run, Stoppable, Walk, block_size};
use crate::raw::drop_each;
use crate::raw::simd::isa::Isa;
use crate::raw::simd::kernel;
use crate::raw::simd::operands::Operands;
use crate::raw::transposed::{Buffer, MOST_BUFFERED, WIDE};

/// The iterator of a [`Chain`]. It holds up to a block of items, and allocates nothing.
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct IntoIter<P: Owned, K = <P as Run>::Kept, R = <P as Owned>::__Room> {
    /// Invariant: these are the parts of a `P`, which has a row at each index in `rows`.
    start: P::Start,
    /// `None` while a kernel has them, and so after a panic.
    closures: Option<P::Closures>,
    _guard: P::Guard,
    rows: Range<usize>,
    /// Invariant: while an item is ready, this is the first row of its block.
    first_ready: usize,
    ready: Ready<K, R>,
}

/// What is kept of the items of one block. The iterator has no `Drop` of its own, and names `K` apart
/// from `P`, so that it borrows the rows only until its last use.
struct Ready<K, R> {
    /// Invariant: these places of `items` are filled.
    places: Range<usize>,
    items: Items<K, R>,
}

struct Items<K, R> {
    kept: Buffer<K, WIDE, R>,
    /// If the chain filters: each item's row in its block.
    offsets: [MaybeUninit<u8>; MOST_BUFFERED],
}

const _: () = assert!(MOST_BUFFERED - 1 <= u8::MAX as usize);

impl<K, R> Ready<K, R> {
    #[inline(always)]
    fn next(&mut self) -> Option<(usize, K)> {
        // SAFETY: the place has just left `places`, so its value is read once.
        self.places.next().map(|place| (place, unsafe { self.items.kept.read(place) }))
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
        let items = Items { kept: Buffer::new(), offsets: [MaybeUninit::uninit(); MOST_BUFFERED] };
        // Any empty range will do. With constants, LLVM would clear the whole buffer beside them.
        let ready = Ready { places: self.len..self.len, items };
        let (closures, rows) = (Some(closures), 0..self.len);
        IntoIter { start, closures, _guard, rows, first_ready: 0, ready }
    }
}

impl<P: Owned> IntoIter<P> {
    const BLOCK: usize =
        least(block_size::<P, P::Kept>(), Buffer::<P::Kept, WIDE, P::__Room>::CAPACITY);

    /// Runs blocks until one has items or no row is left. None may be ready.
    #[inline(always)]
    fn refill(&mut self) {
        let Some(mut closures) = self.closures.take() else { return };
        // SAFETY: the invariant.
        let (closures, block, count) = unsafe {
            kernel::run(
                Isa::detect(),
                self.start.skip(self.rows.start),
                self.rows.len(),
                &mut self.ready.items,
                // The closures go in and out by value, as the kernel needs them.
                #[inline(always)]
                move |start, len, items| {
                    let mut walk = Walk::<P>::new(start, len, &raw mut closures);
                    let (mut block, mut count) = (0..0, 0);
                    while block.end < len && count == 0 {
                        block = block.end..block.end + Self::BLOCK.min(len - block.end);
                        count = Self::fill(&mut walk, block.clone(), items);
                    }
                    (closures, block, count)
                },
            )
        };
        self.first_ready = self.rows.start + block.start;
        self.rows.start += block.end;
        (self.closures, self.ready.places) = (Some(closures), 0..count);
    }

    /// Fills the first places of `items`, and counts them.
    ///
    /// # Safety
    ///
    /// The block has at most `BLOCK` rows.
    #[inline(always)]
    unsafe fn fill(
        walk: &mut Walk<'_, P>,
        block: Range<usize>,
        items: &mut Items<P::Kept, P::__Room>,
    ) -> usize {
        let (first, len, mut count) = (block.start, block.end - block.start, 0);
        if const { !P::FILTERS && !needs_drop::<P::Kept>() } {
            walk.each(
                first,
                len,
                #[inline(always)]
                |turn| {
                    let offset = turn.offset();
                    turn.visit(
                        #[inline(always)]
                        // SAFETY: the caller's contract.
                        |item| unsafe { items.kept.write(offset, P::keep(item)) },
                    );
                },
            );
            return len;
        }
        walk.stash::<_, WIDE>(
            (first, len),
            false,
            #[inline(always)]
            |item| (P::keep(item), true),
            #[inline(always)]
            |stash, _| {
                stash.drain(
                    #[inline(always)]
                    // SAFETY: the caller's contract.
                    |offset, kept| unsafe {
                        items.kept.write(count, kept);
                        items.offsets.get_unchecked_mut(count).write(offset as u8);
                        count += 1;
                    },
                );
            },
        );
        count
    }
}

impl<P: Owned> Iterator for IntoIter<P> {
    type Item = P::Value;

    #[inline(always)]
    fn next(&mut self) -> Option<P::Value> {
        if self.ready.places.is_empty() {
            if self.rows.is_empty() {
                return None;
            }
            self.refill();
        }
        let (place, kept) = self.ready.next()?;
        let mut value = MaybeUninit::uninit();
        // SAFETY: the invariants. An owned item is not lent, and needs nothing that was
        // prepared. `revisit` always calls its closure.
        unsafe {
            let offset = match P::FILTERS {
                true => self.ready.items.offsets.get_unchecked(place).assume_init().into(),
                false => place,
            };
            P::revisit(
                &self.start.skip(self.first_ready),
                mem::zeroed(),
                offset,
                kept,
                #[inline(always)]
                |item| _ = value.write(P::__own(item)),
            );
            Some(value.assume_init())
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let rows = if self.closures.is_some() { self.rows.len() } else { 0 };
        let ready = self.ready.places.len();
        (ready + if P::FILTERS { 0 } else { rows }, Some(ready + rows))
    }
}

impl<P: Owned> FusedIterator for IntoIter<P> {}
opaque_debug!(impl[P: Owned] IntoIter<P>);

impl<K, R> Drop for Ready<K, R> {
    #[inline(always)]
    fn drop(&mut self) {
        if const { needs_drop::<K>() } {
            drop_each(from_fn(|| self.next()));
        }
    }
}
