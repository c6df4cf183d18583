//! Every search against one of all pairs: none is missed, and none is met twice.

use std::array::from_fn;

use soa_core::{Float, Grid, math, prelude::*};

use super::{at_most, in_each_kernel, scattered, uniform};

trait Real: Float + Into<f64> {
    fn of(value: f64) -> Self;
}

impl Real for f32 {
    fn of(value: f64) -> Self {
        value as f32
    }
}

impl Real for f64 {
    fn of(value: f64) -> Self {
        value
    }
}

/// A row, another row, and the offset between them.
type Meeting<const N: usize> = (usize, usize, [f64; N]);

#[derive(Soa)]
struct Dot<const N: usize, S> {
    index: usize,
    point: [S; N],
}

/// The point's image in the box, if there is one.
fn wrapped<const N: usize, S: Real>(grid: &Grid<N, S>, point: [S; N]) -> [S; N] {
    let Some(size) = grid.size() else { return point };
    from_fn(|axis| {
        let inside = Some(math::rem_euclid(point[axis], size[axis]));
        inside.filter(|&it| it != size[axis]).unwrap_or(S::of(0.0))
    })
}

/// The shortest way between two points that are `wrapped`.
fn offset<const N: usize, S: Real>(grid: &Grid<N, S>, from: [S; N], to: [S; N]) -> [S; N] {
    let Some(size) = grid.size() else { return from_fn(|axis| to[axis] - from[axis]) };
    let shorter = |a: S, b: S| if b.into().abs() < a.into().abs() { b } else { a };
    from_fn(|axis| {
        let (side, from, to) = (size[axis], from[axis], to[axis]);
        shorter(shorter(to - from, (to - side) - from), to - (from - side))
    })
}

fn all_meetings<const N: usize, S: Real>(grid: &Grid<N, S>, points: &[[S; N]]) -> Vec<Meeting<N>> {
    let points = Vec::from_iter(points.iter().map(|&point| wrapped(grid, point)));
    let mut meetings = Vec::new();
    for (a, &from) in points.iter().enumerate() {
        for (b, &to) in points.iter().enumerate() {
            let offset = offset(grid, from, to);
            let squared = offset.iter().fold(S::of(0.0), |sum, &it| sum + it * it);
            if squared < grid.radius() * grid.radius() {
                meetings.push((a, b, offset.map(S::into)));
            }
        }
    }
    meetings
}

#[track_caller]
fn assert_same<const N: usize>(what: &str, mut found: Vec<Meeting<N>>, expected: &[Meeting<N>]) {
    found.sort_by_key(|&(a, b, _)| (a, b));
    let first_wrong = found.iter().zip(expected).find(|(found, expected)| found != expected);
    assert_eq!((first_wrong, found.len()), (None, expected.len()), "{what}");
}

/// Returns the number of close pairs.
fn check<const N: usize, S: Real>(
    radius: f64,
    size: Option<[f64; N]>,
    points: &[[f64; N]],
) -> usize {
    let mut grid = match size {
        Some(size) => Grid::periodic(S::of(radius), size.map(S::of)),
        None => Grid::new(S::of(radius)),
    };
    let points: Vec<[S; N]> = points.iter().map(|point| point.map(S::of)).collect();
    let some = &points[..points.len() / 3];
    let mut mutual = all_meetings(&grid, &points);
    let with_some: Vec<_> = mutual.iter().copied().filter(|&(_, b, _)| b < some.len()).collect();
    mutual.retain(|(a, b, _)| a != b);
    let once: Vec<_> = mutual.iter().map(|&(a, b, _)| (a, b)).filter(|(a, b)| a < b).collect();
    let dots = points.iter().enumerate().map(|(index, &point)| Dot { index, point });
    let mut dots = SoaVec::from_iter(dots);

    let mut search = || {
        let mut found = Vec::new();
        dots.update_near(
            &mut grid,
            |dot| (dot.point, dot.index),
            |dot, &other, offset| found.push((dot.index, other, offset.map(S::into))),
        );
        assert_same("update_near", found, &mutual);

        let mut found = Vec::new();
        dots.update_near_others(
            &mut grid,
            |dot| dot.point,
            some.iter().copied().zip(0..),
            |dot, &other, offset| found.push((dot.index, other, offset.map(S::into))),
        );
        assert_same("update_near_others", found, &with_some);

        let mut found = Vec::new();
        dots.update_near_pairs(
            &mut grid,
            |dot| dot.point,
            |a, b, offset| {
                found.push((a.index, b.index, offset.map(S::into)));
                found.push((b.index, a.index, offset.map(|it| -it.into())));
            },
        );
        assert_same("update_near_pairs", found, &mutual);

        let mut pairs: Vec<_> = grid.pairs(points.iter().copied()).collect();
        pairs.sort_unstable();
        assert_eq!(pairs, once);
        assert!(dots.columns().index.iter().copied().eq(0..points.len()));
    };
    // An unoptimised build would take a minute over all the kernels.
    if cfg!(debug_assertions) {
        search()
    } else {
        in_each_kernel(search)
    }
    once.len()
}

/// Checks both float types, and returns the smaller number of close pairs.
fn check_both<const N: usize>(radius: f64, size: Option<[f64; N]>, points: &[[f64; N]]) -> usize {
    check::<N, f32>(radius, size, points).min(check::<N, f64>(radius, size, points))
}

/// Checks a plane and a space, each open and in a periodic box of `side`.
fn check_all(radius: f64, side: f64, points: &[[f64; 3]]) -> usize {
    let flat: Vec<[f64; 2]> = points.iter().map(|&[x, y, _]| [x, y]).collect();
    check_both(radius, Some([side; 3]), points);
    check_both(radius, Some([side; 2]), &flat);
    check_both(radius, None, &flat);
    check_both(radius, None, points)
}

#[test]
fn random_points_of_any_number_and_density() {
    let cases = [(0, 5.0), (1, 5.0), (17, 2.5), (2, 2.1), (16, 3.0), (33, 40.0), (300, 6.0)];
    let larger = [(257, 15.0), (520, 12.0), (400, 300.0)];
    let mut pairs = 0;
    let cases = cases.into_iter().chain(larger).take(if cfg!(miri) { 3 } else { usize::MAX });
    for (seed, (len, side)) in (0..).zip(cases) {
        pairs += check_all(1.0, side, &scattered(len, side, seed));
    }
    assert!(pairs > 10);
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn random_radii_boxes_and_origins() {
    let mut next = uniform(99);
    for seed in 0..40 {
        let radius = (next() * 20.0 - 10.0).exp2();
        let size: [f64; 3] = from_fn(|_| radius * (2.01 + 9.0 * next() * next()));
        let (origin, len) = ((next() - 0.5) * 30.0 * radius, (next() * 90.0) as usize);
        let place = |point: [f64; 3]| from_fn(|axis| origin + point[axis] * size[axis]);
        let points: Vec<[f64; 3]> = scattered(len, 1.0, seed).into_iter().map(place).collect();
        check_both(radius, Some(size), &points);
        check_all(radius, size[0], &points);
    }
}

#[test]
fn points_that_are_all_the_same() {
    let len = at_most(70);
    assert_eq!(check_all(1.0, 3.0, &vec![[0.5; 3]; len]), len * (len - 1) / 2);
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn points_on_a_line() {
    for direction in [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, -1.0], [0.6, -0.6, 0.3]] {
        let points = Vec::from_iter((0..150).map(|n| direction.map(|it| it * 0.75 * f64::from(n))));
        assert_eq!(check_all(1.0, 50.0, &points), 149);
    }
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn points_on_the_edges_of_cells_and_exactly_a_radius_apart() {
    let lattice = |step: f64| {
        let site = move |n: i32| [n % 5, n / 5 % 5, n / 25].map(|it| f64::from(it - 2) * step);
        Vec::from_iter((0..125).map(site))
    };
    assert_eq!(check_all(1.0, 5.0, &lattice(1.0)), 0);
    assert_eq!(check_all(f64::from(1.0_f32.next_up()), 5.0, &lattice(1.0)), 300);
    // Cells are a little wider than the radius, and are centred on the origin.
    for step in [0.125, 0.25, 0.5, 0.125_035, 0.500_14, 0.999_999] {
        assert!(check_all(1.0, 2.5, &lattice(step)) >= 300);
    }
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn points_far_from_the_origin() {
    // Past the digits of each type, and where cells widen.
    for power in [10, 20, 23, 24, 31, 32, 34, 36, 40, 48, 51, 52, 53, 55, 58, 64, 100] {
        for sign in [1.0, -1.0] {
            let far = |point: [f64; 3]| point.map(|it| it - 2.5 + sign * f64::from(power).exp2());
            let points = Vec::from_iter(scattered(60, 5.0, power as u64).into_iter().map(far));
            assert!(check_all(1.1, 7.0, &points) > 10);
        }
    }
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn a_huge_periodic_box_is_exact_at_its_faces() {
    for side in [1e5, 16_777_216.0, 1e12, 1e16, 1e30] {
        let corner = |point: [f64; 3]| point.map(|it| if it < 2.0 { side - it } else { it - 2.0 });
        let points = Vec::from_iter(scattered(80, 4.0, 5).into_iter().map(corner));
        assert!(check_both(1.0, Some([side; 3]), &points) > 10);
    }
}

#[test]
fn points_that_are_not_finite_meet_nothing_and_strays_meet_their_own() {
    let mut points = scattered(at_most(100), 4.0, 3);
    let odd = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 1e30, -1e30, f64::MAX, 3e38, -0.0];
    for (index, value) in odd.into_iter().enumerate() {
        points[2 * index][index % 3] = value;
        points[2 * index + 1] = points[2 * index];
    }
    assert!(check_all(1.0, 4.0, &points) >= 4);
    assert_eq!(check_all(1.0, 4.0, &[[f64::NAN; 3]; 20]), 0);
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn the_smallest_periodic_box() {
    let mut points = scattered::<3>(100, 2.0, 8);
    points.extend([[0.0; 3], [1.0, 0.0, 0.0], [1.0; 3], [2.0; 3], [-1e-30; 3]]);
    assert!(check::<3, f32>(1.0, Some([f64::from(2.0_f32.next_up()); 3]), &points) > 1000);
    assert!(check::<3, f64>(1.0, Some([2.0_f64.next_up(); 3]), &points) > 1000);
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn extreme_radii() {
    let points = scattered::<2>(40, 1.0, 2);
    assert_eq!(check::<2, f32>(3e38, None, &points), 40 * 39 / 2);
    assert_eq!(check::<2, f64>(f64::MAX, None, &points), 40 * 39 / 2);
    assert_eq!(check::<2, f64>(5e-324, None, &points), 0);
    assert_eq!(check::<2, f64>(1e-150, None, &[[1e300, 1.0], [1e300, 1.0], [0.0, 1.0]]), 1);
}
