//! Tipsify's second half: draws first the clusters that are likely to hide others.

use std::array::from_fn;

use super::cache::{Fifo, fifo_misses};
use super::tipsify::Tipsified;
use super::{Mesh, Triangle};

/// A cluster may end once its own ACMR, from an empty cache, is within this of the whole mesh's.
const TOLERANCE: f64 = 1.05;

pub(crate) fn order(mesh: &Mesh, tipsified: &Tipsified, cache_size: usize) -> Vec<Triangle> {
    let (centre, _) = centre_and_normal(mesh, &mesh.triangles);
    let outwardness = |cluster: &[Triangle]| {
        let (middle, normal) = centre_and_normal(mesh, cluster);
        (0..3).map(|axis| (middle[axis] - centre[axis]) * normal[axis]).sum::<f64>()
    };
    let clusters = cut(mesh, tipsified, cache_size).into_iter();
    let mut clusters = Vec::from_iter(clusters.map(|cluster| (outwardness(cluster), cluster)));
    clusters.sort_by(|a, b| b.0.total_cmp(&a.0));
    clusters.into_iter().flat_map(|(_, cluster)| cluster).copied().collect()
}

fn cut<'a>(mesh: &Mesh, tipsified: &'a Tipsified, cache_size: usize) -> Vec<&'a [Triangle]> {
    let Tipsified { triangles, dead_ends } = tipsified;
    let whole =
        fifo_misses(triangles, mesh.positions.len(), cache_size) as f64 / triangles.len() as f64;
    let mut cache = Fifo::new(mesh.positions.len(), cache_size);
    let (mut clusters, mut start, mut misses) = (Vec::new(), 0, 0);
    // The last triangle is always a dead end.
    for (end, &triangle) in (1..).zip(triangles) {
        misses += cache.draw(triangle);
        let is_cheap = misses as f64 <= TOLERANCE * whole * (end - start) as f64;
        if is_cheap || dead_ends.binary_search(&end).is_ok() {
            clusters.push(&triangles[start..end]);
            (start, misses) = (end, 0);
            cache.flush();
        }
    }
    clusters
}

/// The centre of the triangles' area, and their mean normal, of length 1. Both are 0 with no area.
fn centre_and_normal(mesh: &Mesh, triangles: &[Triangle]) -> ([f64; 3], [f64; 3]) {
    let length = |vector: [f64; 3]| vector.iter().map(|part| part * part).sum::<f64>().sqrt();
    let (mut centre, mut normal, mut area) = ([0.0; 3], [0.0; 3], 0.0);
    for &triangle in triangles {
        let [a, b, c] = mesh.corners(triangle);
        let cross: [f64; 3] = from_fn(|axis| {
            let (u, v) = ((axis + 1) % 3, (axis + 2) % 3);
            (b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u])
        });
        let weight = length(cross);
        centre = from_fn(|axis| centre[axis] + weight * (a[axis] + b[axis] + c[axis]) / 3.0);
        normal = from_fn(|axis| normal[axis] + cross[axis]);
        area += weight;
    }
    let over =
        |vector: [f64; 3], divisor: f64| vector.map(|part| part / divisor.max(f64::MIN_POSITIVE));
    (over(centre, area), over(normal, length(normal)))
}
