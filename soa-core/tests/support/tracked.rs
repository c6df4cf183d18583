//! Values that prove that each is dropped exactly once, and a fuse that makes user code panic.

use std::cell::{Cell, RefCell};

thread_local! {
    /// Not a hash set, which takes most of a test's time unless it is optimised.
    static SLOTS: RefCell<Vec<Slot>> = const { RefCell::new(Vec::new()) };
    static FIRST_FREE: Cell<Option<usize>> = const { Cell::new(None) };
    static NEXT_SERIAL: Cell<u64> = const { Cell::new(0) };
    static COUNT: Cell<usize> = const { Cell::new(0) };
    static FUSE: Cell<Option<u32>> = const { Cell::new(None) };
}

enum Slot {
    Live { serial: u64 },
    Free { next: Option<usize> },
}

/// What the fuse panics with.
pub(crate) struct Blown;

/// Makes the call of `tick` that follows `calls` others panic. `None` disarms it.
pub(crate) fn set_fuse(calls: Option<u32>) {
    FUSE.set(calls);
}

/// Called by every closure, `Clone` and `Drop` under test.
pub(crate) fn tick() {
    match FUSE.get() {
        Some(0) if !std::thread::panicking() => {
            FUSE.set(None);
            std::panic::resume_unwind(Box::new(Blown));
        }
        calls => FUSE.set(calls.map(|calls| calls.saturating_sub(1))),
    }
}

/// How many `Tracked` this thread has made and not dropped.
pub(crate) fn live() -> usize {
    COUNT.get()
}

/// A value on the heap, which fails the test if it is used or dropped after its drop.
#[derive(Debug)]
pub(crate) struct Tracked {
    slot: usize,
    serial: u64,
    value: std::mem::ManuallyDrop<Box<u32>>,
}

impl Tracked {
    pub(crate) fn new(value: u32) -> Self {
        COUNT.set(COUNT.get() + 1);
        let serial = NEXT_SERIAL.replace(NEXT_SERIAL.get() + 1);
        let slot = SLOTS.with_borrow_mut(|slots| {
            let slot = FIRST_FREE.get().unwrap_or_else(|| {
                slots.push(Slot::Free { next: None });
                slots.len() - 1
            });
            let Slot::Free { next } = slots[slot] else { unreachable!() };
            FIRST_FREE.set(next);
            slots[slot] = Slot::Live { serial };
            slot
        });
        Self { slot, serial, value: std::mem::ManuallyDrop::new(Box::new(value)) }
    }

    fn is_live(&self) -> bool {
        SLOTS.with_borrow(|slots| {
            matches!(slots.get(self.slot), Some(&Slot::Live { serial }) if serial == self.serial)
        })
    }

    pub(crate) fn get(&self) -> u32 {
        assert!(self.is_live(), "used after its drop");
        **self.value
    }
}

impl Clone for Tracked {
    fn clone(&self) -> Self {
        tick();
        Self::new(self.get())
    }
}

impl PartialEq for Tracked {
    fn eq(&self, other: &Self) -> bool {
        self.get() == other.get()
    }
}

impl Drop for Tracked {
    #[allow(unsafe_code)]
    fn drop(&mut self) {
        if !self.is_live() {
            // A panic could be mistaken for one that a test expects.
            eprintln!("a value was dropped twice");
            std::process::abort();
        }
        COUNT.set(COUNT.get() - 1);
        let next = FIRST_FREE.replace(Some(self.slot));
        SLOTS.with_borrow_mut(|slots| slots[self.slot] = Slot::Free { next });
        // SAFETY: the serial was live, so this is the first drop.
        unsafe { std::mem::ManuallyDrop::drop(&mut self.value) };
        tick();
    }
}
