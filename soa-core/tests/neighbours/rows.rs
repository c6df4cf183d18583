//! What the searches do to rows: of any type, in any container, in every kernel, and with panics.

use glam::{DVec3, Vec2};
use soa_core::{Grid, prelude::*};

use super::support::tracked::{Tracked, live, set_fuse, tick};
use super::support::{panic_message, panics};
use super::{at_most, in_each_kernel, scattered};

#[derive(Soa, Clone, Copy, Debug, PartialEq)]
struct Speck {
    #[soa(flatten = Xy<_>)]
    pos: Vec2,
    /// Depends on the order of the meetings.
    sum: f32,
}

fn specks(len: usize, side: f64) -> SoaVec<Speck> {
    let speck = |[x, y]: [f64; 2]| Speck { pos: Vec2::new(x as f32, y as f32), sum: 0.0 };
    scattered(len, side, 1).into_iter().map(speck).collect()
}

fn look(speck: &Speck) -> (Vec2, f32) {
    (speck.pos, speck.pos.x)
}

fn meet(speck: &mut Speck, seen: &f32, offset: Vec2) {
    speck.sum = speck.sum * 0.9 + seen * offset.y / (offset.length() + 0.1);
}

fn grids(side: f32) -> [Grid<2>; 2] {
    [Grid::new(1.0), Grid::periodic(1.0, [side; 2])]
}

#[test]
fn the_bits_depend_neither_on_the_kernel_nor_on_earlier_calls() {
    for mut grid in grids(12.0) {
        let mut results = Vec::new();
        in_each_kernel(|| {
            let mut rows = specks(at_most(700), 12.0);
            rows.update_near(&mut grid, look, meet);
            rows.update_near_pairs(&mut grid, |it| it.pos, |a, b, offset| meet(a, &b.sum, offset));
            results.push((rows, grid.pairs(specks(50, 4.0).rows().map(|it| it.pos)).collect()));
            specks(at_most(3000), 90.0).update_near(&mut grid, look, meet);
        });
        let first: &(SoaVec<Speck>, Vec<(usize, usize)>) = &results[0];
        assert!(first.0.rows().any(|speck| speck.sum != 0.0));
        assert!(results.iter().all(|result| result == first));
    }
}

#[test]
#[cfg(feature = "rayon")]
#[cfg_attr(miri, ignore = "too slow")]
fn threads_give_the_same_bits() {
    for mut grid in grids(60.0) {
        let mut start = specks(20_011, 60.0);
        start.update_at(77, |speck| speck.pos.x = f32::INFINITY);
        let mut serial = start.clone();
        serial.update_near(&mut grid, look, meet);
        for threads in [1, 2, 7] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let mut rows = start.clone();
            pool.install(|| rows.par_update_near(&mut grid, look, meet));
            assert!(rows == serial, "on {threads} threads");
        }
    }
}

#[test]
fn a_grid_is_never_stale() {
    let (mut rows, mut grid) = (specks(at_most(40), 4.0), Grid::new(1.0));
    for step in 0..6 {
        match step {
            1 => rows.update_at(rows.len() - 1, |speck| speck.pos.y += 1.0),
            2 => rows.swap(0, 5),
            3 => _ = rows.pop(),
            4 => rows.sort_by_cell(&mut grid, |speck| speck.pos),
            _ => {}
        }
        let mut expected = rows.clone();
        expected.update_near(&mut Grid::new(1.0), look, meet);
        rows.update_near(&mut grid, look, meet);
        assert_eq!(rows, expected);
    }
}

#[test]
fn tiles_see_the_rows_as_they_were_and_pairs_as_they_are() {
    let speck = |x| Speck { pos: Vec2::new(x, 0.0), sum: 0.0 };
    let (mut rows, mut grid) = (SoaVec::from([0.0, 0.25, 0.5].map(speck)), Grid::new(1.0));
    let mut paired = rows.clone();
    rows.update_near(&mut grid, look, |speck, x, _| {
        speck.pos.y += 5.0;
        speck.sum += x;
    });
    assert_eq!(rows.columns().sum, [0.75, 0.5, 0.25]);

    let mut meetings = 0;
    let part = |a: &mut Speck, b: &mut Speck, offset| {
        assert_eq!(offset, b.pos - a.pos);
        (a.pos.y, b.pos.y, meetings) = (5.0, -5.0, meetings + 1);
    };
    paired.update_near_pairs(&mut grid, |speck| speck.pos, part);
    assert_eq!(meetings, 1);
}

#[repr(align(256))]
#[derive(Clone, Copy, Debug, PartialEq)]
struct Aligned(u8);

#[derive(Soa)]
struct Owner {
    pos: DVec3,
    id: Tracked,
    met: Vec<u32>,
    nothing: (),
    aligned: Aligned,
    #[soa(cold)]
    name: String,
}

fn owners(len: usize) -> impl Iterator<Item = Owner> {
    (0..).zip(scattered(len, 3.0, 4)).map(|(id, pos)| Owner {
        pos: DVec3::from(pos),
        id: Tracked::new(id),
        met: Vec::new(),
        nothing: (),
        aligned: Aligned(id as u8),
        name: id.to_string(),
    })
}

#[test]
fn a_panic_leaves_every_row_whole_and_in_its_place() {
    let point = |owner: &Owner| {
        tick();
        owner.pos
    };
    let meet = |owner: &mut Owner, &seen: &Aligned, _| {
        owner.met.push(seen.0.into());
        owner.name = owner.id.get().to_string();
        tick();
    };
    let (len, mut grid) = (at_most(300), Grid::periodic(1.0, [3.0; 3]));
    for (method, fuse) in (0..4).flat_map(|it| [3, len + 5, 3 * len / 2].map(|fuse| (it, fuse))) {
        let mut rows = SoaVec::from_iter(owners(len));
        let lamps = scattered(30, 3.0, 9).into_iter().map(|it| (DVec3::from(it), Aligned(1)));
        set_fuse(Some(if method == 3 { fuse % len } else { fuse } as u32));
        assert!(panics(|| match method {
            0 => rows.update_near(&mut grid, |owner| (point(owner), owner.aligned), meet),
            1 => rows.update_near_others(&mut grid, point, lamps, meet),
            2 => rows.update_near_pairs(&mut grid, point, |a, b, it| meet(a, &b.aligned, it)),
            _ => rows.sort_by_cell(&mut grid, point),
        }));
        set_fuse(None);
        assert_eq!((rows.len(), live()), (len, len));
        for (id, owner) in (0..).zip(&rows) {
            assert_eq!((owner.id.get(), owner.aligned.0), (id, id as u8));
            assert_eq!(*owner.name, id.to_string());
        }
        assert_eq!(rows.iter().any(|it| !it.met.is_empty()), method < 3 && fuse > len);
    }
    assert_eq!(live(), 0);
}

#[test]
fn a_slice_meets_only_its_own_rows() {
    let (mut rows, mut grid) = (specks(at_most(60), 3.0), Grid::new(1.0));
    let mut part = SoaVec::from_iter(rows.rows().copied().into_iter().skip(7));
    rows.slice_mut(7..).update_near(&mut grid, look, meet);
    part.update_near(&mut grid, look, meet);
    assert_eq!(rows.slice(7..), part);
    assert_eq!(rows.columns().sum[..7], [0.0; 7]);
}

#[test]
fn others_can_be_a_chain_and_a_row_among_them_meets_itself() {
    let (mut rows, mut grid) = (specks(at_most(50), 500.0), Grid::new(0.001));
    let twins = rows.clone();
    let others = twins.rows().filter(|it| it.pos.x < 250.0).map(|it| (it.pos, 2.0));
    rows.update_near_others(&mut grid, |it| it.pos, others, |it, seen, _| it.sum += seen);
    assert!(rows.rows().all(|it| it.sum == if it.pos.x < 250.0 { 2.0 } else { 0.0 }));
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn sorting_by_cell_puts_neighbours_next_to_each_other() {
    for mut grid in grids(70.0) {
        let mut rows = specks(5000, 70.0);
        rows.update_at(0, |speck| speck.pos.x = f32::NAN);
        rows.rows_mut().enumerate().for_each(|(index, speck)| speck.sum = index as f32);
        rows.sort_by_cell(&mut grid, |speck| speck.pos);
        let sorted = rows.to_vec();
        let steps = sorted.windows(2).map(|two| two[0].pos.distance(two[1].pos));
        assert!(steps.filter(|&step| step < 3.0).count() > 4500);
        assert!(sorted[4999].pos.is_nan());
        rows.sort_by_float_key(|speck| *speck.sum);
        assert!(
            rows.slice(1..)
                .rows()
                .zip(&specks(5000, 70.0).to_vec()[1..])
                .all(|(a, b)| { a.pos == b.pos })
        );
    }
}

#[test]
#[cfg(feature = "slotmap")]
fn keys_follow_their_rows() {
    let (mut map, mut grid) = (soa_core::SoaMap::new(), Grid::new(1.0));
    let mut keys = Vec::from_iter(owners(at_most(90)).map(|owner| map.insert(owner)));
    let removed = keys.pop().unwrap();
    map.remove(removed);
    map.sort_by_cell(&mut grid, |owner| owner.pos);
    assert!(!map.keys().eq(keys.iter().copied()));
    map.update_near(&mut grid, |it| (it.pos, it.id.get()), |it, &id, _| it.met.push(id));
    for (id, &key) in (0..).zip(&keys) {
        let owner = map.at(key);
        assert_eq!(owner.id.get(), id);
        assert!(owner.met.iter().all(|&other| map.at(keys[other as usize]).met.contains(&id)));
    }
    assert!(map.get(removed).is_none() && map.values().any(|owner| !owner.met.is_empty()));
}

#[test]
fn a_bad_radius_or_box_panics_and_says_why() {
    for radius in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        let message = panic_message(|| Grid::<2>::new(radius));
        assert!(message.contains("radius must be finite and positive"), "{message}");
    }
    for side in [2.0, 0.0, -9.0, f32::NAN, f32::INFINITY] {
        let message = panic_message(|| Grid::periodic(1.0, [9.0, side]));
        assert!(message.contains("more than twice its radius of 1.0"), "{message}");
    }
}

#[test]
fn the_order_of_cells_is_not_cut_at_the_origin() {
    let points = [[-0.5, 0.0], [0.0, 0.0], [7.0, -3.0], [-7.0, 0.0], [1.0, 2.0]];
    let mut rows = SoaVec::from(points.map(|pos| Speck { pos: pos.into(), sum: 0.0 }));
    rows.sort_by_cell(&mut Grid::new(1.0), |speck| speck.pos);
    assert_eq!(rows.columns().pos.x, [7.0, -7.0, -0.5, 0.0, 1.0]);
}

#[test]
fn a_few_others_find_all_their_rows_among_many() {
    #[derive(Soa, Clone, Copy)]
    struct Target([f64; 2], u32);

    let points = super::scattered(if cfg!(miri) { 60 } else { 3000 }, 50.0, 3);
    let blasts = [[0.25, 0.5], [25.0, 25.0], [49.5, 30.0]];
    for side in [f64::INFINITY, 50.0] {
        let mut grid =
            if side.is_finite() { Grid::periodic(4.0, [side; 2]) } else { Grid::new(4.0) };
        let mut rows = SoaVec::from_iter(points.iter().map(|&point| Target(point, 0)));
        rows.update_near_others(
            &mut grid,
            |row| row.0,
            blasts.map(|it| (it, ())),
            |row, (), _| row.1 += 1,
        );
        let gap = |a: f64, b: f64| (a - b).abs().min(side - (a - b).abs());
        let hits = |[x, y]: [f64; 2]| {
            blasts.iter().filter(|it| gap(x, it[0]).hypot(gap(y, it[1])) < 4.0).count()
        };
        assert!(rows.rows().all(|row| row.1 as usize == hits(row.0)));
        assert!(rows.rows().any(|row| row.1 != 0));
    }
}
