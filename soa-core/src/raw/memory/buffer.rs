//! The memory of a `SoaVec`: a hot block and a cold block under one capacity.

use core::marker::PhantomData;
use core::ptr::NonNull;

use super::block::Block;
use super::layout::{Cursor, DANGLING, Describe, Shape, capacity_for};
use crate::error::TryReserveError;
use crate::raw::row_ptr::RowPtr;
use crate::row::derived::columns::visitor;
use crate::row::{Column, Pointers, Soa};

/// Invariant: each base is that of a `Block` of this capacity, or `DANGLING` if it has no bytes.
#[derive(Clone, Copy)]
struct Blocks {
    hot: NonNull<u8>,
    cold: NonNull<u8>,
    capacity: usize,
}

/// Owns memory for rows, but no rows. It holds no type that depends on `T`, so it is covariant.
pub(crate) struct Buffer<T: Soa> {
    blocks: Blocks,
    rows: PhantomData<T>,
}

// SAFETY: a buffer owns its memory alone, as a `Vec<T>` does.
unsafe impl<T: Soa + Send> Send for Buffer<T> {}
// SAFETY: as above.
unsafe impl<T: Soa + Sync> Sync for Buffer<T> {}

impl<T: Soa> Buffer<T> {
    pub(crate) const fn new() -> Self {
        let capacity = if size_of::<T>() == 0 { usize::MAX } else { 0 };
        Self { blocks: Blocks { hot: DANGLING, cold: DANGLING, capacity }, rows: PhantomData }
    }

    #[inline(always)]
    pub(crate) const fn capacity(&self) -> usize {
        self.blocks.capacity
    }

    /// Row 0. The pointers last until the buffer is resized or dropped.
    #[inline(always)]
    pub(crate) fn first(&self) -> RowPtr<T> {
        let Blocks { hot, cold, capacity } = self.blocks;
        let (hot, cold) = (hot.as_ptr(), cold.as_ptr());
        let (mut hot_cursor, mut cold_cursor) = (Cursor::new(capacity), Cursor::new(capacity));
        let null = &RowPtr::<T>::null().0;
        let mut locate = visitor(
            #[inline(always)]
            |column, _, _| match (column.size, column.cold) {
                (0, _) => DANGLING.as_ptr(),
                // SAFETY: the block was laid out by the same cursor. At capacity 0 the offset is 0.
                (_, false) => unsafe { offset(hot, hot_cursor.place(column)) },
                // SAFETY: as above.
                (_, true) => unsafe { offset(cold, cold_cursor.place(column)) },
            },
        );
        RowPtr(null.zip(null, &mut locate))
    }

    /// Changes the capacity to at least `rows`, and keeps the first `len` rows, on an error too.
    ///
    /// # Safety
    ///
    /// `len` is at most `rows` and at most the capacity.
    #[inline(always)]
    pub(crate) unsafe fn resize(&mut self, rows: usize, len: usize) -> Result<(), TryReserveError> {
        if size_of::<T>() == 0 {
            return Ok(());
        }
        // Passed by value, so that a caller's loop can keep the container in registers.
        // SAFETY: the blocks are this row type's, and are replaced by the result.
        let (blocks, outcome) = unsafe { self.blocks.resize(describe::<T>, rows, len) };
        self.blocks = blocks;
        outcome
    }
}

impl<T: Soa> Drop for Buffer<T> {
    #[inline]
    fn drop(&mut self) {
        if size_of::<T>() != 0 && self.blocks.capacity != 0 {
            // SAFETY: the blocks are this row type's, and are not used again.
            unsafe { self.blocks.free(describe::<T>) }
        }
    }
}

/// With debug assertions, `add` is a call that checks its arguments.
#[inline(always)]
unsafe fn offset(base: *mut u8, bytes: usize) -> *mut u8 {
    // SAFETY: the caller stays within the block.
    if cfg!(debug_assertions) { base.wrapping_add(bytes) } else { unsafe { base.add(bytes) } }
}

fn describe<T: Soa>(visit: &mut dyn FnMut(Column)) {
    RowPtr::<T>::null().for_each_column(|column, _| visit(column));
}

impl Blocks {
    fn split(self, [hot, cold]: &[Shape; 2]) -> [Block<'_>; 2] {
        [(self.hot, hot), (self.cold, cold)].map(|(base, shape)| Block {
            base,
            shape,
            capacity: self.capacity,
        })
    }

    #[cold]
    #[inline(never)]
    unsafe fn resize(
        self,
        describe: Describe,
        rows: usize,
        len: usize,
    ) -> (Self, Result<(), TryReserveError>) {
        debug_assert!(len <= rows && len <= self.capacity);
        let shapes = Shape::hot_and_cold(describe);
        let capacity = match capacity_for(rows, &shapes) {
            Some(capacity) if capacity == self.capacity => return (self, Ok(())),
            Some(capacity) => capacity,
            None => return (self, Err(TryReserveError::OVERFLOW)),
        };
        let [hot, cold] = self.split(&shapes);
        // SAFETY: each move that starts is finished or cancelled, and `len` fits both capacities.
        unsafe {
            let hot = match hot.start_move(capacity) {
                Ok(hot) => hot,
                Err(error) => return (self, Err(error)),
            };
            match cold.start_move(capacity) {
                Ok(cold) => {
                    (Self { hot: hot.finish(len), cold: cold.finish(len), capacity }, Ok(()))
                }
                Err(error) => (Self { hot: hot.cancel(len), ..self }, Err(error)),
            }
        }
    }

    #[inline(never)]
    unsafe fn free(self, describe: Describe) {
        for block in self.split(&Shape::hot_and_cold(describe)) {
            // SAFETY: the caller gives the blocks up.
            unsafe { block.free() }
        }
    }
}
