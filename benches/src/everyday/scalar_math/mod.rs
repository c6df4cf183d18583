//! The rewritten loops that need glam's `scalar-math` feature. A program would only turn it on, but
//! here the baseline has to keep glam's SIMD types. So these are copies that use a second version
//! of glam, whose features Cargo keeps apart.

pub(super) mod cull;
pub(super) mod emitter;
