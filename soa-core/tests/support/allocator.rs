//! An allocator that counts, refuses on demand, checks layouts and guard bytes, and hands out
//! addresses with no more alignment than was asked for.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    static BYTES: Cell<isize> = const { Cell::new(0) };
    static CALLS: Cell<usize> = const { Cell::new(0) };
    static UNTIL_REFUSAL: Cell<Option<u32>> = const { Cell::new(None) };
}

/// The bytes that this thread has allocated and not freed.
pub(crate) fn bytes() -> isize {
    BYTES.get()
}

/// How many times `body` allocates.
pub(crate) fn allocations_during(body: impl FnOnce()) -> usize {
    let before = CALLS.get();
    body();
    CALLS.get() - before
}

/// Runs `body`, and refuses the allocation that follows `granted` others.
pub(crate) fn refusing_after<R>(granted: u32, body: impl FnOnce() -> R) -> R {
    UNTIL_REFUSAL.set(Some(granted));
    let result = body();
    UNTIL_REFUSAL.set(None);
    result
}

/// A sanitizer does these checks itself, and sees more without the guard bytes in its way.
const GUARDED: bool = !cfg!(any(sanitizer, miri));
const GUARD: [u8; 32] = [0xa5; 32];
const JUNK: u8 = 0xcd;

/// Lies just before each block: its size, its alignment, and its distance from the real start.
type Record = [usize; 3];

pub(crate) struct Checking;

fn outer(layout: Layout, lead: usize) -> Layout {
    Layout::from_size_align(lead + layout.size() + GUARD.len(), layout.align().max(128)).unwrap()
}

// SAFETY: each block lies inside one of the system's, aligned as asked. The default `realloc` moves
// a block every time, and mostly to another offset from a cache line.
unsafe impl GlobalAlloc for Checking {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let until = UNTIL_REFUSAL.get();
        UNTIL_REFUSAL.set(until.and_then(|until| until.checked_sub(1)));
        if until == Some(0) || layout.size() as u64 > 1 << 36 {
            return std::ptr::null_mut();
        }
        BYTES.set(BYTES.get() + layout.size() as isize);
        let turn = CALLS.replace(CALLS.get() + 1);
        let lead = 128_usize.max(layout.align()) + (turn * 5 % 16) * layout.align();
        // SAFETY: the outer block has room for the lead, which holds a record, and for the guard.
        unsafe {
            if !GUARDED {
                return System.alloc(layout);
            }
            let block = System.alloc(outer(layout, lead)).add(lead);
            block.cast::<Record>().sub(1).write_unaligned([layout.size(), layout.align(), lead]);
            block.write_bytes(JUNK, layout.size());
            block.add(layout.size()).cast::<[u8; 32]>().write(GUARD);
            block
        }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        BYTES.set(BYTES.get() - layout.size() as isize);
        // SAFETY: `alloc` made the block, with its record and its guard.
        unsafe {
            if !GUARDED {
                return System.dealloc(block, layout);
            }
            let [size, align, lead] = block.cast::<Record>().sub(1).read_unaligned();
            if [size, align] != [layout.size(), layout.align()]
                || block.add(size).cast::<[u8; 32]>().read() != GUARD
            {
                eprintln!("a block was overrun, or freed with the wrong layout");
                std::process::abort();
            }
            block.write_bytes(JUNK, size);
            System.dealloc(block.sub(lead), outer(layout, lead));
        }
    }
}

#[global_allocator]
static ALLOCATOR: Checking = Checking;
