//! Code that is compiled for several instruction sets, and the choice between them.

pub(crate) mod compact;
#[cfg(all(avx2_kernel, target_pointer_width = "64", not(miri)))]
mod compact_avx2;
#[cfg(all(avx512_kernel, target_pointer_width = "64", not(miri)))]
mod compact_avx512;
pub(crate) mod isa;
pub(crate) mod kernel;
pub(crate) mod lanes;
pub(crate) mod marks;
pub(crate) mod operands;
pub(crate) mod pin;
pub(crate) mod totals;
