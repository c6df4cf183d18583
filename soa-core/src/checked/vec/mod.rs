//! `SoaVec`, its invariant, and its loans of all its rows.

mod capacity;
mod drain;
mod edit;
mod extend;
mod gap;
mod into_iter;

pub use self::drain::Drain;
pub(crate) use self::gap::Gap;
pub use self::into_iter::IntoIter;
use crate::checked::{SoaSlice, SoaSliceMut};
use crate::raw::memory::buffer::Buffer;
use crate::row::Soa;

/// A growable list of rows, stored as one array for each field: `Vec<T>`, in columns.
///
/// Where `Vec` hands out `&T` or `&mut T`, this hands out a [`Ref`](crate::Ref) or a
/// [`Mut`](crate::Mut). The [crate's docs](crate) teach it, and list the differences.
///
/// The costs that its methods state count rows: moving one row touches each of its columns.
#[doc = example!()]
/// let mut v = SoaVec::new();
/// v.push(Hp(3));
/// v.extend([Hp(0), Hp(5)]);
/// v.retain(|hp| *hp.0 > 0);
/// assert_eq!(v.columns().0, [3, 5]);
/// ```
pub struct SoaVec<T: Soa> {
    buffer: Buffer<T>,
    /// Invariants:
    /// 1. It is at most the capacity.
    /// 2. The rows below it are live, but for those that a borrowing slice has lent out.
    len: usize,
}

impl<T: Soa> SoaVec<T> {
    /// An empty container. It allocates nothing.
    #[doc = example!()]
    /// const NONE: SoaVec<Hp> = SoaVec::new();
    /// assert!(NONE.is_empty());
    /// ```
    #[must_use]
    pub const fn new() -> Self {
        Self { buffer: Buffer::new(), len: 0 }
    }

    length_methods!();

    /// All the rows, as a slice. O(1).
    #[doc = example!()]
    /// assert_eq!(soa_vec![Hp(1)].as_slice(), [Hp(1)]);
    /// ```
    #[inline(always)]
    pub fn as_slice(&self) -> SoaSlice<'_, T> {
        // SAFETY: the invariant, and the result borrows `self`.
        unsafe { SoaSlice::from_raw(self.buffer.first(), self.len) }
    }

    /// All the rows, as a mutable slice. O(1).
    #[doc = example!()]
    /// let mut v = soa_vec![Hp(1), Hp(2)];
    /// v.as_mut_slice().reverse();
    /// assert_eq!(v, [Hp(2), Hp(1)]);
    /// ```
    #[inline(always)]
    pub fn as_mut_slice(&mut self) -> SoaSliceMut<'_, T> {
        // SAFETY: the invariant, and the result borrows `self` exclusively.
        unsafe { SoaSliceMut::from_raw(self.buffer.first(), self.len) }
    }

    /// Runs `body`, which takes rows out of their columns for a while, with the length at zero. If
    /// it never returns, as when it calls `exit`, a destructor finds no stale row to drop.
    #[inline(always)]
    pub(crate) fn lending<R>(&mut self, body: impl FnOnce(SoaSliceMut<'_, T>) -> R) -> R {
        let (first, len) = (self.buffer.first(), self.len);
        self.shorten_before_user_code(0);
        let _restore = PendingLen { target: &mut self.len, len };
        // SAFETY: the rows are live, and `self` stays borrowed until `body` ends.
        body(unsafe { SoaSliceMut::from_raw(first, len) })
    }

    /// # Safety
    ///
    /// That many rows are live.
    #[inline(always)]
    pub(super) unsafe fn set_len(&mut self, len: usize) {
        debug_assert!(len <= self.buffer.capacity());
        self.len = len;
    }

    /// Sets the length for a destructor that `exit` runs. The compiler takes `&mut self` to mean that
    /// nobody else looks, so it may delete a plain store.
    #[inline(always)]
    fn shorten_before_user_code(&mut self, len: usize) {
        debug_assert!(len <= self.len);
        // SAFETY: the pointer comes from a reference.
        unsafe { (&raw mut self.len).write_volatile(len) }
    }

    /// `mem::take`, with a store that stays, as in `shorten_before_user_code`.
    #[inline(always)]
    pub(super) fn take_before_user_code(&mut self) -> Self {
        let (home, empty) = (&raw mut *self, Self::new());
        // SAFETY: the pointer comes from a reference, and is refilled before anything can panic.
        unsafe {
            let taken = home.read();
            home.write_volatile(empty);
            taken
        }
    }
}

impl<T: Soa> Drop for SoaVec<T> {
    #[inline]
    fn drop(&mut self) {
        debug_assert!(self.len <= self.buffer.capacity());
        // SAFETY: the invariant, and no slice borrows `self` any more, short of the `exit` limit in
        // docs/safety.md. The buffer frees the memory afterwards, even if a row panics.
        unsafe { self.buffer.first().drop_rows(self.len) }
    }
}

/// A length that is stored when this is dropped, on a panic too.
struct PendingLen<'a> {
    target: &'a mut usize,
    len: usize,
}

impl Drop for PendingLen<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.target = self.len;
    }
}
