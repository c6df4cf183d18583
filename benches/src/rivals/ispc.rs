//! Calls the loops in `loops.ispc`. With `WIDE`, ISPC works on two registers at a time.

#![allow(unsafe_code, reason = "ISPC's functions are foreign")]

use glam::Vec2;
use soa_core::Kernel;
use soa_rs::Soa;

use super::columns::{Droplet, Ember, Missile, Particles, Spark};
use crate::everyday::vectorized::sparks::Config;
use crate::everyday::vectorized::sph::Tank;

/// Calls a function of `loops.ispc` in the current kernel's instruction set. Its parameters must be
/// the number of rows, a pointer to each of these columns, and these scalars, in `$Float`.
macro_rules! call {
    ($name:ident::<$Float:ty>($slices:ident.[$($column:ident),*] $(, $scalar:ident)*)) => {{
        let rows = [$(checked_length($slices.$column)),*].into_iter().min().unwrap_or(0);
        let function: unsafe extern "C" fn(i32, $($column: *mut $Float,)* $($scalar: $Float),*) =
            call!(@choose $name (rows: i32, $($column: *mut $Float,)* $($scalar: $Float),*));
        // SAFETY: the processor supports the current kernel. The function touches only the first
        // `rows` elements of each column, which is that long, aligned and exclusively borrowed.
        unsafe { function(rows, $($slices.$column.as_mut_ptr(),)* $($scalar),*) }
    }};
    (@choose $name:ident $parameters:tt) => {
        match (Kernel::current(), WIDE) {
            (Kernel::Baseline, false) => call!(@link $name baseline $parameters),
            (Kernel::Baseline, true) => call!(@link $name baseline_wide $parameters),
            (Kernel::Avx2, false) => call!(@link $name avx2 $parameters),
            (Kernel::Avx2, true) => call!(@link $name avx2_wide $parameters),
            (_, false) => call!(@link $name avx512 $parameters),
            (_, true) => call!(@link $name avx512_wide $parameters),
        }
    };
    (@link $name:ident $suffix:ident $parameters:tt) => {{
        unsafe extern "C" {
            #[link_name = concat!("ispc_", stringify!($name), "_", stringify!($suffix))]
            fn $suffix $parameters;
        }
        $suffix
    }};
}

/// A column's length, after checking what ISPC was told to assume about it.
fn checked_length<Float>(column: &[Float]) -> i32 {
    assert!(column.as_ptr().addr().is_multiple_of(64), "a column starts on a cache line");
    assert!(i32::try_from(size_of_val(column)).is_ok(), "ISPC's offsets have 32 bits");
    column.len() as i32
}

pub(super) fn fall<const WIDE: bool>(rows: &mut Particles) {
    let p = rows.slices_mut();
    call!(fall::<f32>(p.[x, y, vel_x, vel_y, size, life]));
}

pub(super) fn swirl<const WIDE: bool>(rows: &mut Soa<Ember>, _: &(), dt: f32) {
    let e = rows.slices_mut();
    call!(swirl::<f32>(e.[x, y, heading, turn, speed, drag], dt));
}

pub(super) fn sparks<const WIDE: bool>(rows: &mut Soa<Spark>, config: &Config, dt: f32) {
    let s = rows.slices_mut();
    let Config { gravity: Vec2 { x: gravity_x, y: gravity_y }, drag } = *config;
    call!(sparks::<f32>(s.[x, y, vel_x, vel_y, life], gravity_x, gravity_y, drag, dt));
}

pub(super) fn homing<const WIDE: bool>(rows: &mut Soa<Missile>, target: &Vec2, dt: f32) {
    let (m, [target_x, target_y]) = (rows.slices_mut(), target.to_array());
    call!(homing::<f32>(m.[x, y, heading, speed, turn_rate], target_x, target_y, dt));
}

pub(super) fn sph<const WIDE: bool>(rows: &mut Soa<Droplet>, tank: &Tank, dt: f32) {
    let (d, dt) = (rows.slices_mut(), f64::from(dt));
    let Tank { width, height, bounce, rest_density, stiffness } = *tank;
    call!(sph::<f64>(
        d.[x, y, vx, vy, fx, fy, density, pressure],
        width, height, bounce, rest_density, stiffness, dt
    ));
}
