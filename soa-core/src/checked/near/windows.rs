//! Moves a window along several lists at once, with one bounds check for the whole way.
//!
//! A check in each step would be an early exit, and LLVM would not keep a tile's rows in registers.

use core::array;
use core::ops::Range;

use crate::raw::simd::lanes::WIDTH;
use crate::raw::transposed::Strip;

/// A list, or an array or a pair of them.
///
/// # Safety
///
/// `read` is sound for each index below `shortest`.
pub(crate) unsafe trait Lists: Copy {
    type Values;

    fn shortest(self) -> usize;

    unsafe fn read(self, index: usize) -> Self::Values;
}

macro_rules! lists {
    ($(
        impl[$($generics:tt)*] $lists:ty, gives $values:ty,
        |$this:ident| $shortest:expr, |$index:ident| $read:expr;
    )*) => {$(
        // SAFETY: it reads only the lists whose lengths it takes.
        unsafe impl<$($generics)*> Lists for $lists {
            type Values = $values;

            #[inline(always)]
            fn shortest(self) -> usize {
                let $this = self;
                $shortest
            }

            #[inline(always)]
            unsafe fn read(self, $index: usize) -> $values {
                let $this = self;
                // SAFETY: the caller's contract.
                unsafe { $read }
            }
        }
    )*};
}

lists! {
    impl[V: Copy] &[V], gives V, |list| list.len(), |index| *list.as_ptr().add(index);
    impl[V: Copy] Strip<'_, V>, gives V, |list| list.len(), |index| Strip::read(&list, index);
    impl[A: Lists, B: Lists] (A, B), gives (A::Values, B::Values),
        |pair| pair.0.shortest().min(pair.1.shortest()),
        |index| (pair.0.read(index), pair.1.read(index));
    impl[L: Lists, const N: usize] [L; N], gives [L::Values; N],
        |all| all.iter().fold(usize::MAX, |least, list| least.min(list.shortest())),
        |index| array::from_fn(#[inline(always)] |place| all[place].read(index));
}

/// Invariant: each list has `WIDTH` values from `start` on.
pub(crate) struct Window<L> {
    lists: L,
    start: usize,
}

impl<L: Lists> Window<L> {
    #[inline(always)]
    pub(crate) fn start(&self) -> usize {
        self.start
    }

    #[inline(always)]
    pub(crate) fn get(&self, lane: usize) -> L::Values {
        assert!(lane < WIDTH);
        // SAFETY: the invariant.
        unsafe { self.lists.read(self.start.wrapping_add(lane)) }
    }
}

/// Shows `visit` the window at each of `starts`.
#[inline(always)]
pub(crate) fn slide<L: Lists>(lists: L, starts: Range<usize>, mut visit: impl FnMut(Window<L>)) {
    let Range { mut start, end } = starts;
    assert!(lists.shortest().checked_sub(WIDTH).is_some_and(|last| end <= last));
    while start < end {
        visit(Window { lists, start });
        start += 1;
    }
}
