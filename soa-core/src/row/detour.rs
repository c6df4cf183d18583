//! Keeps a closure to a single call site until LLVM has inlined it.
//!
//! LLVM inlines a large closure only if it has one call site, and each instruction set or size of
//! block would add one. So loops call it by way of a function pointer in memory. LLVM cannot see
//! through that until it has optimised the target with the closure in it, and then copies both.

/// Any type. Use one whose bounds imply this trait: rustc's own inliner cannot resolve the call
/// then, and would else remove the detour first.
pub trait Detour {
    /// Calls `entry`.
    ///
    /// `R` should be `()` or a `bool`. LLVM does not inline an indirect call that returns a pair,
    /// such as an `Option<usize>`, into a function with other target features.
    #[inline]
    fn __enter<A, R>(entry: &fn(A) -> R, argument: A) -> R {
        entry(argument)
    }

    /// Gives back a function pointer, for a call with several arguments.
    #[inline]
    fn __hide<F: Copy>(entry: &F) -> F {
        *entry
    }
}

impl<W> Detour for W {}

/// Calls `body` from what stays its one call site, however often this is written.
#[inline(always)]
pub(crate) fn detour<W: Detour, A, R, B: FnMut(A) -> R>(body: &mut B, argument: A) -> R {
    #[inline(always)]
    fn call<A, R, B: FnMut(A) -> R>((body, argument): (&mut B, A)) -> R {
        (*body)(argument)
    }

    let entry: fn(_) -> R = call::<A, R, B>;
    W::__enter(&entry, (body, argument))
}
