//! Writes a chain's items to the end of a `Vec` or a `SoaVec`.

use alloc::vec::Vec;
use core::mem::needs_drop;

use super::{Closures, Job, Owned, block_size, blocks};
use crate::checked::SoaVec;
use crate::raw::memory::layout::LARGE;
use crate::raw::row_ptr::RowPtr;
use crate::raw::simd::isa::Isa;
use crate::raw::simd::operands::{Exclusive, Operands};
use crate::row::{Pointers, Soa};

/// What a chain of `V`s can be collected into: a `Vec<V>` or a `SoaVec<V>`. It is sealed.
#[diagnostic::on_unimplemented(
    message = "a chain of `{V}` cannot be collected into a `{Self}`",
    note = "collect into a `Vec` or a `SoaVec`; for any other collection, write `.into_iter().collect()`"
)]
pub trait Collection<V>: Default + Grow<V> {}

impl<V> Collection<V> for Vec<V> {}
impl<V: Soa> Collection<V> for SoaVec<V> {}

/// # Safety
///
/// `room` gives the place for `count` more values, which stays until the collection is next used.
#[allow(clippy::missing_safety_doc, reason = "as `ptr::write` and `Vec::set_len`")]
pub unsafe trait Grow<V> {
    type Room: Operands;

    fn room(&mut self, count: usize) -> Self::Room;

    unsafe fn write(room: &Self::Room, index: usize, value: V);

    /// Takes in the first `count` values of the room.
    unsafe fn grow(&mut self, count: usize);

    /// Moves all of `other` to the end.
    fn absorb(&mut self, other: Self);
}

// SAFETY: it is the spare capacity.
unsafe impl<V> Grow<V> for Vec<V> {
    type Room = *mut V;

    #[inline(always)]
    fn room(&mut self, count: usize) -> *mut V {
        self.reserve(count);
        self.spare_capacity_mut().as_mut_ptr().cast()
    }

    #[inline(always)]
    unsafe fn write(room: &*mut V, index: usize, value: V) {
        // SAFETY: the caller's contract.
        unsafe { room.add(index).write(value) }
    }

    #[inline(always)]
    unsafe fn grow(&mut self, count: usize) {
        // SAFETY: the caller's contract.
        unsafe { self.set_len(self.len() + count) }
    }

    fn absorb(&mut self, mut other: Self) {
        self.append(&mut other);
    }
}

// SAFETY: as above.
unsafe impl<V: Soa> Grow<V> for SoaVec<V> {
    type Room = Exclusive<V::__Pointers>;

    #[inline(always)]
    fn room(&mut self, count: usize) -> Self::Room {
        self.reserve(count);
        let rows = self.as_mut_slice();
        // SAFETY: the length is at most the capacity.
        Exclusive(unsafe { rows.first.0.add(rows.len) })
    }

    #[inline(always)]
    unsafe fn write(room: &Self::Room, index: usize, value: V) {
        // SAFETY: the caller's contract.
        unsafe { RowPtr::<V>(room.0.add(index)).write(value) }
    }

    #[inline(always)]
    unsafe fn grow(&mut self, count: usize) {
        // SAFETY: the caller's contract.
        unsafe { self.set_len(self.len() + count) }
    }

    fn absorb(&mut self, mut other: Self) {
        self.append(&mut other);
    }
}

/// Collects pairs into two `Vec`s.
pub(crate) struct Unzipped<A, B>(pub(crate) Vec<A>, pub(crate) Vec<B>);

impl<A, B> Default for Unzipped<A, B> {
    fn default() -> Self {
        Self(Vec::new(), Vec::new())
    }
}

impl<A, B> Collection<(A, B)> for Unzipped<A, B> {}

// SAFETY: it is the room of each.
unsafe impl<A, B> Grow<(A, B)> for Unzipped<A, B> {
    type Room = (*mut A, *mut B);

    #[inline(always)]
    fn room(&mut self, count: usize) -> Self::Room {
        (self.0.room(count), self.1.room(count))
    }

    #[inline(always)]
    unsafe fn write(room: &Self::Room, index: usize, (a, b): (A, B)) {
        // SAFETY: the caller's contract.
        unsafe {
            Vec::write(&room.0, index, a);
            Vec::write(&room.1, index, b);
        }
    }

    #[inline(always)]
    unsafe fn grow(&mut self, count: usize) {
        // SAFETY: the caller's contract.
        unsafe {
            self.0.grow(count);
            self.1.grow(count);
        }
    }

    fn absorb(&mut self, other: Self) {
        self.0.absorb(other.0);
        self.1.absorb(other.1);
    }
}

impl<P: Owned, C: Closures<P>> Job<'_, P, C> {
    /// Whether each item's place is known ahead, and a panic would leave none to drop.
    pub(super) const WRITES_IN_PLACE: bool = !P::FILTERS && !needs_drop::<P::Value>();

    #[inline(always)]
    pub(crate) fn append_to<O: Collection<P::Value>>(self, out: &mut O) {
        let len = self.len;
        if const { Self::WRITES_IN_PLACE } {
            // SAFETY: there is room for every row, and each has an item.
            unsafe {
                self.write_all::<O>(out.room(len));
                out.grow(len);
            }
        } else {
            if const { !P::FILTERS } {
                out.room(len);
            }
            self.append_by_blocks(out);
        }
    }

    /// Writes each row's item at the row's index.
    ///
    /// # Safety
    ///
    /// The room is as long as the job, and nothing else reaches it.
    #[inline(always)]
    pub(super) unsafe fn write_all<O: Collection<P::Value>>(self, room: O::Room) {
        // A vector store that straddles two lines takes twice as long, so these rows go first.
        let head = if self.len < LARGE { 0 } else { room.first_line_boundary() };
        // SAFETY: the caller's contract.
        unsafe {
            self.in_kernel_with(
                Isa::detect(),
                room,
                head,
                #[inline(always)]
                |mut walk, room, head| {
                    let mut first = 0;
                    while first < walk.len() {
                        let end = if first < head { head } else { walk.len() };
                        let (len, room) = (P::BLOCK.min(end - first), room.skip(first));
                        walk.each(
                            first,
                            len,
                            #[inline(always)]
                            |turn| {
                                let offset = turn.offset();
                                turn.visit(
                                    #[inline(always)]
                                    |item| O::write(&room, offset, P::__own(item)),
                                );
                            },
                        );
                        first += len;
                    }
                },
            );
        }
    }

    /// It reserves only for the items that there are, since a filter may pass very few.
    #[inline(always)]
    fn append_by_blocks<O: Collection<P::Value>>(self, out: &mut O) {
        self.in_kernel(
            Isa::detect(),
            out,
            #[inline(always)]
            |mut walk, out| {
                for block in blocks(walk.len(), const { block_size::<P, P::Kept>() }) {
                    walk.stash(
                        block,
                        false,
                        #[inline(always)]
                        |item| (P::keep(item), true),
                        #[inline(always)]
                        |stash, rows| {
                            let (room, mut written) = (out.room(stash.count()), 0);
                            // SAFETY: there is room for each value, and no write can panic.
                            unsafe {
                                rows.drain(
                                    stash,
                                    #[inline(always)]
                                    |value| {
                                        O::write(&room, written, value);
                                        written += 1;
                                    },
                                );
                                out.grow(written);
                            }
                        },
                    );
                }
            },
        );
    }
}
