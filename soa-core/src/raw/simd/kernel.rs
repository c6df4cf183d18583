//! Runs a loop where LLVM can vectorise it. Only speed depends on any of this.
//!
//! - The loop is compiled once for each instruction set, and one is chosen at run time.
//! - Each column that the loop has to itself is a `&mut` parameter of one flat function. Nothing else
//!   tells LLVM that columns do not overlap.
//! - The user's closure is a parameter too, so a body should capture nothing else. If it holds at
//!   most two references, LLVM then knows that they can be read before an `if`, and do not overlap.
//! - The user's closure keeps a single call site until LLVM has inlined it: see `row::detour`.
//!
//! Without an optimiser all that would only cost time to compile, so the loop is called directly.

use core::mem::MaybeUninit;

use super::isa::Isa;
#[cfg(avx2_kernel)]
use super::isa::Kernel;
use super::operands::Operands;
use crate::raw::memory::layout::DANGLING;
use crate::raw::row_ptr::bytes;
use crate::row::derived::columns::visitor;
use crate::row::{Column, OptLevel};

/// The columns of the largest kernel.
const MOST_PARAMETERS: usize = 128;

/// A loop. It is given its columns, the number of rows and its other input.
trait Body<X, I, R>: FnOnce(X, usize, I) -> R {}

impl<X, I, R, B: FnOnce(X, usize, I) -> R> Body<X, I, R> for B {}

type Bytes<'a> = &'a mut [MaybeUninit<u8>];

#[inline(always)]
fn call<X, I, R, B: Body<X, I, R>>(
    (columns, len, input, body, result): (X, usize, I, B, &mut MaybeUninit<R>),
) {
    result.write(body(columns, len, input));
}

/// Where there are too many columns, a long array must not crowd out the fields after it.
#[inline(always)]
fn is_left_out<X: Operands>(column: Column) -> bool {
    X::COLUMNS > MOST_PARAMETERS && column.late
}

/// Runs `body` with the first `N` columns pointed into `starts`.
#[inline(always)]
fn enter<X: Operands, I, R, B: Body<X, I, R>, const N: usize>(
    starts: [*mut u8; N],
    (columns, len, input): (X, usize, I),
    body: B,
) -> R {
    let mut seen = 0;
    let columns = columns.rebase(&mut visitor(
        #[inline(always)]
        |column, address, _| {
            if is_left_out::<X>(column) {
                return address;
            }
            seen += 1;
            if seen <= N { starts[seen - 1] } else { address }
        },
    ));
    let mut result = MaybeUninit::uninit();
    let entry: fn(_) = call::<X, I, R, B>;
    X::__enter(&entry, (columns, len, input, body, &mut result));
    // SAFETY: `__enter` has run `call`.
    unsafe { result.assume_init() }
}

/// The start and the byte length of the first `N` columns, of which any left over are empty, and
/// the kernel that suits them.
#[inline(always)]
fn survey<X: Operands, const N: usize>(
    isa: Isa,
    columns: X,
    len: usize,
) -> ([(*mut u8, usize); N], Isa) {
    let (mut spans, mut seen, mut has_tags) = ([(DANGLING.as_ptr(), 0); N], 0, false);
    columns.rebase(&mut visitor(
        #[inline(always)]
        |column: Column, address, _| {
            if seen < N && !is_left_out::<X>(column) {
                spans[seen] = (address, len * column.size);
                seen += 1;
            }
            has_tags |= column.tagged;
            address
        },
    ));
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
        unsafe fn $name<X: Operands, I, R, B: Body<X, I, R>, const IN_PLACE: bool>(
            isa: Isa, columns: X, len: usize, input: I, body: B
        ) -> R {
            kernels!(@compile always in_place $($column)*);
            kernels!(@compile never baseline $($column)*);
            // Rust never fuses `a * b + c`, so FMA changes no result. It makes `mul_add` fast.
            #[cfg(avx2_kernel)]
            kernels!(@compile #["avx2,fma,bmi1,bmi2,lzcnt,popcnt"] never avx2 $($column)*);
            #[cfg(avx512_kernel)]
            kernels!(
                @compile #["avx512f,avx512vl,avx512bw,avx512dq,bmi1,bmi2,lzcnt,popcnt"]
                never avx512 $($column)*
            );

            let ([$($column),*], isa) = survey(isa, columns, len);
            // SAFETY: the caller has exclusive access to each column that is borrowed here, and
            // columns do not overlap. `Isa` vouches for the instructions.
            unsafe {
                $(let $column = bytes($column.0, $column.1);)*
                if const { IN_PLACE } {
                    // rustc would inline it at once, and forget what its parameters promise.
                    let entry: fn($(kernels!(@any $column),)* _, _, _, _) -> _ = in_place;
                    X::__hide(&entry)($($column,)* columns, len, input, body)
                } else {
                    match isa.kernel() {
                        #[cfg(avx512_kernel)]
                        Kernel::Avx512 => avx512($($column,)* columns, len, input, body),
                        #[cfg(avx2_kernel)]
                        Kernel::Avx2 => avx2($($column,)* columns, len, input, body),
                        _ => baseline($($column,)* columns, len, input, body),
                    }
                }
            }
        }
    };
    (@any $column:ident) => { _ };
    (@compile $(#[$features:literal])? $inline:ident $name:ident $($column:ident)*) => {
        $(#[target_feature(enable = $features)])?
        #[inline($inline)]
        fn $name<X: Operands, I, R>(
            $($column: Bytes<'_>,)* columns: X, len: usize, input: I, body: impl Body<X, I, R>
        ) -> R {
            enter([$($column.as_mut_ptr().cast()),*], (columns, len, input), body)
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

/// Runs `body` on pointers to the same places as `columns`. LLVM knows that up to 128 of those
/// which it has to itself do not overlap.
///
/// # Safety
///
/// Until this returns, `len` rows of those are reached only through what `body` is given.
#[inline(always)]
pub(crate) unsafe fn run<X: Operands, I, R>(
    isa: Isa,
    columns: X,
    len: usize,
    input: I,
    body: impl FnOnce(X, usize, I) -> R,
) -> R {
    // SAFETY: the caller's contract.
    unsafe { choose::<X, I, R, _, false>(isa, columns, len, input, body) }
}

/// As `run`, for one row of each sequence. It is inlined, so it costs nothing to start.
#[inline(always)]
pub(crate) unsafe fn in_place<X: Operands, R>(row: X, body: impl FnOnce(X) -> R) -> R {
    // SAFETY: the caller's contract.
    unsafe {
        choose::<X, (), R, _, true>(
            Isa::BASELINE,
            row,
            1,
            (),
            #[inline(always)]
            move |row, _, ()| body(row),
        )
    }
}

#[inline(always)]
unsafe fn choose<X: Operands, I, R, B: Body<X, I, R>, const IN_PLACE: bool>(
    isa: Isa,
    columns: X,
    len: usize,
    input: I,
    body: B,
) -> R {
    // SAFETY: the caller's contract. The conditions are constants, so one kernel is compiled.
    unsafe {
        if const { !OptLevel::or_of_library(X::OPT_LEVEL).is_optimised() } {
            body(columns, len, input)
        } else if const { X::COLUMNS == 0 } {
            no_columns::<X, I, R, B, IN_PLACE>(isa, columns, len, input, body)
        } else if const { X::COLUMNS <= 8 } {
            up_to_8::<X, I, R, B, IN_PLACE>(isa, columns, len, input, body)
        } else if const { X::COLUMNS <= 16 } {
            up_to_16::<X, I, R, B, IN_PLACE>(isa, columns, len, input, body)
        } else if const { X::COLUMNS <= 32 } {
            up_to_32::<X, I, R, B, IN_PLACE>(isa, columns, len, input, body)
        } else {
            up_to_128::<X, I, R, B, IN_PLACE>(isa, columns, len, input, body)
        }
    }
}
