//! Runs a loop where LLVM can vectorise it. Only speed depends on any of this.
//!
//! - The loop is compiled once for each instruction set, and one is chosen at run time.
//! - For an exclusive loop, each column is a `&mut` parameter of one flat function. Nothing else
//!   tells LLVM that columns do not overlap.
//! - The user's closure is a parameter too, so a body should capture nothing else. If it holds at
//!   most two references, LLVM then knows that they can be read before an `if`, and do not overlap.
//! - The user's closure keeps a single call site until LLVM has inlined it: see `Pointers::enter`.
//!
//! Without an optimiser all that would only cost time to compile, so the loop is called directly.

use core::mem::MaybeUninit;

use super::isa::Isa;
#[cfg(avx2_kernel)]
use super::isa::Kernel;
use super::operands::{Operands, Plain};
use crate::raw::memory::layout::DANGLING;
use crate::raw::row_ptr::{RowPtr, bytes};
use crate::row::{Column, Pointers, Soa, Visit};

/// A loop. It is given the first row, the number of rows and its other operands.
trait Body<T: Soa, X, R>: FnOnce(RowPtr<T>, usize, X) -> R {}

impl<T: Soa, X, R, B: FnOnce(RowPtr<T>, usize, X) -> R> Body<T, X, R> for B {}

type Bytes<'a> = &'a mut [MaybeUninit<u8>];

#[inline(always)]
fn run<T: Soa, X, R, B: Body<T, X, R>>(
    first: T::__Pointers,
    (len, more, body, result): (usize, X, B, &mut MaybeUninit<R>),
) {
    result.write(body(RowPtr(first), len, more));
}

#[inline(always)]
fn rebase<T: Soa, X: Operands>(first: RowPtr<T>, more: X, mut visit: impl Visit) -> (RowPtr<T>, X) {
    (RowPtr(first.0.zip(&first.0, &mut visit)), more.rebase(&mut visit))
}

/// Runs `body` with the first `N` columns pointed into `starts`.
#[inline(always)]
fn enter<T: Soa, X: Operands, R, B: Body<T, X, R>, const N: usize>(
    starts: [*mut u8; N],
    (first, len, more): (RowPtr<T>, usize, X),
    body: B,
) -> R {
    let mut seen = 0;
    let (first, more) = rebase(
        first,
        more,
        #[inline(always)]
        |_, address, _| {
            seen += 1;
            if seen <= N { starts[seen - 1] } else { address }
        },
    );
    let mut result = MaybeUninit::uninit();
    let entry: fn(_, _) = run::<T, X, R, B>;
    first.0.enter(&entry, (len, more, body, &mut result));
    // SAFETY: `enter` has called `run`.
    unsafe { result.assume_init() }
}

/// The start and the byte length of the first `N` columns, of which any left over are empty, and
/// the kernel that suits them.
#[inline(always)]
fn survey<T: Soa, X: Operands, const N: usize>(
    isa: Isa,
    (first, len, more): (RowPtr<T>, usize, X),
) -> ([(*mut u8, usize); N], Isa) {
    let (mut spans, mut seen, mut has_tags) = ([(DANGLING.as_ptr(), 0); N], 0, false);
    rebase(
        first,
        more,
        #[inline(always)]
        |column: Column, address, _| {
            if seen < N {
                spans[seen] = (address, len * column.size);
            }
            seen += 1;
            has_tags |= column.tagged;
            address
        },
    );
    // LLVM builds an AVX-512 mask from the tags of a column such as `Option<f32>` one bit at a
    // time, which makes the loop three times slower than with AVX2.
    (spans, if has_tags { isa.at_most_avx2() } else { isa })
}

/// Defines a kernel for each name. Each has the column parameters of the one before, and more.
macro_rules! kernels {
    ([$($earlier:ident)*]) => {};
    ([$($earlier:ident)*] $name:ident: $($more:ident)*; $($rest:tt)*) => {
        kernels!(@define $name $($earlier)* $($more)*);
        kernels!([$($earlier)* $($more)*] $($rest)*);
    };
    (@define $name:ident $($column:ident)*) => {
        #[inline(always)]
        #[allow(clippy::too_many_arguments, unused_unsafe, unused_variables)]
        unsafe fn $name<T: Soa, X: Operands, R>(
            isa: Isa, rows: (RowPtr<T>, usize, X), body: impl Body<T, X, R>
        ) -> R {
            kernels!(@compile baseline $($column)*);
            // Rust never fuses `a * b + c`, so FMA changes no result. It makes `mul_add` fast.
            #[cfg(avx2_kernel)]
            kernels!(@compile #["avx2,fma,bmi1,bmi2,lzcnt,popcnt"] avx2 $($column)*);
            #[cfg(avx512_kernel)]
            kernels!(
                @compile #["avx512f,avx512vl,avx512bw,avx512dq,bmi1,bmi2,lzcnt,popcnt"]
                avx512 $($column)*
            );

            let ([$($column),*], isa) = survey(isa, rows);
            let (first, len, more) = rows;
            // SAFETY: the caller has exclusive access to each column that is borrowed here, and
            // columns do not overlap. `Isa` vouches for the instructions.
            unsafe {
                $(let $column = bytes($column.0, $column.1);)*
                match isa.kernel() {
                    #[cfg(avx512_kernel)]
                    Kernel::Avx512 => avx512($($column,)* first, len, more, body),
                    #[cfg(avx2_kernel)]
                    Kernel::Avx2 => avx2($($column,)* first, len, more, body),
                    _ => baseline($($column,)* first, len, more, body),
                }
            }
        }
    };
    (@compile $(#[$features:literal])? $name:ident $($column:ident)*) => {
        $(#[target_feature(enable = $features)])?
        #[inline(never)]
        fn $name<T: Soa, X: Operands, R>(
            $($column: Bytes<'_>,)* first: RowPtr<T>, len: usize, more: X, body: impl Body<T, X, R>
        ) -> R {
            enter([$($column.as_mut_ptr().cast()),*], (first, len, more), body)
        }
    };
}

kernels! {
    []
    no_columns: ;
    up_to_8: a0 a1 a2 a3 a4 a5 a6 a7;
    up_to_16: b0 b1 b2 b3 b4 b5 b6 b7;
    up_to_32: c0 c1 c2 c3 c4 c5 c6 c7 d0 d1 d2 d3 d4 d5 d6 d7;
    up_to_128: e0 e1 e2 e3 e4 e5 e6 e7 f0 f1 f2 f3 f4 f5 f6 f7 g0 g1 g2 g3 g4 g5 g6 g7
        h0 h1 h2 h3 h4 h5 h6 h7 i0 i1 i2 i3 i4 i5 i6 i7 j0 j1 j2 j3 j4 j5 j6 j7
        k0 k1 k2 k3 k4 k5 k6 k7 l0 l1 l2 l3 l4 l5 l6 l7 m0 m1 m2 m3 m4 m5 m6 m7
        n0 n1 n2 n3 n4 n5 n6 n7 o0 o1 o2 o3 o4 o5 o6 o7 p0 p1 p2 p3 p4 p5 p6 p7;
}

/// Runs `body` on `first`, and claims nothing about its columns: a field may be a `Cell` that
/// `body` also reaches another way.
#[inline(always)]
pub(crate) fn shared<T: Soa, R>(
    isa: Isa,
    first: RowPtr<T>,
    len: usize,
    body: impl FnOnce(RowPtr<T>, usize, Plain<()>) -> R,
) -> R {
    if cfg!(unoptimised) {
        return body(first, len, Plain(()));
    }
    // SAFETY: this kernel borrows no column.
    unsafe { no_columns(isa, (first, len, Plain(())), body) }
}

/// Runs `body` on pointers to the same places as `first` and `more`, which LLVM knows not to
/// overlap. Columns past the 128th keep their plain pointers.
///
/// # Safety
///
/// Until this returns, `len` rows from `first`, and of the columns of `more`, are reached only
/// through what `body` is given.
#[inline(always)]
pub(crate) unsafe fn exclusive<T: Soa, X: Operands, R>(
    isa: Isa,
    (first, len, more): (RowPtr<T>, usize, X),
    body: impl FnOnce(RowPtr<T>, usize, X) -> R,
) -> R {
    // SAFETY: the caller's contract. The conditions are constants, so one kernel is compiled.
    unsafe {
        if cfg!(unoptimised) {
            body(first, len, more)
        } else if const { T::__Pointers::COLUMNS + X::COLUMNS <= 8 } {
            up_to_8(isa, (first, len, more), body)
        } else if const { T::__Pointers::COLUMNS + X::COLUMNS <= 16 } {
            up_to_16(isa, (first, len, more), body)
        } else if const { T::__Pointers::COLUMNS + X::COLUMNS <= 32 } {
            up_to_32(isa, (first, len, more), body)
        } else {
            up_to_128(isa, (first, len, more), body)
        }
    }
}
