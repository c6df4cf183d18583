//! What the test programs share: values that count their drops, and an allocator that checks.
#![allow(dead_code, reason = "each test program uses its own part")]

pub(crate) mod allocator;
pub(crate) mod tracked;

use std::panic::{AssertUnwindSafe, catch_unwind};

/// Whether `body` panics.
pub(crate) fn panics<R>(body: impl FnOnce() -> R) -> bool {
    catch_unwind(AssertUnwindSafe(|| drop(body()))).is_err()
}

/// The message that `body` panics with.
#[track_caller]
pub(crate) fn panic_message<R>(body: impl FnOnce() -> R) -> String {
    let payload = catch_unwind(AssertUnwindSafe(|| drop(body()))).expect_err("it should panic");
    match payload.downcast::<String>() {
        Ok(message) => *message,
        Err(payload) => payload.downcast_ref::<&str>().expect("a panic has text").to_string(),
    }
}

/// An iterator whose size hint is whatever it is told.
pub(crate) struct Lying<I>(pub(crate) I, pub(crate) (usize, Option<usize>));

impl<I: Iterator> Iterator for Lying<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        self.0.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.1
    }
}
