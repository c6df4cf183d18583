//! A pointer to a row whose fields lie in columns, with the operations of `*mut T`.

use core::mem::{ManuallyDrop, MaybeUninit, needs_drop};
use core::{ptr, slice};

use super::drop_each;
use super::prefetch::prefetch;
use crate::row::derived::columns::visitor;
use crate::row::{Column, Mut, Pointers, Soa, is_optimised};

/// Each `unsafe` method needs what its namesake on `*mut T` needs, in every column.
pub(crate) struct RowPtr<T: Soa>(pub(crate) T::__Pointers);

// SAFETY: all access through a `RowPtr` is `unsafe`. Its holder's marker decides `Send` and `Sync`.
unsafe impl<T: Soa> Send for RowPtr<T> {}
// SAFETY: as above.
unsafe impl<T: Soa> Sync for RowPtr<T> {}
impl<T: Soa> Unpin for RowPtr<T> {}
impl<T: Soa> core::panic::UnwindSafe for RowPtr<T> {}
impl<T: Soa> core::panic::RefUnwindSafe for RowPtr<T> {}
impl<T: Soa> Copy for RowPtr<T> {}

impl<T: Soa> Clone for RowPtr<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Soa> RowPtr<T> {
    #[inline(always)]
    pub(crate) fn null() -> Self {
        // SAFETY: `Pointers` promises that it may be zeroed.
        const { Self(unsafe { core::mem::zeroed() }) }
    }

    #[inline(always)]
    pub(crate) fn for_each_column(&self, mut visit: impl FnMut(Column, *mut u8)) {
        self.for_each_column_with(
            self,
            #[inline(always)]
            |column, address, _| visit(column, address),
        );
    }

    /// Visits each physical column, with its address here and in `other`.
    #[inline(always)]
    pub(crate) fn for_each_column_with(
        &self,
        other: &Self,
        mut visit: impl FnMut(Column, *mut u8, *mut u8),
    ) {
        let mut visit = visitor(
            #[inline(always)]
            |column, here, there| {
                visit(column, here, there);
                here
            },
        );
        self.0.zip(&other.0, &mut visit);
    }

    /// The bytes of a row in its largest column.
    #[inline(always)]
    pub(crate) fn widest_column(&self) -> usize {
        let mut widest = 0;
        self.for_each_column(|column, _| widest = column.size.max(widest));
        widest
    }

    #[inline(always)]
    pub(crate) unsafe fn add(&self, rows: usize) -> Self {
        // SAFETY: the caller's contract.
        Self(unsafe { self.0.add(rows) })
    }

    #[inline(always)]
    pub(crate) unsafe fn read(&self) -> T {
        // SAFETY: the caller's contract.
        unsafe { self.0.read() }
    }

    #[inline(always)]
    pub(crate) unsafe fn write(&self, row: T) {
        // SAFETY: the caller's contract. The columns now own the fields, so the row is not dropped.
        unsafe { self.0.write(&*ManuallyDrop::new(row)) }
    }

    /// Lends the row to `body` as a view, with its small fields on the stack if an optimiser can use
    /// that. `body` must not keep the view.
    #[inline(always)]
    pub(crate) unsafe fn stage<'r, R>(&self, body: impl FnOnce(Mut<'r, T>) -> R) -> R
    where
        T: 'r,
    {
        // SAFETY: the caller has exclusive access. If `staged` returns, it has run its closure.
        unsafe {
            if const { !is_optimised::<T>() } {
                body(self.0.row_mut())
            } else {
                let mut result = MaybeUninit::uninit();
                self.0.staged(
                    #[inline(always)]
                    |row| _ = result.write(body(row.row_mut())),
                );
                result.assume_init()
            }
        }
    }

    /// Lends the row to `body` as a real `T`, and stores it back even if `body` panics. `body` must
    /// not keep the reference.
    #[inline(always)]
    pub(crate) unsafe fn lend<'r, R>(&self, body: impl FnOnce(&'r mut T) -> R) -> R
    where
        T: 'r,
    {
        let mut row = MaybeUninit::<T>::uninit();
        let row = &raw mut row as *mut T;
        // SAFETY: the caller has exclusive access. The copy is the row's owner until it is written
        // back, and is never dropped. If `write_after` returns, it has run its closure.
        unsafe {
            self.0.read_into::<false>(row);
            if const { !is_optimised::<T>() } {
                let _guard = WriteBackRow(&self.0, row);
                body(&mut *row)
            } else {
                let mut result = MaybeUninit::uninit();
                self.0.write_after(
                    row,
                    #[inline(always)]
                    || _ = result.write(body(&mut *row)),
                );
                result.assume_init()
            }
        }
    }

    /// The two ranges may overlap.
    #[inline(always)]
    pub(crate) unsafe fn copy_to(&self, target: &Self, rows: usize) {
        self.for_each_column_with(
            target,
            #[inline(always)]
            // SAFETY: the caller's contract.
            |column, from, to| unsafe { ptr::copy(from, to, rows * column.size) },
        );
    }

    #[inline(always)]
    pub(crate) unsafe fn swap_nonoverlapping(&self, other: &Self, rows: usize) {
        self.for_each_column_with(
            other,
            #[inline(always)]
            // SAFETY: the caller's contract.
            |column, here, there| unsafe { swap_bytes(here, there, rows * column.size) },
        );
    }

    /// Needs exclusive access to `len` rows, and `mid <= len`.
    pub(crate) unsafe fn rotate_left(&self, len: usize, mid: usize) {
        self.for_each_column(|column, first| {
            // SAFETY: the caller's contract. `MaybeUninit` carries padding and pointers as they
            // are.
            unsafe { bytes(first, len * column.size) }.rotate_left(mid * column.size);
        });
    }

    /// Drops `len` rows, first to last. If one panics, the rest are still dropped.
    #[inline]
    pub(crate) unsafe fn drop_rows(&self, len: usize) {
        if const { needs_drop::<T>() } {
            // A row may implement `Drop`, so it is put together again.
            // SAFETY: the caller gives the rows up, and each index comes once.
            drop_each((0..len).map(|index| unsafe { self.add(index).read() }));
        }
    }

    /// Starts to load the hot fields of the row at `index`, which need not exist.
    #[inline(always)]
    pub(crate) fn prefetch(&self, index: usize) {
        self.for_each_column(
            #[inline(always)]
            |column, first| {
                if !column.cold {
                    prefetch(first.wrapping_add(index.wrapping_mul(column.size)), column.size);
                }
            },
        );
    }
}

/// Without an optimiser, one guard for the row is cheaper than one for each field.
struct WriteBackRow<'a, P: Pointers>(&'a P, *const P::Row);

impl<P: Pointers> Drop for WriteBackRow<'_, P> {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: only `lend` makes one.
        unsafe { self.0.write(self.1) }
    }
}

#[inline(always)]
unsafe fn swap_bytes(a: *mut u8, b: *mut u8, count: usize) {
    // SAFETY: the caller's contract. `MaybeUninit` carries padding and pointers as they are.
    unsafe { ptr::swap_nonoverlapping(a.cast::<MaybeUninit<u8>>(), b.cast(), count) }
}

/// # Safety
///
/// Nothing else reaches the `count` bytes at `first` for `'a`.
#[inline(always)]
pub(super) unsafe fn bytes<'a>(first: *mut u8, count: usize) -> &'a mut [MaybeUninit<u8>] {
    // SAFETY: the caller's contract.
    unsafe { slice::from_raw_parts_mut(first.cast(), count) }
}
