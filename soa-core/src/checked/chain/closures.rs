//! How a stage calls its closure: through `&mut` on one thread, or through `&` on many.
//!
//! Each `call` needs a closure that is live, and that only other `call`s of a `Parallel` are using.

use core::ops::Deref;

use super::sources::{Item, Items};

/// Marks a chain that runs on the calling thread, and wraps each of its closures.
#[derive(Clone, Copy, Debug)]
pub struct Serial<F = ()>(pub(super) F);

/// Marks a chain that runs on rayon's threads, and wraps each of its closures.
#[cfg(feature = "rayon")]
#[derive(Clone, Copy, Debug)]
pub struct Parallel<F = ()>(pub(super) F);

/// Stands for the closure of [`cloned`](super::Chain::cloned).
#[derive(Clone, Copy, Debug)]
pub struct Cloning(pub(super) ());

/// Stands for the closure of [`copied`](super::Chain::copied).
#[derive(Clone, Copy, Debug)]
pub struct Copying(pub(super) ());

/// A closure that takes the item of `P`.
#[allow(clippy::missing_safety_doc, reason = "stated once, above")]
pub trait Take<P: for<'r> Items<'r>, R> {
    unsafe fn call<'r>(this: *mut Self, item: Item<'r, P>) -> R
    where
        P: 'r;
}

/// A closure that looks at the item of `P`.
#[allow(clippy::missing_safety_doc, reason = "stated once, above")]
pub trait Look<P: for<'r> Items<'r>, R> {
    unsafe fn call<'r>(this: *mut Self, item: &Item<'r, P>) -> R
    where
        P: 'r;
}

macro_rules! calls {
    ($wrapper:ident: $kind:ident) => {
        calls!($wrapper: $kind, Take);
        calls!($wrapper: $kind, Look &);
    };
    ($wrapper:ident: $kind:ident, $name:ident $($borrow:tt)?) => {
        impl<P: for<'r> Items<'r>, R, F: $kind($($borrow)? Item<'_, P>) -> R> $name<P, R>
            for $wrapper<F>
        {
            #[inline(always)]
            unsafe fn call<'r>(this: *mut Self, item: $($borrow)? Item<'r, P>) -> R
            where
                P: 'r,
            {
                // SAFETY: the caller's contract. An `Fn` is borrowed shared.
                unsafe { ((*this).0)(item) }
            }
        }
    };
}

calls!(Serial: FnMut);
#[cfg(feature = "rayon")]
calls!(Parallel: Fn);

impl<P: for<'r> Items<'r, Item: Deref<Target = R>>, R: Clone> Take<P, R> for Cloning {
    #[inline(always)]
    unsafe fn call<'r>(_: *mut Self, item: Item<'r, P>) -> R
    where
        P: 'r,
    {
        R::clone(&item)
    }
}

impl<P: for<'r> Items<'r, Item: Deref<Target = R>>, R: Copy> Take<P, R> for Copying {
    #[inline(always)]
    unsafe fn call<'r>(_: *mut Self, item: Item<'r, P>) -> R
    where
        P: 'r,
    {
        *item
    }
}
