//! Decides whether a chain is worth threads, and cuts its rows into pieces.

use alloc::vec::Vec;
use core::marker::PhantomData;
use core::time::Duration;
use std::time::Instant;

use super::stages::Run;
use super::{Chain, Closures, Collection, Job, Owned, Parallel};
use crate::raw::memory::layout::{CACHE_LINE, LARGE};
use crate::raw::simd::operands::Operands;

/// From here on even the cheapest closure takes about as long as waking a thread.
const ALWAYS_PARALLEL: usize = 1 << 17;
/// How long a shorter loop runs alone before the rest goes to other threads: a few times the cost of that.
const TRIAL: Duration = Duration::from_micros(50);
/// More pieces than threads let a thread that finishes early take work from a slower one.
const PIECES_PER_THREAD: usize = 8;

/// Invariant: they belong to a parallel chain, so they are `Sync`, and are only borrowed shared.
pub(crate) struct SharedClosures<'c, P: Run>(&'c P::Closures);

// SAFETY: the invariant.
unsafe impl<P: Run> Closures<P> for SharedClosures<'_, P> {
    #[inline(always)]
    fn pointer(&mut self) -> *mut P::Closures {
        core::ptr::from_ref(self.0).cast_mut()
    }
}

/// A range of the rows of a parallel chain.
pub(crate) struct Piece<'j, P: Run> {
    pub(crate) job: Job<'j, P, SharedClosures<'j, P>>,
    /// The index of its first row in the chain.
    pub(crate) first: usize,
}

// SAFETY: the second invariant of `Chain`. What the closures make stays on the thread that runs them.
unsafe impl<P: Run> Send for Piece<'_, P> {}

impl<P: Run> Piece<'_, P> {
    pub(crate) fn len(&self) -> usize {
        self.job.len
    }

    /// Takes the first `count` rows, or all if there are fewer.
    #[inline]
    pub(crate) fn take_front(&mut self, count: usize) -> Self {
        let (Job { start, len, closures, .. }, first) = (&mut self.job, self.first);
        let (count, closures) = (count.min(*len), SharedClosures(closures.0));
        let job = Job { start: *start, len: count, closures, loan: PhantomData };
        // SAFETY: it has that many rows.
        *start = unsafe { start.skip(count) };
        *len -= count;
        self.first += count;
        Self { job, first }
    }
}

/// Where rows may be cut.
#[derive(Clone, Copy)]
pub(crate) enum Cuts {
    /// Wherever no two threads then write one cache line.
    BetweenLines,
    /// At multiples of this many rows, whatever their addresses.
    Every(usize),
}

impl<P: Run> Chain<P, Parallel> {
    /// Runs `body` on one piece that has all the rows.
    #[inline]
    pub(crate) fn share<R>(self, body: impl FnOnce(Piece<'_, P>) -> R) -> R {
        let (start, closures, _guard) = self.stage.into_parts();
        let closures = SharedClosures(&closures);
        body(Piece { job: Job { start, len: self.len, closures, loan: PhantomData }, first: 0 })
    }
}

impl<'j, P: Run> Piece<'j, P> {
    /// Calls `run` on smaller pieces that have each row once, and joins the results in row order.
    pub(crate) fn in_pieces<R: Send>(
        mut self,
        cuts: Cuts,
        run: &(impl Fn(Self) -> R + Sync),
        join: &(impl Fn(R, R) -> R + Sync),
    ) -> R {
        if self.len() < LARGE {
            return run(self);
        }
        // `CACHE_LINE` rows fill whole lines in a column of any width.
        let (mut boundary, grain) = match cuts {
            Cuts::BetweenLines => (self.job.start.first_line_boundary(), CACHE_LINE),
            Cuts::Every(rows) => (0, rows),
        };
        let after = |earlier: Option<R>, later: R| match earlier {
            Some(earlier) => join(earlier, later),
            None => later,
        };
        let mut done = None;
        // Only a clock can tell a thousand cheap rows from a thousand expensive ones. Wasm may have none.
        if self.len() < ALWAYS_PARALLEL && cfg!(not(target_family = "wasm")) {
            let (started, mut size) = (Instant::now(), grain);
            loop {
                let result = after(done, run(self.take_front(boundary + size)));
                if self.len() == 0 {
                    return result;
                }
                (done, boundary) = (Some(result), 0);
                let spent = started.elapsed();
                if spent >= TRIAL {
                    break;
                }
                // Far from the limit, take larger steps: each costs a reading of the clock.
                size *= if spent < TRIAL / 16 { 8 } else { 2 };
            }
        }
        let pieces = rayon::current_num_threads() * PIECES_PER_THREAD;
        let most = self.len().div_ceil(pieces).next_multiple_of(grain);
        after(done, self.fork([boundary, grain, most], run, join))
    }

    /// Halves the rows until at most `most` are left, at `boundary` plus a multiple of `grain`.
    fn fork<R: Send>(
        mut self,
        [boundary, grain, most]: [usize; 3],
        run: &(impl Fn(Self) -> R + Sync),
        join: &(impl Fn(R, R) -> R + Sync),
    ) -> R {
        let mid = boundary + self.len().saturating_sub(boundary) / 2 / grain * grain;
        if self.len() <= most || mid == boundary {
            return run(self);
        }
        let front = self.take_front(mid);
        let (front, back) = rayon::join(
            || front.fork([boundary, grain, most], run, join),
            || self.fork([0, grain, most], run, join),
        );
        join(front, back)
    }
}

impl<P: Owned<Value: Send>> Piece<'_, P> {
    pub(crate) fn append_to<O: Collection<P::Value> + Send>(self, out: &mut O) {
        /// Invariant: each thread writes only the places of its own rows.
        struct SharedRoom<X>(X);

        // SAFETY: the invariant, and the values are `Send`.
        unsafe impl<X> Sync for SharedRoom<X> {}

        if const { Job::<P, SharedClosures<'_, P>>::WRITES_IN_PLACE } {
            let (first, len) = (self.first, self.len());
            let room = &SharedRoom(out.room(len));
            // SAFETY: the pieces have each row once, so together they fill the room.
            unsafe {
                let write = move |piece: Self| {
                    piece.job.write_all::<O>({ room }.0.skip(piece.first - first));
                };
                self.in_pieces(Cuts::BetweenLines, &write, &|(), ()| ());
                out.grow(len);
            }
        } else {
            let collect = |piece: Self| {
                let mut part = O::default();
                piece.job.append_to(&mut part);
                alloc::vec![part]
            };
            let parts = self.in_pieces(Cuts::BetweenLines, &collect, &concatenate);
            parts.into_iter().for_each(|part| out.absorb(part));
        }
    }
}

pub(crate) fn concatenate<A>(mut front: Vec<A>, back: Vec<A>) -> Vec<A> {
    front.extend(back);
    front
}
