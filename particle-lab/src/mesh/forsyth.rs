//! Tom Forsyth's "Linear-Speed Vertex Cache Optimisation" (2006).

use super::adjacency::triangles_around;
use super::cache::touch;
use super::{Mesh, Triangle};

/// The published ACMR of the icosphere of 20,480 triangles, by the size of the FIFO.
pub(crate) const PUBLISHED: [(usize, f64); 3] = [(12, 0.740), (16, 0.715), (32, 0.672)];

const CACHE: usize = 32;
/// Only this many triangles of one vertex are scored, which keeps a huge fan linear too.
const MOST_CANDIDATES: usize = 32;

fn vertex_score(place: Option<usize>, triangles_left: usize) -> f32 {
    let recency = match place {
        Some(0..3) => 0.75,
        Some(place @ 3..CACHE) => {
            let freshness = 1.0 - (place - 3) as f32 / (CACHE - 3) as f32;
            freshness * freshness.sqrt()
        }
        _ => 0.0,
    };
    recency + 2.0 / (triangles_left as f32).sqrt()
}

pub(crate) fn order(mesh: &Mesh) -> Vec<Triangle> {
    let mut around = triangles_around(mesh);
    let mut left = Vec::from_iter(around.iter().map(Vec::len));
    let mut scores = Vec::from_iter(left.iter().map(|&left| vertex_score(None, left)));
    let mut emitted = vec![false; mesh.triangles.len()];
    let (mut recent, mut ordered) = (Vec::new(), Vec::new());
    // At a dead end it goes on in input order. A search for the best would be quadratic on a soup.
    let mut input_order = 0..mesh.triangles.len();
    let mut best = None;
    while let Some(number) = best.or_else(|| input_order.find(|&number| !emitted[number])) {
        emitted[number] = true;
        ordered.push(mesh.triangles[number]);
        for vertex in mesh.triangles[number].into_iter().rev() {
            left[vertex as usize] -= 1;
            touch(&mut recent, vertex);
        }
        for (place, &vertex) in recent.iter().enumerate() {
            scores[vertex as usize] = vertex_score(Some(place), left[vertex as usize]);
        }
        recent.truncate(CACHE);

        let mut best_score = 0.0;
        best = None;
        for &vertex in &recent {
            for &candidate in waiting(&mut around[vertex as usize], &emitted) {
                let corners = mesh.triangles[candidate as usize];
                let score: f32 = corners.iter().map(|&corner| scores[corner as usize]).sum();
                if score > best_score {
                    (best, best_score) = (Some(candidate as usize), score);
                }
            }
        }
    }
    ordered
}

/// The first few of `triangles` that are still to be emitted. It removes the others that it meets.
fn waiting<'a>(triangles: &'a mut Vec<u32>, emitted: &[bool]) -> &'a [u32] {
    let mut count = 0;
    while count < triangles.len().min(MOST_CANDIDATES) {
        if emitted[triangles[count] as usize] {
            triangles.swap_remove(count);
        } else {
            count += 1;
        }
    }
    &triangles[..count]
}
