//! The one driver: it takes a chain apart, starts a kernel, and gives the rows their turns.
//!
//! A body gets the kernel's instructions only where it is inlined, so it is `#[inline(always)]`. It
//! should call each of the user's closures in one place, and capture nothing else: see
//! `raw::simd::kernel`.

use core::marker::PhantomData;

use super::stages::{Run, Turn, least};
use super::stash::{Stash, each_row};
use super::{Chain, Item, Owned};
use crate::raw::simd::isa::Isa;
use crate::raw::simd::kernel;
use crate::raw::simd::operands::Operands;
use crate::raw::transposed::{Buffer, NARROW};
use crate::row::detour;

/// How a job holds the closures of `P`.
///
/// # Safety
///
/// While it is borrowed, the stages may call the closures through the pointer.
pub(crate) unsafe trait Closures<P: Run> {
    fn pointer(&mut self) -> *mut P::Closures;
}

/// Closures that one job has to itself.
pub(crate) struct Own<C>(C);

// SAFETY: it owns them.
unsafe impl<P: Run> Closures<P> for Own<P::Closures> {
    #[inline(always)]
    fn pointer(&mut self) -> *mut P::Closures {
        &raw mut self.0
    }
}

/// A chain that has started, or a range of its rows.
pub(crate) struct Job<'j, P: Run, C> {
    /// Invariant: `len` rows start here, and no other job reaches them for `'j`.
    pub(super) start: P::Start,
    pub(super) len: usize,
    pub(super) closures: C,
    pub(super) loan: PhantomData<&'j mut ()>,
}

impl<P: Run, M> Chain<P, M> {
    /// Runs `body` on the calling thread.
    #[inline(always)]
    pub(crate) fn run<R>(self, body: impl FnOnce(Job<'_, P, Own<P::Closures>>) -> R) -> R {
        let (start, closures, _guard) = self.stage.into_parts();
        body(Job { start, len: self.len, closures: Own(closures), loan: PhantomData })
    }
}

impl<P: Run, C: Closures<P>> Job<'_, P, C> {
    /// Whether the chain has columns to write to.
    pub(crate) const WRITES: bool = P::Start::COLUMNS != 0;

    /// Runs `body` in a kernel. `input` reaches it as a parameter, so that it need not capture it.
    #[inline(always)]
    pub(crate) fn in_kernel<I, R>(
        self,
        isa: Isa,
        input: I,
        body: impl FnOnce(Walk<'_, P>, I) -> R,
    ) -> R {
        // SAFETY: there are no more columns.
        unsafe {
            self.in_kernel_with(
                isa,
                (),
                input,
                #[inline(always)]
                move |walk, (), input| body(walk, input),
            )
        }
    }

    /// As `in_kernel`, with `more` columns.
    ///
    /// # Safety
    ///
    /// Those are as long as the job, and are reached only through what `body` is given.
    #[inline(always)]
    pub(super) unsafe fn in_kernel_with<X: Operands, I, R>(
        self,
        isa: Isa,
        more: X,
        input: I,
        body: impl FnOnce(Walk<'_, P>, X, I) -> R,
    ) -> R {
        let Self { start, len, mut closures, .. } = self;
        // SAFETY: the invariant, and the caller's contract.
        unsafe {
            kernel::run(
                isa,
                (start, more),
                len,
                input,
                #[inline(always)]
                move |(start, more), len, input| {
                    body(Walk::new(start, len, closures.pointer()), more, input)
                },
            )
        }
    }
}

/// The rows of a job, inside its kernel.
pub(crate) struct Walk<'w, P: Run> {
    /// Invariant: as `new` demands.
    start: P::Start,
    len: usize,
    closures: *mut P::Closures,
    kernel: PhantomData<&'w mut ()>,
}

impl<P: Run> Walk<'_, P> {
    /// # Safety
    ///
    /// While the result lasts, it has the `len` rows at `start` to itself, and may call `closures`.
    #[inline(always)]
    pub(super) unsafe fn new(start: P::Start, len: usize, closures: *mut P::Closures) -> Self {
        Self { start, len, closures, kernel: PhantomData }
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// Prepares `len` rows from `first` on, and lets `then` give each a turn.
    #[inline(always)]
    fn prepare(&mut self, first: usize, len: usize, then: impl FnOnce(&P::Start, P::Prepared)) {
        assert!(first <= self.len && len <= self.len - first && len <= P::BLOCK);
        // SAFETY: the invariant, and the rows are in bounds.
        unsafe {
            let start = self.start.skip(first);
            P::prepare(
                &start,
                self.closures,
                len,
                #[inline(always)]
                |prepared| then(&start, prepared),
            );
        }
    }

    /// Gives `visit` the turn of each of `len` rows from `first` on, which are at most `P::BLOCK`.
    #[inline(always)]
    pub(crate) fn each(&mut self, first: usize, len: usize, mut visit: impl FnMut(Turn<'_, P>)) {
        let closures = self.closures;
        self.prepare(
            first,
            len,
            #[inline(always)]
            |start, prepared| {
                each_row(
                    len,
                    #[inline(always)]
                    |offset| visit(Turn { start, closures, prepared, offset }),
                );
            },
        );
    }

    /// Gives `then` what `ask` answers for the items of a block of at most `block_size` rows. If it
    /// `picks`, its `bool` says whether to stash the value. If not, that must be true.
    #[inline(always)]
    pub(crate) fn stash<V, const WORD: usize>(
        &mut self,
        (first, len): (usize, usize),
        picks: bool,
        mut ask: impl FnMut(Item<'_, P>) -> (V, bool),
        then: impl FnOnce(Stash<'_, V, WORD>, Revisit<'_, P>),
    ) {
        let closures = self.closures;
        self.prepare(
            first,
            len,
            #[inline(always)]
            |start, prepared| {
                Stash::fill(
                    len,
                    picks || P::FILTERS,
                    #[inline(always)]
                    |offset, answer| {
                        Turn::<P> { start, closures, prepared, offset }.visit(
                            #[inline(always)]
                            |item| {
                                let (value, is_picked) = ask(item);
                                answer.set(value, is_picked);
                            },
                        );
                    },
                    #[inline(always)]
                    |stash| then(stash, Revisit { start: *start, len, block: PhantomData }),
                );
            },
        );
    }
}

/// Invariant: only a `Walk` hands a turn to safe code, and then one for each row that it prepared.
impl<P: Run> Turn<'_, P> {
    /// The row's place in its block.
    #[inline(always)]
    pub(crate) fn offset(&self) -> usize {
        self.offset
    }

    /// Gives `visit` the row's item, unless it is filtered out.
    #[inline(always)]
    pub(crate) fn visit(self, visit: impl FnOnce(Item<'_, P>)) {
        // SAFETY: the invariant. `visit` takes an item of any lifetime, so it cannot keep one.
        unsafe { P::visit(self, visit) }
    }

    /// What `ask` answers for the row's item, or `otherwise` if it is filtered out.
    #[inline(always)]
    pub(crate) fn answer<A>(self, mut otherwise: A, ask: impl FnOnce(Item<'_, P>) -> A) -> A {
        self.visit(
            #[inline(always)]
            |item| otherwise = ask(item),
        );
        otherwise
    }
}

/// Gives the rows of a block a second turn, which runs none of the chain's closures.
pub(crate) struct Revisit<'b, P: Run> {
    /// Invariant: as in the `Walk`, which stays borrowed.
    start: P::Start,
    len: usize,
    block: PhantomData<&'b mut ()>,
}

impl<P: Run> Revisit<'_, P> {
    #[inline(always)]
    pub(crate) fn visit(&mut self, offset: usize, kept: P::Kept, visit: impl FnOnce(Item<'_, P>)) {
        assert!(offset < self.len);
        // SAFETY: the invariant, and the row is in bounds. `visit` cannot keep the item.
        unsafe { P::revisit(&self.start, offset, kept, visit) }
    }

    /// Gives `take` the value of each row in `stash`, in order.
    ///
    /// # Safety
    ///
    /// The stash is of the same block.
    #[inline(always)]
    pub(super) unsafe fn drain(
        self,
        stash: Stash<'_, P::Kept, NARROW>,
        mut take: impl FnMut(P::Value),
    ) where
        P: Owned,
    {
        stash.drain(
            #[inline(always)]
            // SAFETY: the invariant, and the caller's contract. An owned item is not lent.
            |offset, kept| unsafe {
                P::revisit(
                    &self.start,
                    offset,
                    kept,
                    #[inline(always)]
                    |item| take(P::__own(item)),
                );
            },
        );
    }
}

/// The most rows of `P` whose `V`s can be stashed at once.
pub(crate) const fn block_size<P: Run, V>() -> usize {
    least(P::BLOCK, Buffer::<V>::CAPACITY)
}

/// The start and the length of each block of at most `size` of `len` rows.
#[inline(always)]
pub(crate) fn blocks(len: usize, size: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..len.div_ceil(size)).map(move |block| (block * size, size.min(len - block * size)))
}

/// Calls `body` on each of the `blocks`.
///
/// With a constant `size`, the loop over a whole block has no remainder, and can keep values in
/// registers.
#[inline(always)]
pub(crate) fn for_each_block<P: Run>(
    len: usize,
    size: usize,
    mut body: impl FnMut((usize, usize)),
) {
    let mut block = 0;
    while block < len / size {
        detour::<P::Start, _, _, _>(&mut body, (block * size, size));
        block += 1;
    }
    if !len.is_multiple_of(size) {
        detour::<P::Start, _, _, _>(&mut body, (len / size * size, len % size));
    }
}
