//! Stand-ins for the methods of other crates' vectors that keep a loop scalar.

use super::{Float, sin_cos};
use crate::casts::{cast, read_float};

/// Without an optimiser, a plain `as` is faster.
const BRANCH_FREE: bool = !cfg!(unoptimised);

/// The unit vector at `angle` radians from the x axis, like glam's `Vec2::from_angle`.
///
/// `V` is any type that `[F; 2]` converts to.
///
/// # Examples
///
/// ```
/// use glam::Vec2;
/// use soa_core::math;
///
/// let ahead: Vec2 = math::from_angle(0.5_f32);
/// assert!(ahead.abs_diff_eq(Vec2::from_angle(0.5), 1e-6));
/// ```
#[inline(always)]
#[must_use]
pub fn from_angle<V: From<[F; 2]>, F: Float>(angle: F) -> V {
    let (sin, cos) = sin_cos(angle);
    [cos, sin].into()
}

/// Casts each component with `as`, like glam's `as_ivec2`, `as_uvec3` and their kin.
///
/// It takes any type that converts to an array of floats, and gives any that an array of
/// [`Integer`](crate::Integer)s converts to. As with `as`, it rounds towards zero, saturates, and gives 0 for NaN.
///
/// # Examples
///
/// ```
/// use glam::{IVec2, Vec2};
/// use soa_core::math;
///
/// let cell: IVec2 = math::as_integers(Vec2::new(2.5, -0.5).floor());
/// assert_eq!(cell, IVec2::new(2, -1));
/// let colour: [u8; 3] = math::as_integers([300.0_f32, 127.9, f32::NAN]);
/// assert_eq!(colour, [255, 127, 0]);
/// ```
#[inline(always)]
#[must_use]
pub fn as_integers<V: From<[I; N]>, I: Integer, F: Float, const N: usize>(
    vector: impl Into<[F; N]>,
) -> V {
    let floats = vector.into();
    // A loop, since the compiler does not always inline `map`.
    let mut integers = [I::cast_from(F::NOUGHT); N];
    for (integer, float) in integers.iter_mut().zip(&floats) {
        *integer = I::cast_from(*float);
    }
    integers.into()
}

/// An integer of at most 64 bits: what [`as_integers`](crate::math::as_integers) gives. It is sealed.
pub trait Integer: Copy + Cast {}

/// No function takes `self`, so none can hide a method.
pub trait Cast {
    fn cast_from<F: Float>(value: F) -> Self;
}

macro_rules! integers {
    ($($integer:ty)*) => {$(
        impl Integer for $integer {}

        impl Cast for $integer {
            #[inline(always)]
            fn cast_from<F: Float>(value: F) -> Self {
                cast::<BRANCH_FREE, _>(read_float::<BRANCH_FREE, _>(&value), F::widen(value) as Self)
            }
        }
    )*};
}

integers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);
