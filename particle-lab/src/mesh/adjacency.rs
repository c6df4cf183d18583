//! The triangles around each vertex.

use super::Mesh;

/// For each vertex, the numbers of its triangles: once for each corner that it is.
pub(super) fn triangles_around(mesh: &Mesh) -> Vec<Vec<u32>> {
    let mut around = vec![Vec::new(); mesh.positions.len()];
    for (number, triangle) in (0..).zip(&mesh.triangles) {
        triangle.iter().for_each(|&vertex| around[vertex as usize].push(number));
    }
    around
}
