//! What a loop takes besides its own rows.

use crate::row::columns::column;
use crate::row::{Pointers, Visit};

/// Further parameters of a kernel.
///
/// # Safety
///
/// `rebase` shows `COLUMNS` columns, always in the same order, and changes only their addresses.
#[allow(unreachable_pub, reason = "a public trait has it as a bound")]
pub unsafe trait Operands: Copy {
    /// How many columns of it the loop has to itself. They are as long as the loop's own.
    const COLUMNS: usize = 0;

    /// As `Pointers::zip`, for those columns.
    #[inline(always)]
    fn rebase(self, _visit: &mut impl Visit) -> Self {
        self
    }
}

/// A value of which the kernel is told nothing.
#[derive(Clone, Copy)]
pub struct Plain<X>(pub(crate) X);

// SAFETY: it shows no column.
unsafe impl<X: Copy> Operands for Plain<X> {}

/// The columns of other rows, which the loop has to itself.
#[derive(Clone, Copy)]
pub struct Exclusive<P>(pub(crate) P);

// SAFETY: the contract of `Pointers`.
unsafe impl<P: Pointers> Operands for Exclusive<P> {
    const COLUMNS: usize = P::COLUMNS;

    #[inline(always)]
    fn rebase(self, visit: &mut impl Visit) -> Self {
        Self(self.0.zip(&self.0, visit))
    }
}

// SAFETY: it shows its one column.
unsafe impl<A> Operands for *mut A {
    const COLUMNS: usize = 1;

    #[inline(always)]
    fn rebase(self, visit: &mut impl Visit) -> Self {
        column(visit, self, self, 1)
    }
}

// SAFETY: it shows the columns of both, in order.
unsafe impl<A: Operands, B: Operands> Operands for (A, B) {
    const COLUMNS: usize = A::COLUMNS + B::COLUMNS;

    #[inline(always)]
    fn rebase(self, visit: &mut impl Visit) -> Self {
        (self.0.rebase(visit), self.1.rebase(visit))
    }
}
