//! One allocation of columns, and how it moves to a new capacity. Nothing here is generic.
//!
//! A small block is exactly its columns. A large one is over-allocated at a low alignment and
//! aligned inside, because the system allocator only grows such a block in place. A header before
//! its first column says where the allocation starts and how large it is.

use alloc::alloc::{alloc, dealloc, realloc};
use core::alloc::Layout;
use core::ptr::{self, NonNull};

use super::layout::{CACHE_LINE, Cursor, DANGLING, LARGE, Shape};
use crate::error::TryReserveError;

#[derive(Clone, Copy)]
struct Header {
    /// The bytes from the allocation's start to the first column.
    padding: usize,
    /// The allocation's size. It is more than the capacity needs if a growth could not be undone.
    size: usize,
}

/// A block that is described by its first column's address, its shape and its capacity.
#[derive(Clone, Copy)]
pub(super) struct Block<'a> {
    pub(super) base: NonNull<u8>,
    pub(super) shape: &'a Shape,
    pub(super) capacity: usize,
}

/// A block that has its new memory, but whose rows have not moved yet. Finish or cancel it.
pub(super) struct Move<'a> {
    /// Where the rows are now.
    from: Block<'a>,
    to: Block<'a>,
    /// What to write before `to.base`, if that is a large block.
    header: Option<Header>,
    /// Whether `from` and `to` are in one allocation.
    in_place: bool,
}

impl<'a> Block<'a> {
    fn is_allocated(&self) -> bool {
        self.capacity != 0 && self.shape.count != 0
    }

    fn large_align(&self) -> usize {
        self.shape.align.max(CACHE_LINE)
    }

    /// What to ask the allocator for, or `None` on overflow.
    fn layout(&self) -> Option<Layout> {
        let size = self.shape.size(self.capacity)?;
        if self.capacity < LARGE {
            return Layout::from_size_align(size, self.shape.align).ok();
        }
        let size = size.checked_add(size_of::<Header>() + self.large_align())?;
        Layout::from_size_align(size, align_of::<Header>()).ok()
    }

    /// The allocation's start and layout.
    ///
    /// # Safety
    ///
    /// The block is allocated.
    unsafe fn allocation(&self) -> (NonNull<u8>, Layout) {
        // SAFETY: `layout` succeeded when the block was allocated, and a large one has a header.
        unsafe {
            if self.capacity < LARGE {
                return (self.base, self.layout().unwrap_unchecked());
            }
            let Header { padding, size } = self.base.cast::<Header>().sub(1).read();
            (self.base.sub(padding), Layout::from_size_align_unchecked(size, align_of::<Header>()))
        }
    }

    /// # Safety
    ///
    /// The block is as a `Move` left it, or has capacity 0, and is not used again.
    pub(super) unsafe fn free(self) {
        if self.is_allocated() {
            // SAFETY: the block is allocated, with this layout.
            unsafe {
                let (start, layout) = self.allocation();
                dealloc(start.as_ptr(), layout);
            }
        }
    }

    /// Gets the memory for `capacity` rows. On an error the block is untouched.
    ///
    /// # Safety
    ///
    /// As for `free`, unless this fails.
    pub(super) unsafe fn start_move(self, capacity: usize) -> Result<Move<'a>, TryReserveError> {
        let (mut from, mut to) = (self, Block { base: DANGLING, capacity, ..self });
        if !to.is_allocated() {
            return Ok(Move { from, to, header: None, in_place: false });
        }
        let layout = to.layout().ok_or(TryReserveError::OVERFLOW)?;
        let refused = || TryReserveError::refused(layout);
        // Shrinking in place would have to move rows before it knows that it can succeed.
        let in_place = LARGE <= from.capacity && from.capacity <= capacity;
        // SAFETY: the layout has a size. `realloc` keeps the old rows, at their old offset from the
        // start, because the new size is at least what the old capacity needs.
        let start = unsafe {
            if in_place {
                let (old_start, old_layout) = from.allocation();
                let padding = from.base.offset_from_unsigned(old_start);
                let start = realloc(old_start.as_ptr(), old_layout, layout.size());
                let start = NonNull::new(start).ok_or_else(refused)?;
                from.base = start.add(padding);
                start
            } else {
                NonNull::new(alloc(layout)).ok_or_else(refused)?
            }
        };
        let header = (capacity >= LARGE).then(|| {
            let address = start.addr().get();
            let base = (address + size_of::<Header>()).next_multiple_of(to.large_align());
            Header { padding: base - address, size: layout.size() }
        });
        // SAFETY: `layout` left room for the header and the alignment.
        to.base = unsafe { start.add(header.map_or(0, |header| header.padding)) };
        Ok(Move { from, to, header, in_place })
    }
}

impl Move<'_> {
    /// Moves the first `len` rows, and returns the block's new base.
    ///
    /// # Safety
    ///
    /// `len` is within both capacities.
    pub(super) unsafe fn finish(self, len: usize) -> NonNull<u8> {
        debug_assert!(len <= self.from.capacity && len <= self.to.capacity);
        debug_assert!(self.to.base.addr().get().is_multiple_of(self.to.shape.align));
        // SAFETY: both blocks have room for `len` rows. The header goes last, because it may lie
        // where rows were.
        unsafe {
            self.move_rows(len);
            self.write_header();
            if !self.in_place {
                self.from.free();
            }
        }
        self.to.base
    }

    /// Stays at the old capacity, and returns the block's base, which `realloc` may have changed.
    ///
    /// # Safety
    ///
    /// `len` is within the old capacity.
    pub(super) unsafe fn cancel(mut self, len: usize) -> NonNull<u8> {
        // SAFETY: a block that grew in place also has room for the old capacity, once its rows are
        // aligned again. A fresh one holds nothing, and `free` reads its header.
        unsafe {
            if self.in_place {
                let Block { shape, capacity, .. } = self.from;
                self.to.capacity = capacity;
                let block = Block { base: self.finish(len), shape, capacity };
                // A move to the same capacity gives the growth back, if the allocator agrees.
                return block.start_move(capacity).map_or(block.base, |back| back.finish(len));
            }
            self.write_header();
            self.to.free();
        }
        self.from.base
    }

    unsafe fn write_header(&self) {
        if let Some(header) = self.header {
            // SAFETY: the padding has room for a header, and `base` is aligned to a cache line.
            unsafe { self.to.base.cast::<Header>().sub(1).write(header) }
        }
    }

    /// In one allocation, a column may move either way, as the padding changes. Those that move
    /// down go first to last, and the others last to first, so that none lands on unmoved rows.
    unsafe fn move_rows(&self, len: usize) {
        if len == 0 {
            return;
        }
        let copy = |from: *mut u8, to: *mut u8, size: usize| {
            // SAFETY: both columns have room for `len` rows.
            unsafe { ptr::copy(from, to, len * size) }
        };
        self.for_each_column(|_, from, to, size| {
            if !self.in_place || to < from {
                copy(from, to, size);
            }
        });
        if self.in_place {
            // Columns can only be listed first to last. The walks cost little beside the copies.
            for turn in (0..self.to.shape.count).rev() {
                self.for_each_column(|number, from, to, size| {
                    if number == turn && to > from {
                        copy(from, to, size);
                    }
                });
            }
        }
    }

    fn for_each_column(&self, mut visit: impl FnMut(usize, *mut u8, *mut u8, usize)) {
        let (mut old, mut new) = (Cursor::new(self.from.capacity), Cursor::new(self.to.capacity));
        let mut number = 0;
        self.to.shape.for_each(|column| {
            let from = self.from.base.as_ptr().wrapping_add(old.place(column));
            let to = self.to.base.as_ptr().wrapping_add(new.place(column));
            visit(number, from, to, column.size);
            number += 1;
        });
    }
}
