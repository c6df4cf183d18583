//! Triangle meshes, and the algorithms that order their triangles.

mod adjacency;
pub(crate) mod cache;
pub(crate) mod clusters;
pub(crate) mod forsyth;
pub(crate) mod obj;
pub(crate) mod raster;
pub(crate) mod sphere;
#[cfg(test)]
mod tests;
pub(crate) mod tipsify;

use serde::{Deserialize, Serialize};

pub(crate) type Triangle = [u32; 3];
pub(crate) type Position = [f32; 3];

/// Every index is that of a position, and every coordinate is finite.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mesh {
    pub(crate) positions: Vec<Position>,
    /// Counter-clockwise, seen from the front.
    pub(crate) triangles: Vec<Triangle>,
}

impl Mesh {
    /// In `f64`, so that no product of two finite coordinates overflows.
    fn corners(&self, triangle: Triangle) -> [[f64; 3]; 3] {
        triangle.map(|vertex| self.positions[vertex as usize].map(f64::from))
    }
}
