//! The ports: safe code, with the public API only.

pub mod atoms;
pub mod emitter;
pub mod flock;
pub mod fluid;
pub mod outbreak;
pub mod pile;
pub mod slime;
pub mod tracer;
