//! Simulated vertex caches.

use super::Triangle;

/// A first-in, first-out cache. A vertex is in it if few enough others have entered since.
pub(super) struct Fifo {
    size: usize,
    /// One more than the misses so far, and the size, so that stamp 0 is never cached.
    clock: usize,
    entered: Vec<usize>,
}

impl Fifo {
    pub(super) fn new(vertices: usize, size: usize) -> Self {
        Self { size, clock: size + 1, entered: vec![0; vertices] }
    }

    /// 1 for the newest vertex, and more than the size for one that is not cached.
    pub(super) fn age(&self, vertex: u32) -> usize {
        self.clock - self.entered[vertex as usize]
    }

    /// Returns how many of the triangle's vertices missed.
    pub(super) fn draw(&mut self, triangle: Triangle) -> usize {
        let before = self.clock;
        for vertex in triangle {
            if self.age(vertex) > self.size {
                self.entered[vertex as usize] = self.clock;
                self.clock += 1;
            }
        }
        self.clock - before
    }

    pub(super) fn flush(&mut self) {
        self.clock += self.size;
    }
}

pub(crate) fn fifo_misses(triangles: &[Triangle], vertices: usize, size: usize) -> usize {
    let mut cache = Fifo::new(vertices, size);
    triangles.iter().map(|&triangle| cache.draw(triangle)).sum()
}

/// Moves `vertex` to the front of a least-recently-used list, and says whether it was new.
pub(super) fn touch(recent: &mut Vec<u32>, vertex: u32) -> bool {
    let known = recent.iter().position(|&cached| cached == vertex);
    match known {
        Some(place) => recent[..=place].rotate_right(1),
        None => recent.insert(0, vertex),
    }
    known.is_none()
}

pub(crate) fn lru_misses(triangles: &[Triangle], size: usize) -> usize {
    let mut recent = Vec::new();
    let misses = |&&vertex: &&u32| {
        let missed = touch(&mut recent, vertex);
        recent.truncate(size);
        missed
    };
    triangles.as_flattened().iter().filter(misses).count()
}
