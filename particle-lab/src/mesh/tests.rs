//! The simulator and the orderings against meshopt and published figures.

use rand::seq::SliceRandom;

use super::cache::{fifo_misses, lru_misses};
use super::{Mesh, Triangle, clusters, forsyth, raster, sphere, tipsify};
use soa_timing::world::spawn::random;

fn grid(quads: u32) -> Mesh {
    let side = quads + 1;
    let quad = |number: u32| {
        let corner = number / quads * side + number % quads;
        [[corner, corner + 1, corner + side], [corner + 1, corner + side + 1, corner + side]]
    };
    Mesh {
        positions: (0..side * side)
            .map(|it| [(it % side) as f32, (it / side) as f32, 0.0])
            .collect(),
        triangles: (0..quads * quads).flat_map(quad).collect(),
    }
}

fn shuffled(mut mesh: Mesh) -> Mesh {
    mesh.triangles.shuffle(&mut random(1));
    mesh
}

fn misses(mesh: &Mesh, triangles: &[Triangle], size: usize) -> f64 {
    fifo_misses(triangles, mesh.positions.len(), size) as f64
}

#[test]
fn a_grid_in_scanline_order_has_its_known_misses() {
    let grid = grid(16);
    assert_eq!(misses(&grid, &grid.triangles, 16), 544.0);
}

#[test]
fn a_hit_refreshes_a_vertex_only_in_the_lru() {
    let triangles = [[0, 1, 2], [0, 3, 0]];
    assert_eq!((fifo_misses(&triangles, 4, 3), lru_misses(&triangles, 3)), (5, 4));
}

#[test]
#[cfg(meshopt)]
fn the_simulator_and_tipsify_agree_with_meshopt() {
    for mesh in [grid(40), sphere::with_about(20_480), shuffled(sphere::with_about(5120))] {
        let (indices, vertices) = (mesh.triangles.as_flattened(), mesh.positions.len());
        for size in [8, 16, 32] {
            let theirs = |indices: &[u32]| {
                f64::from(
                    meshopt::analyze_vertex_cache(indices, vertices, size, 0, 0)
                        .vertices_transformed,
                )
            };
            assert_eq!(misses(&mesh, &mesh.triangles, size as usize), theirs(indices));
            let ours = tipsify::order(&mesh, size as usize).triangles;
            let ratio = theirs(ours.as_flattened())
                / theirs(&meshopt::optimize_vertex_cache_fifo(indices, vertices, size));
            assert!((ratio - 1.0).abs() <= 0.03, "{ratio} on a cache of {size}");
        }
    }
}

#[test]
fn forsyth_reaches_the_published_figures() {
    let mesh = sphere::with_about(20_480);
    let ordered = forsyth::order(&mesh);
    assert_eq!((ordered.len(), mesh.positions.len()), (20_480, 10_242));
    for (size, published) in forsyth::PUBLISHED {
        let acmr = misses(&mesh, &ordered, size) / 20_480.0;
        assert!((acmr / published - 1.0).abs() <= 0.05, "{acmr} on a cache of {size}");
    }
}

/// The soup and the fan are large enough that a quadratic algorithm would not finish.
#[test]
fn every_ordering_keeps_every_triangle() {
    let with = |triangles: Vec<Triangle>| Mesh { positions: vec![[0.0; 3]; 300_000], triangles };
    let soup = with((0..100_000).map(|it| [3 * it, 3 * it + 1, 3 * it + 2]).collect());
    let fan = with((1..100_000).map(|it| [0, it, it + 1]).collect());
    let degenerate = with(vec![[5, 5, 5], [5, 5, 6], [7, 6, 5], [7, 6, 5]]);
    for mesh in [soup, fan, degenerate, shuffled(grid(9))] {
        let sorted = |mut triangles: Vec<Triangle>| {
            triangles.sort_unstable();
            triangles
        };
        let tipsified = tipsify::order(&mesh, 16);
        for ordered in
            [forsyth::order(&mesh), clusters::order(&mesh, &tipsified, 16), tipsified.triangles]
        {
            assert!(sorted(ordered) == sorted(mesh.triangles.clone()));
        }
    }
}

#[test]
fn overdraw_counts_a_far_face_only_if_it_comes_first() {
    let mut mesh = grid(1);
    mesh.positions.extend(grid(1).positions.iter().map(|&[x, y, _]| [x, y, 1.0]));
    let (far, near) =
        (mesh.triangles.clone(), mesh.triangles.iter().map(|it| it.map(|vertex| vertex + 4)));
    let near = Vec::from_iter(near);
    assert_eq!(raster::overdraw(&mesh, &[&far[..], &near].concat()), 2.0);
    assert_eq!(raster::overdraw(&mesh, &[near, far].concat()), 1.0);
}

#[test]
fn drawing_outward_clusters_first_lowers_the_overdraw_of_the_sphere() {
    let mesh = sphere::with_about(20_480);
    let tipsified = tipsify::order(&mesh, 16);
    let clustered = clusters::order(&mesh, &tipsified, 16);
    assert!(raster::overdraw(&mesh, &clustered) < raster::overdraw(&mesh, &tipsified.triangles));
    assert!(misses(&mesh, &clustered, 16) < 1.15 * misses(&mesh, &tipsified.triangles, 16));
}
