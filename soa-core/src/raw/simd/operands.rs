//! The columns that a loop walks.
#![allow(unreachable_pub, reason = "the hidden items of public traits name these")]

use crate::raw::memory::layout::CACHE_LINE;
use crate::row::derived::columns::{column, visitor};
use crate::row::{Detour, OptLevel, Pointers, Visit};

/// Where the first row of a loop is, in each sequence that the loop walks.
///
/// # Safety
///
/// `rebase` shows `COLUMNS` columns, always in the same order, and changes only their addresses.
pub unsafe trait Operands: Copy + Detour {
    /// How many columns the loop has to itself.
    const COLUMNS: usize = 0;

    /// That of the first sequence which is of rows.
    const OPT_LEVEL: Option<OptLevel> = None;

    /// As `Pointers::zip`, for those columns.
    #[inline(always)]
    fn rebase(self, _visit: &mut impl Visit) -> Self {
        self
    }

    /// The first row at which each of those columns starts a cache line, or 0 if there is none. It
    /// is less than `CACHE_LINE`.
    #[inline(always)]
    fn first_line_boundary(self) -> usize {
        let starts_lines = |&row: &usize| {
            let mut offsets = 0;
            self.rebase(&mut visitor(
                #[inline(always)]
                |column, address, _| {
                    if column.size != 0 {
                        offsets |= address.addr().wrapping_add(row * column.size) % CACHE_LINE;
                    }
                    address
                },
            ));
            offsets == 0
        };
        (0..CACHE_LINE).find(starts_lines).unwrap_or(0)
    }

    /// # Safety
    ///
    /// Each sequence has at least `rows` rows.
    unsafe fn skip(self, rows: usize) -> Self;
}

/// A value that is the same for all rows.
#[derive(Clone, Copy)]
pub struct Fixed<X>(pub(crate) X);

/// Rows that are only read. Nothing is claimed about them, since a field may be a `Cell` that a
/// closure also reaches another way.
#[derive(Clone, Copy)]
pub struct Shared<P>(pub(crate) P);

/// Rows that the loop has to itself.
#[derive(Clone, Copy)]
pub struct Exclusive<P>(pub(crate) P);

macro_rules! operands {
    ($(
        impl[$($generics:tt)*] $type:ty $(where $level:expr)?, |$this:ident, $rows:pat_param| $skip:expr
        $(, $columns:expr, |$visit:ident| $rebase:expr)?;
    )*) => {$(
        // SAFETY: it shows the columns that it counts, in order.
        unsafe impl<$($generics)*> Operands for $type {
            $(const OPT_LEVEL: Option<OptLevel> = $level;)?
            $(
                const COLUMNS: usize = $columns;

                #[inline(always)]
                fn rebase(self, $visit: &mut impl Visit) -> Self {
                    let $this = self;
                    $rebase
                }
            )?

            #[inline(always)]
            #[allow(unused_unsafe)]
            unsafe fn skip(self, $rows: usize) -> Self {
                let $this = self;
                // SAFETY: the caller's contract.
                unsafe { $skip }
            }
        }
    )*};
}

operands! {
    impl[] (), |nothing, _| nothing;
    impl[X: Copy] Fixed<X>, |value, _| value;
    impl[] usize, |index, rows| index + rows;
    impl[A] *const A, |first, rows| first.add(rows);
    impl[P: Pointers] Shared<P> where Some(P::OPT_LEVEL), |first, rows| Self(first.0.add(rows));
    impl[A] *mut A, |first, rows| first.add(rows), 1, |visit| column(visit, first, first, 1);
    impl[P: Pointers] Exclusive<P> where Some(P::OPT_LEVEL), |first, rows| Self(first.0.add(rows)),
        P::COLUMNS, |visit| Self(first.0.zip(&first.0, visit));
    impl[A: Operands, B: Operands] (A, B)
        where if A::OPT_LEVEL.is_some() { A::OPT_LEVEL } else { B::OPT_LEVEL },
        |pair, rows| (pair.0.skip(rows), pair.1.skip(rows)),
        A::COLUMNS + B::COLUMNS, |visit| (pair.0.rebase(visit), pair.1.rebase(visit));
}
