//! A small rasteriser, which counts how often each pixel is shaded.

use super::{Mesh, Triangle};

const SIDE: usize = 256;

/// Pixels shaded for each pixel covered, over views from both ends of each axis, with a depth test
/// and back faces culled. It is 1 at best.
pub(crate) fn overdraw(mesh: &Mesh, triangles: &[Triangle]) -> f64 {
    let bound = |axis: usize, pick: fn(f64, f64) -> f64| {
        mesh.positions.iter().map(|position| f64::from(position[axis])).reduce(pick).unwrap_or(0.0)
    };
    let low = [0, 1, 2].map(|axis| bound(axis, f64::min));
    let extent = (0..3).map(|axis| bound(axis, f64::max) - low[axis]).fold(f64::EPSILON, f64::max);

    let (mut shaded, mut covered) = (0, 0);
    for (axis, from_behind) in (0..3).flat_map(|axis| [(axis, false), (axis, true)]) {
        let project = |position: [f64; 3]| {
            let part = |turn: usize| {
                (position[(axis + turn) % 3] - low[(axis + turn) % 3]) / extent * SIDE as f64
            };
            // Swapping the screen's axes mirrors it, as walking round to the other side does.
            if from_behind { [part(2), part(1), part(0)] } else { [part(1), part(2), -part(0)] }
        };
        let mut depths = vec![f64::INFINITY; SIDE * SIDE];
        shaded += triangles
            .iter()
            .map(|&it| draw(mesh.corners(it).map(project), &mut depths))
            .sum::<usize>();
        covered += depths.iter().filter(|depth| depth.is_finite()).count();
    }
    if covered == 0 { 1.0 } else { shaded as f64 / covered as f64 }
}

/// Returns how many pixels passed the depth test.
fn draw([a, b, c]: [[f64; 3]; 3], depths: &mut [f64]) -> usize {
    let side = |from: [f64; 3], to: [f64; 3], x: f64, y: f64| {
        (to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0])
    };
    let area = side(a, b, c[0], c[1]);
    if area <= 0.0 {
        return 0;
    }
    let pixels = |axis: usize| {
        let (low, high) = (a[axis].min(b[axis]).min(c[axis]), a[axis].max(b[axis]).max(c[axis]));
        low as usize..(high.ceil() as usize).min(SIDE)
    };
    let mut shaded = 0;
    for (row, column) in pixels(1).flat_map(|row| pixels(0).map(move |column| (row, column))) {
        // Off the pixel's centre, so that no sample lies on an edge that two triangles share.
        let (x, y) = (column as f64 + 0.501_3, row as f64 + 0.497_1);
        let weights = [side(b, c, x, y), side(c, a, x, y), side(a, b, x, y)];
        let depth = (weights[0] * a[2] + weights[1] * b[2] + weights[2] * c[2]) / area;
        if weights.iter().all(|&weight| weight >= 0.0) && depth < depths[row * SIDE + column] {
            depths[row * SIDE + column] = depth;
            shaded += 1;
        }
    }
    shaded
}
