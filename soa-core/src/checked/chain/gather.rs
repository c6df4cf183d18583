//! Reads from a table, without stopping the closures around it from vectorising.
//!
//! A block takes three loops: one for its indices, a plain one for the reads, and the chain's own.

use core::marker::PhantomData;

use super::closures::Look;
use super::sources::{Item, Items};
use super::stages::{Run, Turn, least, stage};
use super::stash::Stash;
use crate::raw::simd::operands::Fixed;
use crate::raw::transposed::Buffer;

/// What the closure of [`gather`](super::Chain::gather) returns: a `usize`, a `u32`, or an array of
/// them. It is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot index a table",
    note = "return a `usize`, a `u32`, or an array of those"
)]
pub trait TableIndex: Copy + Sealed {
    /// What a table of `V`s gives for it: a `V`, or an array of them.
    type Values<V: Copy>: Copy;

    #[doc(hidden)]
    fn __read<V: Copy>(self, table: &[V]) -> Self::Values<V>;
}

pub trait Sealed {
    const ZERO: Self;
}

macro_rules! scalars {
    ($($index:ty),*) => {$(
        impl Sealed for $index {
            const ZERO: Self = 0;
        }

        impl TableIndex for $index {
            type Values<V: Copy> = V;

            // The check also keeps LLVM from using a gather instruction, which is slower.
            #[inline(always)]
            fn __read<V: Copy>(self, table: &[V]) -> V {
                table[usize::try_from(self).unwrap_or(usize::MAX)]
            }
        }
    )*};
}
scalars!(u32, usize);

impl<I: Sealed, const N: usize> Sealed for [I; N] {
    const ZERO: Self = [I::ZERO; N];
}

impl<I: TableIndex, const N: usize> TableIndex for [I; N] {
    type Values<V: Copy> = [I::Values<V>; N];

    #[inline(always)]
    fn __read<V: Copy>(self, table: &[V]) -> Self::Values<V> {
        core::array::from_fn(
            #[inline(always)]
            |place| self[place].__read(table),
        )
    }
}

/// The stage of [`gather`](super::Chain::gather), which reads `V`s at indices `I`.
pub struct Gather<'t, P, F, I, V> {
    pub(super) stage: P,
    pub(super) table: &'t [V],
    pub(super) locate: F,
    pub(super) index: PhantomData<fn(I) -> I>,
}

impl<'r, P: Run, F, I: TableIndex, V: Copy> Items<'r> for Gather<'_, P, F, I, V> {
    type Item = (Item<'r, P>, I::Values<V>);
}

stage! {
    impl['t, P: Run, F: Look<P, I>, I: TableIndex, V: Copy] Gather<'t, P, F, I, V> {
        type Start = (P::Start, Fixed<&'t [V]>);
        type Closures = (P::Closures, F);
        type Guard = P::Guard;
        type Prepared = (*const Stash<'static, P::Kept>, *const Buffer<I::Values<V>>);
        type Kept = (P::Kept, I::Values<V>);
        const BLOCK: usize = least(
            least(P::BLOCK, Buffer::<P::Kept>::CAPACITY),
            least(Buffer::<I>::CAPACITY, Buffer::<I::Values<V>>::CAPACITY),
        );
        const FILTERS: bool = P::FILTERS;
    }
    into_parts: |Self { stage, table, locate, .. }| {
        let (start, closures, guard) = stage.into_parts();
        ((start, Fixed(table)), (closures, locate), guard)
    },
    prepare: |(start, Fixed(table)), closures, len, then| {
        read_block::<P, F, I, V>(start, closures, len, table, then);
    },
    visit: |turn, visit| if let Some(kept) = (*turn.prepared.0).take(turn.offset) {
        let values = (*turn.prepared.1).read(turn.offset);
        Self::revisit(turn.start, turn.offset, (kept, values), visit);
    },
    keep: |(item, values)| (P::keep(item), values),
    revisit: |start, index, (kept, values), visit| {
        P::revisit(&start.0, index, kept, #[inline(always)] |item| visit((item, values)));
    },
}

/// Shows `then` what is kept of each row's item, and the table's values for each row that has one.
///
/// # Safety
///
/// As `Run::prepare`.
#[inline(always)]
unsafe fn read_block<P: Run, F: Look<P, I>, I: TableIndex, V: Copy>(
    start: &P::Start,
    closures: *mut (P::Closures, F),
    len: usize,
    table: &[V],
    then: impl FnOnce((*const Stash<'static, P::Kept>, *const Buffer<I::Values<V>>)),
) {
    let (mut indices, mut values) = (Buffer::<I>::new(), Buffer::new());
    let indices = &raw mut indices;
    // SAFETY: the caller's contract, by which the block fits each buffer. Every row gets an index.
    unsafe {
        let (inner, locate) = (&raw mut (*closures).0, &raw mut (*closures).1);
        P::prepare(
            start,
            inner,
            len,
            #[inline(always)]
            |prepared| {
                Stash::<P::Kept>::fill(
                    len,
                    P::FILTERS,
                    #[inline(always)]
                    |offset, kept| {
                        let mut index = I::ZERO;
                        P::visit(
                            Turn { start, closures: inner, prepared, offset },
                            #[inline(always)]
                            |item| {
                                index = F::call(locate, &item);
                                kept.set(P::keep(item), true);
                            },
                        );
                        (*indices).write(offset, index);
                    },
                    #[inline(always)]
                    |stash| {
                        // A dropped row reads place 0, which exists unless a kept row panics anyway.
                        if !stash.is_empty() {
                            for offset in 0..len {
                                values.write(offset, (*indices).read(offset).__read(table));
                            }
                        }
                        then(((&raw const stash).cast(), &raw const values));
                    },
                );
            },
        );
    }
}
