//! How much memory a grid takes, and when it allocates.

use soa_core::{Grid, prelude::*};

use super::scattered;
use super::support::allocator::{allocations_during, bytes};

#[derive(Soa, Clone, Copy)]
struct Dot {
    pos: [f64; 2],
    sum: f64,
}

fn dots(points: Vec<[f64; 2]>) -> SoaVec<Dot> {
    points.into_iter().map(|pos| Dot { pos, sum: 0.0 }).collect()
}

fn frame(rows: &mut SoaVec<Dot>, grid: &mut Grid<2, f64>) {
    rows.update_near_others(grid, |dot| dot.pos, [([1.0; 2], 2_u8)], |dot, _, _| dot.sum += 1.0);
    rows.sort_by_cell(grid, |dot| dot.pos);
    rows.update_near(grid, |dot| (dot.pos, 1_u8), |dot, _, _| dot.sum += 1.0);
    rows.update_near(grid, |dot| (dot.pos, *dot), |dot, other, _| dot.sum += other.pos[0]);
    rows.update_near_others(grid, |dot| dot.pos, [([1.0; 2], 2.0)], |dot, it, _| dot.sum += it);
    rows.update_near_pairs(grid, |dot| dot.pos, |a, b, _| a.sum += b.pos[1]);
    assert!(grid.pairs(rows.rows().map(|dot| dot.pos)).count() > 0);
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn only_the_first_frame_allocates() {
    for mut grid in [Grid::new(1.0), Grid::periodic(1.0, [20.0; 2])] {
        let mut rows = dots(scattered(1000, 20.0, 0));
        frame(&mut rows, &mut grid);
        for seed in 1..20 {
            let mut rows = dots(scattered(1000, 20.0, seed));
            assert_eq!(allocations_during(|| frame(&mut rows, &mut grid)), 0, "{grid:?}");
        }
    }
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn memory_does_not_depend_on_where_the_points_are() {
    let memory = |change: fn(usize, &mut [f64; 2])| {
        let mut points = scattered(1000, 20.0, 0);
        points.iter_mut().enumerate().for_each(|(index, point)| change(index, point));
        let (mut rows, mut grid) = (dots(points), Grid::new(1.0));
        let before = bytes();
        frame(&mut rows, &mut grid);
        let used = bytes() - before;
        drop(grid);
        assert_eq!(bytes(), before);
        used
    };
    let even = memory(|_, _| {});
    assert!(even < 250_000, "{even}");
    assert_eq!(memory(|index, point| point[0] += if index == 0 { 1e30 } else { 0.0 }), even);
    assert_eq!(memory(|index, point| point[1] += (index % 2) as f64 * 1e9), even);
    assert_eq!(memory(|_, point| *point = [3.0; 2]), even);
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn a_small_container_pays_nothing_for_a_large_one_on_the_same_grid() {
    let (mut few, mut many) = (dots(scattered(10, 3.0, 0)), dots(scattered(2000, 50.0, 1)));
    let mut grid = Grid::new(1.0);
    let mut frame = || {
        few.update_near(&mut grid, |dot| (dot.pos, [dot.sum; 99]), |dot, it, _| dot.sum += it[0]);
        many.update_near(&mut grid, |dot| (dot.pos, dot.sum), |dot, it, _| dot.sum += it);
    };
    frame();
    assert_eq!(allocations_during(frame), 0);
}
