//! The two most used loops, for a build that would pay for each layer of a chain on every row.

use core::mem::MaybeUninit;

use super::SoaSliceMut;
use crate::row::{Mut, Pointers, Soa};

/// One guard for the whole loop.
struct Loan<'a, T: Soa> {
    rows: SoaSliceMut<'a, T>,
    /// Invariant: while a closure runs, the row at this index is in `row`.
    index: usize,
    row: *mut T,
}

impl<T: Soa> Drop for Loan<'_, T> {
    fn drop(&mut self) {
        if self.index < self.rows.len {
            // SAFETY: only the closure can have ended the loop early.
            unsafe { self.rows.first.0.add(self.index).write(self.row) }
        }
    }
}

pub(crate) fn update<T: Soa>(rows: SoaSliceMut<'_, T>, mut change: impl FnMut(&mut T)) {
    let mut room = MaybeUninit::<T>::uninit();
    let mut loan = Loan { rows, index: 0, row: room.as_mut_ptr() };
    while loan.index < loan.rows.len {
        // SAFETY: the slice is exclusive, and the index is in bounds. The copy owns the row until it
        // is written back, and is never dropped.
        unsafe {
            let home = loan.rows.first.0.add(loan.index);
            home.read_into::<false>(loan.row);
            change(&mut *loan.row);
            home.write(loan.row);
        }
        loan.index += 1;
    }
}

pub(crate) fn for_each_mut<T: Soa>(rows: SoaSliceMut<'_, T>, mut visit: impl FnMut(Mut<'_, T>)) {
    let mut index = 0;
    while index < rows.len {
        // SAFETY: the slice is exclusive, the index is in bounds, and `visit` cannot keep the view.
        visit(unsafe { rows.first.0.add(index).row_mut() });
        index += 1;
    }
}
