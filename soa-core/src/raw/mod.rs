//! The layer that works on addresses. It checks no bounds and knows no lengths of its own.
#![allow(unsafe_code)]

/// Runs `$common` with `$size` as a constant if it is a common one, which turns each copy of that
/// many bytes into a load and a store. Does nothing for size 0.
macro_rules! with_constant_size {
    ($size:ident, $common:expr, else $other:expr) => {
        with_constant_size!($size in [1 2 4 8 12 16 24 32], $common, $other)
    };
    ($size:ident in [$($constant:literal)*], $common:expr, $other:expr) => {
        match $size {
            0 => {}
            $($constant => {
                let $size = $constant;
                $common
            })*
            _ => $other,
        }
    };
}

mod copying;
mod dropping;
pub(crate) mod gather;
pub(crate) mod memory;
pub(crate) mod order;
pub(crate) mod piles;
mod prefetch;
pub(crate) mod row_ptr;
pub(crate) mod shifts;
pub(crate) mod simd;
pub(crate) mod transposed;

pub(crate) use self::dropping::drop_each;
