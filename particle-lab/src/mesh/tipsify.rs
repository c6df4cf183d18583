//! Tipsify, from Sander, Nehab and Barczak, "Fast Triangle Reordering for Vertex Locality and
//! Reduced Overdraw" (2007).

use super::adjacency::triangles_around;
use super::cache::Fifo;
use super::{Mesh, Triangle};

pub(crate) struct Tipsified {
    pub(crate) triangles: Vec<Triangle>,
    /// How many triangles had been emitted at each dead end, in order.
    pub(super) dead_ends: Vec<usize>,
}

pub(crate) fn order(mesh: &Mesh, cache_size: usize) -> Tipsified {
    let around = triangles_around(mesh);
    let mut left = Vec::from_iter(around.iter().map(Vec::len));
    let mut emitted = vec![false; mesh.triangles.len()];
    let mut cache = Fifo::new(mesh.positions.len(), cache_size);
    let (mut triangles, mut dead_ends, mut stack) = (Vec::new(), Vec::new(), Vec::new());
    let mut input_order = 0..mesh.positions.len() as u32;
    let mut centre = input_order.next();
    while let Some(vertex) = centre {
        let touched_from = stack.len();
        for &number in &around[vertex as usize] {
            if !std::mem::replace(&mut emitted[number as usize], true) {
                let triangle = mesh.triangles[number as usize];
                triangle.iter().for_each(|&corner| left[corner as usize] -= 1);
                cache.draw(triangle);
                stack.extend(triangle);
                triangles.push(triangle);
            }
        }

        let has_triangles = |vertex: &u32| left[*vertex as usize] != 0;
        // The oldest is best, as long as its own fan would not push it out of the cache.
        let priority = |&vertex: &u32| {
            let age = cache.age(vertex);
            if age + 2 * left[vertex as usize] <= cache_size { age } else { 0 }
        };
        // Reversed, because `max_by_key` takes the last of equals.
        centre =
            stack[touched_from..].iter().copied().rev().filter(has_triangles).max_by_key(priority);
        if centre.is_none() {
            dead_ends.push(triangles.len());
            centre = std::iter::from_fn(|| stack.pop()).chain(&mut input_order).find(has_triangles);
        }
    }
    Tipsified { triangles, dead_ends }
}
