//! `[T; N]` as a row of `N` columns: what the derive would generate for it.
//!
//! Each `unsafe` block does for every element what its method's contract allows for the row.
#![allow(unsafe_code)]

use core::fmt::{self, Debug, Formatter};
use core::mem::MaybeUninit;

use super::columns::{Column, column, start, start_mut, visitor};
use super::fields::{address, fetch, read, slice, slice_mut, store};
use super::staging::{slot, stage, write_back};
use crate::row::{
    ArrayColumns, ArrayColumnsMut, ArrayMut, ArrayRef, ColumnsView, ColumnsViewMut, RowMut, RowRef,
    Soa,
};
use crate::row::{
    CloneRow, Cloner, CompareRow, FormatRow, Lengths, Pointers, Views, Visit, WholeRow,
};

/// How many elements `unrolled!` spells out.
const PIECE: usize = 64;
/// How many elements are treated piece by piece. Any more are left to a loop.
const UNROLLED: usize = 4 * PIECE;
/// How many elements are not `Column::late`.
const EARLY: usize = 16;

/// Repeats statements for each element of the piece at `FIRST`, in the caller's own scope. LLVM
/// unrolls a loop too late to keep the elements in registers.
macro_rules! unrolled {
    (|$index:ident| $($statements:tt)*) => {
        unrolled!(@each $index { $($statements)* }
            0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31
            32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47
            48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63
        );
    };
    (@each $index:ident $statements:tt $($number:literal)*) => {
        $(unrolled!(@one $index $number $statements);)*
    };
    (@one $index:ident $number:literal { $(let $local:ident $(= $value:expr)?;)* => $body:expr }) => {
        $(let mut $local $(= $value)?;)*
        if const { FIRST + $number < N } {
            let $index: usize = const { FIRST + $number };
            $body;
        }
    };
}

/// Calls `$function` for each piece that the array has. Each call is given the later ones, and the
/// last `$innermost`, as a closure that takes `$state`.
macro_rules! nested {
    ($function:ident $arguments:tt, |$state:pat_param| $innermost:expr) => {
        nested!(@from [0 1 2 3] $function $arguments, |$state| $innermost)
    };
    (@from [] $function:ident $arguments:tt, |$state:pat_param| $innermost:expr) => { $innermost };
    (@from [$piece:literal $($later:literal)*] $function:ident ($($argument:expr),*), |$state:pat_param| $innermost:expr) => {
        if const { $piece * PIECE < N } {
            $function::<T, N, { $piece * PIECE }>($($argument,)* #[inline(always)] |$state| {
                nested!(@from [$($later)*] $function ($($argument),*), |$state| $innermost)
            })
        } else {
            $innermost
        }
    };
}

#[inline(always)]
fn each_element<const N: usize>(mut visit: impl FnMut(usize)) {
    #[inline(always)]
    fn piece<const N: usize, const FIRST: usize>(visit: &mut impl FnMut(usize)) {
        unrolled!(|index| => (*visit)(index));
    }

    macro_rules! pieces {
        ($($piece:literal)*) => {$(
            if const { $piece * PIECE < N } {
                piece::<N, { $piece * PIECE }>(&mut visit);
            }
        )*};
    }
    pieces!(0 1 2 3);
    let mut index = UNROLLED;
    while index < N {
        visit(index);
        index += 1;
    }
}

macro_rules! each_element {
    (|$index:ident| $body:expr) => {
        each_element::<N>(
            #[inline(always)]
            |$index| $body,
        )
    };
}

/// As `Pointers::write_after`, for one piece.
#[inline(always)]
#[allow(unused_mut, unused_variables, unused_assignments, reason = "guards are only dropped")]
unsafe fn write_piece_after<T, const N: usize, const FIRST: usize>(
    homes: &[*mut T; N],
    first: *const T,
    body: impl FnOnce(()),
) {
    // SAFETY: the caller's contract.
    unsafe {
        unrolled!(|index| let guard; => guard = write_back(homes[index], first.add(index)));
        body(());
    }
}

/// As `Pointers::staged`, for one piece.
#[inline(always)]
#[allow(unused_mut)]
unsafe fn stage_piece<T, const N: usize, const FIRST: usize>(
    places: &mut [*mut T; N],
    body: impl FnOnce(&mut [*mut T; N]),
) {
    // SAFETY: the caller's contract. Each slot is declared before its guard, so outlives it.
    unsafe {
        unrolled!(|index| let room = slot(); let guard; => {
            guard = stage(places[index], &raw mut room);
            places[index] = guard.address();
        });
        body(places);
    }
}

/// `core::array::from_fn`, unrolled. If `element` panics, the earlier ones leak.
#[inline(always)]
fn build<E, const N: usize>(mut element: impl FnMut(usize) -> E) -> [E; N] {
    let mut array = MaybeUninit::<[E; N]>::uninit();
    let first = array.as_mut_ptr().cast::<E>();
    // SAFETY: each of the `N` elements is written.
    unsafe {
        each_element!(|index| first.add(index).write(element(index)));
        array.assume_init()
    }
}

macro_rules! build {
    (|$index:ident| $element:expr) => {
        build(
            #[inline(always)]
            |$index| $element,
        )
    };
}

/// A pointer to each element.
pub struct ArrayPointers<T, const N: usize>([*mut T; N]);

impl<T, const N: usize> Copy for ArrayPointers<T, N> {}

impl<T, const N: usize> Clone for ArrayPointers<T, N> {
    #[inline(always)]
    fn clone(&self) -> Self {
        *self
    }
}

// SAFETY: the pointers are an array's.
unsafe impl<T, const N: usize> Soa for [T; N] {
    type __Pointers = ArrayPointers<T, N>;
}

impl<'a, T, const N: usize> Views<'a> for [T; N] {
    type Ref = ArrayRef<'a, T, N>;
    type Mut = ArrayMut<'a, T, N>;
    type Columns = ArrayColumns<'a, T, N>;
    type ColumnsMut = ArrayColumnsMut<'a, T, N>;
    type HotRef = ArrayRef<'a, T, N>;
    type HotMut = ArrayMut<'a, T, N>;
}

/// Stores back the elements of a lent array that have no guard of their own.
struct WriteBackRest<'a, T, const N: usize>(&'a [*mut T; N], *const T);

impl<T, const N: usize> Drop for WriteBackRest<'_, T, N> {
    #[inline(always)]
    fn drop(&mut self) {
        for index in UNROLLED..N {
            // SAFETY: only `write_after` makes one.
            unsafe { store(self.0[index], self.1.add(index)) }
        }
    }
}

// SAFETY: it holds only pointers, and treats each as a derived row does a field's.
unsafe impl<T, const N: usize> Pointers for ArrayPointers<T, N> {
    type Row = [T; N];

    const COLUMNS: usize = N;
    const HAS_RECORDS: bool = false;
    const IS_OPEN: bool = true;

    #[inline(always)]
    unsafe fn add(&self, rows: usize) -> Self {
        // SAFETY: the caller's contract.
        unsafe { Self(build!(|index| self.0[index].add(rows))) }
    }

    #[inline(always)]
    fn zip(&self, other: &Self, visit: &mut impl Visit) -> Self {
        Self(build!(|index| {
            let mut marking = visitor(
                #[inline(always)]
                |column, this, other| {
                    (*visit)(Column { late: index >= EARLY, ..column }, this, other)
                },
            );
            column(&mut marking, self.0[index], other.0[index], 1)
        }))
    }

    #[inline(always)]
    unsafe fn row<'a>(&self) -> ArrayRef<'a, T, N> {
        // SAFETY: the caller's contract.
        unsafe { ArrayRef(build!(|index| &*self.0[index])) }
    }

    #[inline(always)]
    unsafe fn row_mut<'a>(&self) -> ArrayMut<'a, T, N> {
        // SAFETY: the caller's contract.
        unsafe { ArrayMut(build!(|index| &mut *{ self.0[index] })) }
    }

    #[inline(always)]
    unsafe fn hot<'a>(&self) -> ArrayRef<'a, T, N> {
        // SAFETY: the caller's contract.
        unsafe { self.row() }
    }

    #[inline(always)]
    unsafe fn hot_mut<'a>(&self) -> ArrayMut<'a, T, N> {
        // SAFETY: the caller's contract.
        unsafe { self.row_mut() }
    }

    #[inline(always)]
    unsafe fn columns<'a>(&self, len: usize) -> ArrayColumns<'a, T, N> {
        // SAFETY: the caller's contract.
        unsafe { ArrayColumns(build!(|index| slice(self.0[index], len))) }
    }

    #[inline(always)]
    unsafe fn columns_mut<'a>(&self, len: usize) -> ArrayColumnsMut<'a, T, N> {
        // SAFETY: the caller's contract.
        unsafe { ArrayColumnsMut(build!(|index| slice_mut(self.0[index], len))) }
    }

    #[inline(always)]
    unsafe fn read(&self) -> [T; N] {
        // SAFETY: the caller's contract.
        unsafe { build!(|index| read(self.0[index])) }
    }

    #[inline(always)]
    unsafe fn read_into<const ALIAS: bool>(&self, row: *mut [T; N]) {
        // SAFETY: the caller's contract.
        unsafe {
            each_element!(|index| fetch::<ALIAS, T>(self.0[index], row.cast::<T>().add(index)))
        }
    }

    #[inline(always)]
    unsafe fn write(&self, row: *const [T; N]) {
        // SAFETY: the caller's contract.
        unsafe { each_element!(|index| store(self.0[index], row.cast::<T>().add(index))) }
    }

    #[inline(always)]
    #[allow(unused_variables, unused_assignments, reason = "the guard is only dropped")]
    unsafe fn write_after(&self, row: *const [T; N], body: impl FnOnce()) {
        let first = row.cast::<T>();
        let rest;
        if const { N > UNROLLED } {
            rest = WriteBackRest(&self.0, first);
        }
        // SAFETY: the caller's contract.
        unsafe { nested!(write_piece_after(&self.0, first), |()| body()) }
    }

    #[inline(always)]
    unsafe fn staged(&self, body: impl FnOnce(&Self)) {
        let places = &mut { self.0 };
        // SAFETY: the caller's contract.
        unsafe { nested!(stage_piece(places), |places| body(&Self(*places))) }
    }
}

// SAFETY: the pointers are the view's own references.
unsafe impl<'a, T, const N: usize> RowRef<'a> for ArrayRef<'a, T, N> {
    type Row = [T; N];

    #[inline(always)]
    fn __pointers(&self) -> ArrayPointers<T, N> {
        ArrayPointers(build!(|index| address(self.0[index])))
    }
}

// SAFETY: as above.
unsafe impl<'a, T, const N: usize> RowMut<'a> for ArrayMut<'a, T, N> {
    type Row = [T; N];

    #[inline(always)]
    fn __pointers(&self) -> ArrayPointers<T, N> {
        ArrayPointers(build!(|index| address::<T>(self.0[index])))
    }

    #[inline(always)]
    fn __pointers_mut(&mut self) -> ArrayPointers<T, N> {
        ArrayPointers(build!(|index| &raw mut *self.0[index]))
    }
}

// SAFETY: as above, and every slice's length is noted.
unsafe impl<'a, T, const N: usize> ColumnsView<'a> for ArrayColumns<'a, T, N> {
    type Row = [T; N];

    #[inline]
    fn __pointers(&mut self, lengths: &mut Lengths) -> ArrayPointers<T, N> {
        ArrayPointers(build!(|index| start(self.0[index], lengths)))
    }
}

// SAFETY: as above.
unsafe impl<'a, T, const N: usize> ColumnsViewMut<'a> for ArrayColumnsMut<'a, T, N> {
    type Row = [T; N];

    #[inline]
    fn __pointers(&mut self, lengths: &mut Lengths) -> ArrayPointers<T, N> {
        ArrayPointers(build!(|index| start_mut(self.0[index], lengths)))
    }
}

// SAFETY: it does not claim to be bitwise.
unsafe impl<T: Clone, const N: usize> CloneRow for [T; N] {
    const __BITWISE: bool = false;

    #[inline]
    unsafe fn __clone(row: &ArrayPointers<T, N>) -> Self {
        // SAFETY: the caller's contract.
        unsafe { row.row() }.0.map(T::clone)
    }
}

// SAFETY: it clones.
unsafe impl<T: Clone, const N: usize> WholeRow for [T; N] {
    const __CLONER: Cloner<Self> = Some(Self::__clone);
}

// These two go through a clone, because `[T; N]: Debug` does not imply `T: Debug`.
// SAFETY: it only reads the row.
unsafe impl<T: Clone, const N: usize> FormatRow for [T; N] {
    unsafe fn __fmt(row: &ArrayPointers<T, N>, out: &mut Formatter<'_>) -> fmt::Result
    where
        Self: Debug,
    {
        // SAFETY: the caller's contract.
        unsafe { Self::__clone(row) }.fmt(out)
    }
}

// SAFETY: it only reads the rows.
unsafe impl<T: Clone, const N: usize> CompareRow for [T; N] {
    #[inline]
    unsafe fn __eq(row: &ArrayPointers<T, N>, other: &ArrayPointers<T, N>) -> bool
    where
        Self: PartialEq,
    {
        // SAFETY: the caller's contract.
        unsafe { Self::__eq_value(row, &Self::__clone(other)) }
    }

    #[inline]
    unsafe fn __eq_value(row: &ArrayPointers<T, N>, other: &Self) -> bool
    where
        Self: PartialEq,
    {
        // SAFETY: the caller's contract.
        unsafe { Self::__clone(row) == *other }
    }
}
