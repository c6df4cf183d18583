//! The containers' methods that take a grid.

use super::tiles::with_offset_as;
use super::{Grid, Point};
use crate::checked::{SoaSliceMut, SoaVec};
#[cfg(feature = "slotmap")]
use crate::map::SoaMap;
use crate::math::float::Float;
use crate::row::Soa;

/// Opens a doc example, with three rows of which the first two are close.
macro_rules! three_dots {
    () => {
        "\n# Examples\n\n```\n# use soa_core::{Grid, prelude::*};\n\
         #[derive(Soa)]\nstruct Dot { x: f32, y: f32, mass: f32, felt: f32 }\n\n\
         let mut dots = SoaVec::from([0.0, 7.0, 0.5].map(|x| Dot { x, y: 0.0, mass: 2.0, felt: 0.0 }));\n\
         let mut grid = Grid::new(1.0);"
    };
}

macro_rules! neighbour_methods {
    (|$this:ident, $grid:ident, $point:ident| $sort:expr) => {
        /// Runs `meet(row, seen, offset)` for each row with each *other* row that is closer than the
        /// grid's radius, in a vectorised loop. O(n + meetings). See [`Grid`].
        ///
        /// `look` gives a row's point, and what its neighbours see of it. It runs on every row
        /// before any meeting. `offset` runs from the row to the other one.
        #[doc = three_dots!()]
        /// dots.update_near(
        ///     &mut grid,
        ///     |dot| ([dot.x, dot.y], dot.mass),
        ///     |dot, mass, [dx, _]| dot.felt += mass * dx,
        /// );
        /// assert_eq!(dots.columns().felt, [1.0, 0.0, -1.0]);
        /// ```
        #[inline]
        #[track_caller]
        pub fn update_near<const N: usize, S: Float, P: Point<N, S>, Seen: Copy>(
            &mut self,
            grid: &mut Grid<N, S>,
            look: impl FnMut(&T) -> (P, Seen),
            meet: impl FnMut(&mut T, &Seen, P),
        ) {
            self.lending(|rows| {
                grid.among_rows(rows, look, |rows, scene, scratch| {
                    scene.meet_all(rows, scratch, with_offset_as(meet));
                });
            });
        }

        /// As [`update_near`](Self::update_near), with the meetings on rayon's threads. The result
        /// has the same bits.
        #[doc = three_dots!()]
        /// dots.par_update_near(&mut grid, |dot| ([dot.x, dot.y], ()), |dot, _, _| dot.felt += 1.0);
        /// assert_eq!(dots.columns().felt, [1.0, 0.0, 1.0]);
        /// ```
        #[cfg(feature = "rayon")]
        #[inline]
        #[track_caller]
        pub fn par_update_near<const N: usize, S: Float, P: Point<N, S>, Seen: Copy + Sync>(
            &mut self,
            grid: &mut Grid<N, S>,
            look: impl FnMut(&T) -> (P, Seen),
            meet: impl Fn(&mut T, &Seen, P) + Sync,
        ) where
            T: Send,
        {
            self.lending(|rows| {
                grid.among_rows(rows, look, |rows, scene, scratch| {
                    scene.par_meet_all(rows, scratch, meet);
                });
            });
        }

        /// As [`update_near`](Self::update_near), but the rows meet `others`: any iterator or
        /// [chain](crate::chain) of `(point, seen)`. O(n + others + meetings).
        ///
        /// Nobody is left out, so a row that is among `others` meets itself.
        #[doc = three_dots!()]
        /// let lamps = [([7.0, 0.5], 60.0), ([3.0, 0.0], 40.0)];
        /// dots.update_near_others(&mut grid, |dot| [dot.x, dot.y], lamps, |dot, watts, _| {
        ///     dot.felt += watts;
        /// });
        /// assert_eq!(dots.columns().felt, [0.0, 60.0, 0.0]);
        /// ```
        #[inline]
        #[track_caller]
        pub fn update_near_others<const N: usize, S: Float, P: Point<N, S>, Seen: Copy>(
            &mut self,
            grid: &mut Grid<N, S>,
            point: impl FnMut(&T) -> P,
            others: impl IntoIterator<Item = (P, Seen)>,
            meet: impl FnMut(&mut T, &Seen, P),
        ) {
            self.lending(|rows| {
                grid.among_others(rows, point, others, |rows, scene, scratch| {
                    scene.meet_all(rows, scratch, with_offset_as(meet));
                });
            });
        }

        /// Runs `meet(a, b, offset)` once for each two rows that are closer than the grid's radius,
        /// one pair after another. O(n + pairs). See [`Grid`].
        ///
        /// The pairs are those that are close when the call starts. At a pair's turn, `point` is
        /// called again on both rows, and they meet if they are still close. So `offset`, which runs
        /// from `a` to `b`, includes the moves of earlier meetings, as contacts need to settle.
        #[doc = three_dots!()]
        /// dots.update_near_pairs(&mut grid, |dot| [dot.x, dot.y], |a, b, [dx, _]| {
        ///     let push = (1.0 - dx.abs()) * dx.signum() / 2.0;
        ///     (a.x, b.x) = (a.x - push, b.x + push);
        /// });
        /// assert_eq!(dots.columns().x, [-0.25, 7.0, 0.75]);
        /// ```
        #[inline]
        #[track_caller]
        pub fn update_near_pairs<const N: usize, S: Float, P: Point<N, S>>(
            &mut self,
            grid: &mut Grid<N, S>,
            point: impl FnMut(&T) -> P,
            meet: impl FnMut(&mut T, &mut T, P),
        ) {
            self.lending(|rows| grid.meet_in_pairs(rows, point, meet));
        }

        /// Sorts the rows stably by their cells: along z, then y, then x. O(n).
        ///
        /// That puts neighbours next to each other, and makes later searches faster once the rows
        /// outgrow the cache. It is enough to call it every few dozen frames. Points that are not
        /// finite come last. If `point` panics, no row has moved.
        #[doc = three_dots!()]
        /// dots.sort_by_cell(&mut grid, |dot| [dot.x, dot.y]);
        /// assert_eq!(dots.columns().x, [0.0, 0.5, 7.0]);
        /// ```
        #[inline]
        #[track_caller]
        pub fn sort_by_cell<const N: usize, S: Float, P: Point<N, S>>(
            &mut self,
            $grid: &mut Grid<N, S>,
            $point: impl FnMut(&T) -> P,
        ) {
            let $this = self;
            $sort;
        }
    };
}

impl<T: Soa> SoaVec<T> {
    neighbour_methods!(|rows, grid, point| rows.lending(|rows| _ = grid.sort(rows, point)));
}

impl<T: Soa> SoaSliceMut<'_, T> {
    neighbour_methods!(|rows, grid, point| grid.sort(rows.reborrow(), point));
}

#[cfg(feature = "slotmap")]
impl<T: Soa, K: slotmap::Key> SoaMap<T, K> {
    neighbour_methods!(|map, grid, point| {
        let (order, recycler) = map.lending(|rows| grid.sort(rows, point));
        let mut old_keys = recycler.take();
        map.move_keys(order.indices().iter().map(|&index| index as usize), &mut old_keys);
        recycler.give_back(old_keys);
    });
}
