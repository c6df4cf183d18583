//! The density pass with other crates' searches. Each is built anew or rebuilt for every pass.

use kiddo::{ImmutableKdTree, SquaredEuclidean};

use super::density::{Droplet, Pool, squared_distance, weight};
use crate::harness::{Side, Variant};

pub(super) fn variants<const N: usize>(pool: Pool<N>) -> Vec<Variant> {
    let mut variants = vec![with_kiddo(pool), with_zelll(pool)];
    if N == 2 {
        variants.push(with_flat_spatial(pool));
    }
    variants
}

fn with_kiddo<const N: usize>(pool: Pool<N>) -> Variant {
    let setup = |rows| (rows, Vec::new());
    pool.variant(("kiddo", Side::Peer), setup, |rows: &mut Vec<Droplet<N>>, points| {
        points.clear();
        points.extend(rows.iter().map(|droplet| droplet.pos));
        let tree =
            ImmutableKdTree::<f32, N>::new_from_slice(points).expect("the points are finite");
        for (index, point) in points.iter().enumerate() {
            let mut density = 0.0;
            tree.query(point).within::<SquaredEuclidean<f32>>(1.0).unsorted().visit(|found| {
                if found.item as usize != index {
                    density += rows[found.item as usize].mass * weight(found.distance);
                }
            });
            rows[index].density += density;
        }
    })
}

fn with_zelll<const N: usize>(pool: Pool<N>) -> Variant {
    let setup = |rows: Vec<Droplet<N>>| {
        let grid = zelll::CellGrid::new(rows.iter().map(|droplet| droplet.pos).enumerate(), 1.0);
        (rows, grid)
    };
    pool.variant(("zelll", Side::Peer), setup, |rows: &mut Vec<Droplet<N>>, grid| {
        grid.rebuild_mut(rows.iter().map(|droplet| droplet.pos).enumerate(), None);
        grid.particle_pairs().for_each(|(&(a, here), &(b, there))| {
            let squared = squared_distance(here, there);
            if squared < 1.0 {
                rows[a].density += rows[b].mass * weight(squared);
                rows[b].density += rows[a].mass * weight(squared);
            }
        });
    })
}

/// Its points are moved, which it does faster than inserting them again.
fn with_flat_spatial<const N: usize>(pool: Pool<N>) -> Variant {
    let flat = |droplet: &Droplet<N>| [droplet.pos[0], droplet.pos[1]];
    let setup = move |rows: Vec<Droplet<N>>| {
        let mut grid = flat_spatial::Grid::<usize, [f32; 2]>::new(1);
        let insert = |(index, droplet)| grid.insert(flat(droplet), index);
        let handles: Vec<_> = rows.iter().enumerate().map(insert).collect();
        (rows, (grid, handles))
    };
    let label = ("flat_spatial", Side::Peer);
    pool.variant(label, setup, |rows: &mut Vec<Droplet<N>>, (grid, handles)| {
        for (droplet, &handle) in rows.iter().zip(&*handles) {
            grid.set_position(handle, [droplet.pos[0], droplet.pos[1]]);
        }
        grid.maintain();
        for (index, &handle) in handles.iter().enumerate() {
            let ([x, y], mut density) = ([rows[index].pos[0], rows[index].pos[1]], 0.0);
            grid.query_visitor([x - 1.0, y - 1.0], [x + 1.0, y + 1.0], |(other, there)| {
                let squared = squared_distance([x, y], there);
                if squared < 1.0 && other != handle {
                    let (_, &other) = grid.get(other).expect("no point is removed");
                    density += rows[other].mass * weight(squared);
                }
            });
            rows[index].density += density;
        }
    })
}
