//! The geometry of a grid: how far apart two points are, and which cell a point is in.

use core::array;

use crate::math::float::Float;
use crate::math::rem_euclid;

/// Cells are this many times narrower along x, so that a tile's ranges of cells fit it closely.
pub(super) const FINE: usize = 4;

/// How many cells fit in a radius. The margin covers the rounding of a coordinate. It has many
/// digits, so that points at round multiples of the radius do not pile up in a few buckets.
const CELLS_A_RADIUS: f64 = 0.999_718_281_828_459;
/// This many cells from the origin, rounding would outgrow that margin.
const FAR: f64 = (1_u64 << 36) as f64;
/// So cells are this many times wider from there on.
const FAR_WIDTH: f64 = 64.0;
/// Adding it leaves a number, rounded, in the low bits of the sum.
const ROUNDER: f64 = (3_u64 << 51) as f64;

#[derive(Clone, Copy, Debug)]
pub(super) struct Space<const N: usize, S> {
    pub(super) radius: S,
    /// The sides of a periodic box.
    pub(super) size: Option<[S; N]>,
}

impl<const N: usize, S: Float> Space<N, S> {
    /// Two points are close if their `squared_length` is less than this.
    #[inline(always)]
    pub(super) fn limit(&self) -> S {
        self.radius * self.radius
    }

    /// The cells in a unit of length, along each axis.
    pub(super) fn scales(&self) -> [f64; N] {
        let scale = CELLS_A_RADIUS / S::widen(self.radius);
        array::from_fn(|axis| if axis == 0 { scale * FINE as f64 } else { scale })
    }

    /// The shortest way from one point to another.
    #[inline(always)]
    pub(super) fn offset(&self, from: [S; N], to: [S; N]) -> [S; N] {
        let Some(size) = self.size else { return difference(from, to) };
        let (mut from, mut to) = (from, to);
        for (axis, side) in size.into_iter().enumerate() {
            (from[axis], to[axis]) = (wrap(from[axis], side), wrap(to[axis], side));
        }
        offset_in_box(from, to, size)
    }
}

/// The shortest way between two points that are in a periodic box, or just outside it.
#[inline(always)]
pub(super) fn offset_in_box<const N: usize, S: Float>(
    mut from: [S; N],
    mut to: [S; N],
    size: [S; N],
) -> [S; N] {
    for axis in 0..N {
        let (start, end, side) = (from[axis], to[axis], size[axis]);
        // It is the upper point that moves down by a side, because that is exact.
        let (half, zero) = (side * S::narrow(0.5), S::narrow(0.0));
        from[axis] = start - if start - end > half { side } else { zero };
        to[axis] = end - if end - start > half { side } else { zero };
    }
    difference(from, to)
}

#[inline(always)]
pub(super) fn difference<const N: usize, S: Float>(from: [S; N], mut to: [S; N]) -> [S; N] {
    for axis in 0..N {
        to[axis] = to[axis] - from[axis];
    }
    to
}

/// The place in `0..side` that `coordinate` stands for, or NaN if it is not finite.
#[inline(always)]
pub(super) fn wrap<S: Float>(coordinate: S, side: S) -> S {
    #[cold]
    fn from_outside<S: Float>(coordinate: S, side: S) -> S {
        let wrapped = rem_euclid(coordinate, side);
        if wrapped >= side { S::narrow(0.0) } else { wrapped }
    }

    let is_inside = coordinate >= S::narrow(0.0) && coordinate < side;
    if is_inside { coordinate } else { from_outside(coordinate, side) }
}

#[inline(always)]
pub(super) fn squared_length<const N: usize, S: Float>(offset: [S; N]) -> S {
    let plane = offset[0] * offset[0] + offset[1] * offset[1];
    if N == 2 { plane } else { plane + offset[N - 1] * offset[N - 1] }
}

/// The number of a cell along one axis, modulo 2^32. Those of close points differ by at most 1, or
/// `FINE` along x, however far out they are.
#[inline(always)]
pub(super) fn cell_along(coordinate: f64, scale: f64) -> u32 {
    let near = coordinate * (scale * (1.0 - 1.0 / FAR_WIDTH));
    let near = if near < FAR { near } else { FAR };
    let near = if near > -FAR { near } else { -FAR };
    (coordinate * (scale / FAR_WIDTH) + near + ROUNDER).to_bits() as u32
}
