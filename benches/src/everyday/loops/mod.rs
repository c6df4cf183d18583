//! A file for each loop, with its rows (`scene`) and one frame on each container (`on_vec`,
//! `on_soa` and `rewritten`). `vectorize` is whichever attribute the including module chose.

#![allow(clippy::ptr_arg, reason = "a frame takes its container and its input, whichever they are")]

use super::vectorize;

pub(crate) mod boids;
pub(crate) mod bounds;
pub(crate) mod bullets;
pub(crate) mod cells;
pub(crate) mod cloth;
pub(crate) mod cooldown;
pub(crate) mod cull;
pub(crate) mod curve;
pub(crate) mod deaths;
pub(crate) mod debris;
pub(crate) mod emitter;
pub(crate) mod energy;
pub(crate) mod epidemic;
pub(crate) mod homing;
pub(crate) mod nearby;
pub(crate) mod options;
pub(crate) mod orbits;
pub(crate) mod ray;
pub(crate) mod rigid;
pub(crate) mod smoke;
pub(crate) mod snow;
pub(crate) mod sparks;
pub(crate) mod sph;
pub(crate) mod springs;
pub(crate) mod swirl;
pub(crate) mod tween;
