//! The generated mesh: an icosphere with hills, so that some of it hides the rest.

use std::collections::HashMap;

use super::{Mesh, Position};

/// The largest icosphere of at most `triangles`, or the icosahedron. Each level has 4 times as
/// many.
pub(crate) fn with_about(triangles: usize) -> Mesh {
    let mut mesh = icosahedron();
    while mesh.triangles.len() * 4 <= triangles {
        subdivide(&mut mesh);
    }
    for position in &mut mesh.positions {
        let height = 1.0 + 0.45 * position.iter().map(|part| (7.0 * part).sin()).product::<f32>();
        *position = position.map(|part| part * height);
    }
    mesh
}

fn on_sphere(position: Position) -> Position {
    let length = position.iter().map(|part| part * part).sum::<f32>().sqrt();
    position.map(|part| part / length)
}

/// Two poles, and between them two rings of five.
fn icosahedron() -> Mesh {
    let ring = |vertex: u8| {
        let (sin, cos) = (f32::from(vertex) * std::f32::consts::TAU / 10.0).sin_cos();
        on_sphere([cos, sin, if vertex.is_multiple_of(2) { 0.5 } else { -0.5 }])
    };
    let positions = (0..10).map(ring).chain([[0.0, 0.0, 1.0], [0.0, 0.0, -1.0]]).collect();
    let fifth = |start: u32| {
        let [a, b, c, d] = [0, 1, 2, 3].map(|step| (start + step) % 10);
        [[10, a, c], [a, b, c], [c, b, d], [b, 11, d]]
    };
    Mesh { positions, triangles: (0..10).step_by(2).flat_map(fifth).collect() }
}

fn subdivide(Mesh { positions, triangles }: &mut Mesh) {
    let mut midpoints = HashMap::new();
    let mut midpoint = |a: u32, b: u32| {
        *midpoints.entry((a.min(b), a.max(b))).or_insert_with(|| {
            let (a, b) = (positions[a as usize], positions[b as usize]);
            positions.push(on_sphere([0, 1, 2].map(|axis| a[axis] + b[axis])));
            positions.len() as u32 - 1
        })
    };
    let quarters = |&[a, b, c]: &[u32; 3]| {
        let (ab, bc, ca) = (midpoint(a, b), midpoint(b, c), midpoint(c, a));
        [[a, ab, ca], [b, bc, ab], [c, ca, bc], [ab, bc, ca]]
    };
    *triangles = triangles.iter().flat_map(quarters).collect();
}
