//! Copies what a `&T` parameter points to, if that is cheap.
#![allow(unsafe_code)]

use core::marker::PhantomData;
use core::mem::MaybeUninit;

/// Room for a copy. It is untyped, so that a large `T` takes no stack in a debug build.
///
/// A type that needs more alignment holds SIMD vectors. A loop that reads those stays scalar, and
/// there a copy can turn a choice between two addresses into a mispredicted branch.
#[repr(align(8))]
pub struct Room(#[expect(dead_code, reason = "reached by pointer")] MaybeUninit<[u8; 128]>);

/// An empty room.
#[inline(always)]
pub fn room() -> Room {
    Room(MaybeUninit::uninit())
}

/// A `&T` parameter. `F` is `fn(&()) -> R`, with the result's type as the function spells it.
pub struct Parameter<'a, T: ?Sized, F>(pub &'a T, pub PhantomData<F>);

/// Holds unless the result has an elided lifetime, even a hidden one as in `-> Iter<f32>`: `R`
/// cannot name the argument's lifetime.
pub trait BorrowsNothing {}

impl<R> BorrowsNothing for fn(&()) -> R {}

impl<'a, T: Copy, F: BorrowsNothing> Parameter<'a, T, F> {
    /// A `Copy` type holds no cell, so the copy keeps the original's value while both are borrowed.
    #[inline(always)]
    pub fn __soa_copy_to(self, room: &'a mut Room) -> &'a T {
        // A type with no size may stand for foreign memory, whose address matters.
        if const {
            size_of::<T>() != 0
                && size_of::<T>() <= size_of::<Room>()
                && align_of::<T>() <= align_of::<Room>()
        } {
            let copy = (&raw mut *room).cast::<T>();
            // SAFETY: the value fits the room, which stays borrowed for `'a`.
            unsafe {
                copy.write(*self.0);
                &*copy
            }
        } else {
            self.0
        }
    }
}

/// Leaves a parameter where it is, if it is not `Copy` or the result may borrow from it.
pub trait OtherParameter<'a, T: ?Sized> {
    /// The same reference.
    fn __soa_copy_to(self, room: &mut Room) -> &'a T;
}

impl<'a, T: ?Sized, F> OtherParameter<'a, T> for Parameter<'a, T, F> {
    #[inline(always)]
    fn __soa_copy_to(self, _: &mut Room) -> &'a T {
        self.0
    }
}
