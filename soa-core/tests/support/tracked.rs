//! Values that prove that each is dropped exactly once, and a fuse that makes user code panic.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;

thread_local! {
    static LIVE: RefCell<HashSet<u64>> = RefCell::default();
    static NEXT_SERIAL: Cell<u64> = const { Cell::new(0) };
    /// Miri sees a double drop or a late use of the `Box` itself, and hashing is most of its time.
    static COUNT: Cell<usize> = const { Cell::new(0) };
    static FUSE: Cell<Option<u32>> = const { Cell::new(None) };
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
    if cfg!(miri) { COUNT.get() } else { LIVE.with_borrow(HashSet::len) }
}

/// A value on the heap, which fails the test if it is used or dropped after its drop.
#[derive(Debug)]
pub(crate) struct Tracked {
    serial: u64,
    value: std::mem::ManuallyDrop<Box<u32>>,
}

impl Tracked {
    pub(crate) fn new(value: u32) -> Self {
        let mut serial = 0;
        if cfg!(miri) {
            COUNT.set(COUNT.get() + 1);
        } else {
            serial = NEXT_SERIAL.replace(NEXT_SERIAL.get() + 1);
            LIVE.with_borrow_mut(|live| live.insert(serial));
        }
        Self { serial, value: std::mem::ManuallyDrop::new(Box::new(value)) }
    }

    pub(crate) fn get(&self) -> u32 {
        let is_live = cfg!(miri) || LIVE.with_borrow(|live| live.contains(&self.serial));
        assert!(is_live, "used after its drop");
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
        if cfg!(miri) {
            COUNT.set(COUNT.get() - 1);
        } else if !LIVE.with_borrow_mut(|live| live.remove(&self.serial)) {
            // A panic could be mistaken for one that a test expects.
            eprintln!("a value was dropped twice");
            std::process::abort();
        }
        // SAFETY: the serial was live, so this is the first drop.
        unsafe { std::mem::ManuallyDrop::drop(&mut self.value) };
        tick();
    }
}
