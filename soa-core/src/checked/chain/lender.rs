//! The one guard of a chain that changes rows.

use core::mem::swap;

use crate::checked::{SoaSliceMut, SoaVec};
use crate::raw::row_ptr::RowPtr;
use crate::row::Soa;

/// Whose rows a chain will change.
pub(super) enum Lender<'a, T: Soa> {
    Owner(&'a mut SoaVec<T>),
    /// A slice cannot tell the rows' owner: see the limits in docs/safety.md.
    Slice(SoaSliceMut<'a, T>),
}

/// Keeps a container empty while its rows are lent. If a thread-local owns it and a closure calls
/// `exit`, its destructor finds no stale row to drop, and frees no memory under another thread.
pub struct Loan<'a, T: Soa> {
    home: &'a mut SoaVec<T>,
    rows: SoaVec<T>,
}

impl<'a, T: Soa> Lender<'a, T> {
    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        match self {
            Self::Owner(rows) => rows.len(),
            Self::Slice(rows) => rows.len,
        }
    }

    /// The first row. Nothing else reaches the rows until the loan is dropped.
    #[inline(always)]
    pub(super) fn lend(self) -> (RowPtr<T>, Option<Loan<'a, T>>) {
        match self {
            Self::Owner(home) => {
                let mut rows = home.take_before_user_code();
                (rows.as_mut_slice().first, Some(Loan { home, rows }))
            }
            Self::Slice(rows) => (rows.first, None),
        }
    }
}

impl<T: Soa> Drop for Loan<'_, T> {
    #[inline(always)]
    fn drop(&mut self) {
        swap(self.home, &mut self.rows);
    }
}
