//! Runs a loop where LLVM can vectorise it. Only speed depends on any of this.
//!
//! - The loop is compiled once for each instruction set, and one is chosen at run time.
//! - For an exclusive loop, each column is a `&mut` parameter of one flat function. Nothing else
//!   tells LLVM that columns do not overlap.
//! - The user's closure is a parameter too, and a loop's body captures nothing else. If it holds at
//!   most two references, LLVM then knows that they can be read before an `if`, and do not overlap.
//! - The user's closure keeps a single call site until LLVM has inlined it: see `Pointers::enter`.

use core::mem::MaybeUninit;

use super::isa::Isa;
#[cfg(avx2_kernel)]
use super::isa::Kernel;
use crate::raw::memory::layout::DANGLING;
use crate::raw::row_ptr::{RowPtr, bytes};
use crate::row::{Pointers, Soa};

type Bytes<'a> = &'a mut [MaybeUninit<u8>];

#[inline(always)]
fn run<T: Soa, B: FnOnce(RowPtr<T>, usize)>(first: T::__Pointers, len: usize, body: B) {
    body(RowPtr(first), len);
}

#[inline(always)]
fn enter<T: Soa, B: FnOnce(RowPtr<T>, usize)>(first: RowPtr<T>, len: usize, body: B) {
    let entry: fn(T::__Pointers, usize, B) = run::<T, B>;
    first.0.enter(&entry, len, body);
}

/// LLVM builds an AVX-512 mask from the tags of a column such as `Option<f32>` one bit at a time,
/// which makes the loop three times slower than with AVX2.
#[inline(always)]
fn suited_to<T: Soa>(first: RowPtr<T>, isa: Isa) -> Isa {
    let mut has_tags = false;
    first.for_each_column(
        #[inline(always)]
        |column, _| has_tags |= column.tagged,
    );
    if has_tags { isa.at_most_avx2() } else { isa }
}

/// Points the first `N` columns of `first` into `starts`.
#[inline(always)]
fn rebase<T: Soa, const N: usize>(first: RowPtr<T>, starts: [*mut u8; N]) -> RowPtr<T> {
    let mut seen = 0;
    first.map(
        #[inline(always)]
        |_, address| {
            seen += 1;
            if seen <= N { starts[seen - 1] } else { address }
        },
    )
}

/// The start and the byte length of the first `N` columns of `len` rows. Any left over are empty.
#[inline(always)]
fn spans<T: Soa, const N: usize>(first: RowPtr<T>, len: usize) -> [(*mut u8, usize); N] {
    let (mut spans, mut seen) = ([(DANGLING.as_ptr(), 0); N], 0);
    first.for_each_column(
        #[inline(always)]
        |column, address| {
            if seen < N {
                spans[seen] = (address, len * column.size);
            }
            seen += 1;
        },
    );
    spans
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
        unsafe fn $name<T: Soa, B: FnOnce(RowPtr<T>, usize)>(
            isa: Isa, first: RowPtr<T>, len: usize, body: B
        ) {
            kernels!(@compile baseline $($column)*);
            // Rust never fuses `a * b + c`, so FMA changes no result. It makes `mul_add` fast.
            #[cfg(avx2_kernel)]
            kernels!(@compile #["avx2,fma,bmi1,bmi2,lzcnt,popcnt"] avx2 $($column)*);
            #[cfg(avx512_kernel)]
            kernels!(
                @compile #["avx512f,avx512vl,avx512bw,avx512dq,bmi1,bmi2,lzcnt,popcnt"]
                avx512 $($column)*
            );

            let [$($column),*] = spans(first, len);
            // SAFETY: the caller has exclusive access to each column that is borrowed here, and
            // columns do not overlap. `Isa` vouches for the instructions.
            unsafe {
                match suited_to(first, isa).kernel() {
                    #[cfg(avx512_kernel)]
                    Kernel::Avx512 => avx512($(bytes($column.0, $column.1),)* first, len, body),
                    #[cfg(avx2_kernel)]
                    Kernel::Avx2 => avx2($(bytes($column.0, $column.1),)* first, len, body),
                    _ => baseline($(bytes($column.0, $column.1),)* first, len, body),
                }
            }
        }
    };
    (@compile $(#[$features:literal])? $name:ident $($column:ident)*) => {
        $(#[target_feature(enable = $features)])?
        #[inline(never)]
        fn $name<T: Soa, B: FnOnce(RowPtr<T>, usize)>($($column: Bytes<'_>,)* first: RowPtr<T>, len: usize, body: B) {
            enter(rebase(first, [$($column.as_mut_ptr().cast()),*]), len, body);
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
pub(crate) fn shared<T: Soa>(
    isa: Isa,
    first: RowPtr<T>,
    len: usize,
    body: impl FnOnce(RowPtr<T>, usize),
) {
    // SAFETY: this kernel borrows no column.
    unsafe { no_columns(isa, first, len, body) }
}

/// Runs `body` on pointers to the same rows as `first`, which LLVM knows not to overlap. Columns
/// past the 128th keep their plain pointers.
///
/// # Safety
///
/// Until this returns, `len` rows from `first` are reached only through what `body` is given.
#[inline(always)]
pub(crate) unsafe fn exclusive<T: Soa>(
    isa: Isa,
    first: RowPtr<T>,
    len: usize,
    body: impl FnOnce(RowPtr<T>, usize),
) {
    // SAFETY: the caller's contract. The conditions are constants, so one kernel is compiled.
    unsafe {
        if const { T::__Pointers::COLUMNS <= 8 } {
            up_to_8(isa, first, len, body);
        } else if const { T::__Pointers::COLUMNS <= 16 } {
            up_to_16(isa, first, len, body);
        } else if const { T::__Pointers::COLUMNS <= 32 } {
            up_to_32(isa, first, len, body);
        } else {
            up_to_128(isa, first, len, body);
        }
    }
}
