//! The grid, and the steps of each search.

use alloc::vec::Vec;
use core::{fmt, mem};

use super::Point;
use super::cloud::Cloud;
use super::images::Images;
use super::pairs::{Batch, Pairs, Search};
use super::space::Space;
use super::table::Table;
use super::tiles::Scene;
use crate::checked::SoaSliceMut;
use crate::checked::chain::Unzipped;
use crate::checked::near::{Picks, Scratch, make_room};
use crate::math::float::Float;
use crate::raw::memory::recycler::Recycler;
use crate::raw::transposed::Strip;
use crate::row::Soa;

#[doc = include_str!("../../docs/grid.md")]
pub struct Grid<const N: usize, S = f32> {
    space: Space<N, S>,
    /// The points that were taken last.
    points: Vec<[S; N]>,
    rows: Cloud<N, S>,
    /// A second set of points, or the rows' with their images.
    others: Cloud<N, S>,
    batch: Batch,
    scratch: Scratch,
    recycler: Recycler,
}

impl<const N: usize, S: Float> Grid<N, S> {
    /// A grid for a space without bounds, in which points closer than `radius` are neighbours. It
    /// allocates nothing until it is used.
    ///
    /// # Panics
    ///
    /// Unless the radius is finite and positive.
    #[track_caller]
    pub fn new(radius: S) -> Self {
        const { assert!(N == 2 || N == 3, "a `Grid` has 2 or 3 dimensions") };
        let wide = S::widen(radius);
        assert!(
            wide.is_finite() && wide > 0.0,
            "a grid's radius must be finite and positive, but it is {radius:?}"
        );
        Self::in_space(Space { radius, size: None })
    }

    /// A grid for a box from 0 to `size`, whose faces wrap. A point outside it counts as wrapped
    /// into it.
    ///
    /// # Panics
    ///
    /// As [`new`](Self::new), and unless each side is finite and more than twice the radius.
    ///
    /// # Examples
    ///
    /// ```
    /// let mut grid = soa_core::Grid::periodic(1.0, [10.0, 10.0]);
    /// assert!(grid.pairs([[0.25, 5.0], [9.75, 5.0]]).eq([(0, 1)]));
    /// ```
    #[track_caller]
    pub fn periodic(radius: S, size: impl Point<N, S>) -> Self {
        let (mut grid, size) = (Self::new(radius), size.into());
        assert!(
            size.iter().all(|&side| S::widen(side).is_finite() && side > radius + radius),
            "each side of a periodic grid must be finite and more than twice its radius of \
             {radius:?}, but the size is {size:?}"
        );
        grid.space.size = Some(size);
        grid
    }

    /// The distance under which two points are neighbours.
    pub fn radius(&self) -> S {
        self.space.radius
    }

    /// The sides of the box, if the grid is periodic.
    pub fn size(&self) -> Option<[S; N]> {
        self.space.size
    }

    /// The indices `(a, b)` of each two points that are close, once, with `a < b`.
    ///
    /// `points` is any iterator or [chain](crate::chain) of points by value. It is used up at once, so the result
    /// borrows only the grid, and the loop can change the rows.
    ///
    /// # Examples
    ///
    /// ```
    /// # use soa_core::{Grid, prelude::*};
    /// #[derive(Soa, Clone, Copy)]
    /// struct Ship { x: f32, y: f32, hull: i32 }
    ///
    /// let mut ships = SoaVec::from([0.0, 7.0, 0.5].map(|x| Ship { x, y: 0.0, hull: 3 }));
    /// let mut grid = Grid::new(1.0);
    /// for (a, b) in grid.pairs(ships.rows().map(|ship| [ship.x, ship.y])) {
    ///     ships.update_pair(a, b, |a, b| (a.hull, b.hull) = (a.hull - 1, b.hull - 1));
    /// }
    /// assert_eq!(ships.columns().hull, [2, 3, 2]);
    /// ```
    #[track_caller]
    pub fn pairs<P: Point<N, S>>(
        &mut self,
        points: impl IntoIterator<Item = P>,
    ) -> Pairs<'_, N, S> {
        self.points.clear();
        self.points.extend(points.into_iter().map(P::into));
        Pairs::new(self.search().0)
    }

    fn in_space(space: Space<N, S>) -> Self {
        Self {
            space,
            points: Vec::new(),
            rows: Cloud::new(),
            others: Cloud::new(),
            batch: Batch::default(),
            scratch: Scratch::default(),
            recycler: Recycler::default(),
        }
    }

    #[track_caller]
    fn search(&mut self) -> (Search<'_, N, S>, &mut Scratch) {
        let (table, space) = (Table::for_points(self.points.len()), &self.space);
        let cloud = if space.size.is_some() { &mut self.others } else { &mut self.rows };
        cloud.sort(&self.points, space, table, Images::Below);
        (Search::new(cloud, table, *space, &mut self.batch), &mut self.scratch)
    }

    /// Takes each row's point, and returns what is seen of each.
    #[inline]
    fn look<T: Soa, P: Point<N, S>, Seen: Copy>(
        &mut self,
        mut rows: SoaSliceMut<'_, T>,
        mut look: impl FnMut(&T) -> (P, Seen),
    ) -> Vec<Seen> {
        self.points.clear();
        let mut both = Unzipped(mem::take(&mut self.points), self.recycler.take());
        // A `&mut T` can be lent of any row.
        let looks = rows.rows_mut().map(
            #[inline(always)]
            move |row| {
                let (point, seen) = look(row);
                (point.into(), seen)
            },
        );
        looks.append_to(&mut both);
        self.points = both.0;
        both.1
    }

    #[inline]
    fn take_points<T: Soa, P: Point<N, S>>(
        &mut self,
        rows: SoaSliceMut<'_, T>,
        mut point: impl FnMut(&T) -> P,
    ) {
        self.look(
            rows,
            #[inline(always)]
            move |row| (point(row), ()),
        );
    }

    /// Shows `body` the rows as each other's neighbours.
    #[inline]
    #[track_caller]
    pub(super) fn among_rows<T: Soa, P: Point<N, S>, Seen: Copy>(
        &mut self,
        mut rows: SoaSliceMut<'_, T>,
        look: impl FnMut(&T) -> (P, Seen),
        body: impl FnOnce(SoaSliceMut<'_, T>, &Scene<'_, N, S, Seen, true>, &mut Scratch),
    ) {
        let table = Table::for_points(rows.len());
        let seen = self.look(rows.reborrow(), look);
        self.rows.sort(&self.points, &self.space, table, Images::None);
        if self.space.size.is_some() {
            self.others.sort(&self.points, &self.space, table, Images::BothSides);
        }
        self.show(table, seen, |scene, scratch| body(rows, scene, scratch));
    }

    /// Shows `body` a second set of points as the rows' neighbours.
    #[inline]
    #[track_caller]
    pub(super) fn among_others<T: Soa, P: Point<N, S>, Seen: Copy>(
        &mut self,
        mut rows: SoaSliceMut<'_, T>,
        point: impl FnMut(&T) -> P,
        others: impl IntoIterator<Item = (P, Seen)>,
        body: impl FnOnce(SoaSliceMut<'_, T>, &Scene<'_, N, S, Seen, false>, &mut Scratch),
    ) {
        let mut seen = self.recycler.take();
        self.points.clear();
        others.into_iter().for_each(|(point, of_other)| {
            self.points.push(point.into());
            seen.push(of_other);
        });
        let table = Table::for_two_sets(rows.len(), seen.len());
        self.others.sort(&self.points, &self.space, table, Images::BothSides);
        self.take_points(rows.reborrow(), point);
        self.rows.sort_near(&self.points, &self.space, table, &self.others);
        self.show(table, seen, |scene, scratch| body(rows, scene, scratch));
    }

    #[inline]
    fn show<Seen: Copy, const SAME: bool>(
        &mut self,
        table: Table<N>,
        seen: Vec<Seen>,
        body: impl FnOnce(&Scene<'_, N, S, Seen, SAME>, &mut Scratch),
    ) {
        let (rows, is_periodic) = (&self.rows, self.space.size.is_some());
        let others = if SAME && !is_periodic { rows } else { &self.others };
        let (mut sorted, sources, of_source) =
            (self.recycler.take(), &others.sources[..], &seen[..]);
        make_room(&mut sorted, sources.len());
        if others.len != 0 {
            let room = &mut sorted.spare_capacity_mut()[..sources.len()];
            let seen = Strip::new(room, |slot| of_source[sources[slot] as usize]);
            let limit = self.space.limit();
            body(&Scene { table, limit, rows, others, seen, is_periodic }, &mut self.scratch);
        }
        self.recycler.give_back(sorted);
        self.recycler.give_back(seen);
    }

    #[inline]
    #[track_caller]
    pub(super) fn meet_in_pairs<T: Soa, P: Point<N, S>>(
        &mut self,
        mut rows: SoaSliceMut<'_, T>,
        mut point: impl FnMut(&T) -> P,
        meet: impl FnMut(&mut T, &mut T, P),
    ) {
        self.take_points(rows.reborrow(), &mut point);
        let (search, scratch) = self.search();
        scratch.lend_whole(rows, |rows| search.meet_all(rows, point, meet));
    }

    /// Sorts the rows, and returns the order that they took, for whatever has to follow them.
    #[inline]
    #[track_caller]
    pub(super) fn sort<T: Soa, P: Point<N, S>>(
        &mut self,
        mut rows: SoaSliceMut<'_, T>,
        point: impl FnMut(&T) -> P,
    ) -> (Picks<'_>, &mut Recycler) {
        self.take_points(rows.reborrow(), point);
        let order = self.rows.order_of_space(&self.points, &self.space);
        self.scratch.reorder(rows, order);
        (order, &mut self.recycler)
    }
}

/// The copy has the same radius and box, and none of the scratch memory.
impl<const N: usize, S: Float> Clone for Grid<N, S> {
    fn clone(&self) -> Self {
        Self::in_space(self.space)
    }
}

impl<const N: usize, S: Float> fmt::Debug for Grid<N, S> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Space { radius, size } = &self.space;
        out.debug_struct("Grid").field("radius", radius).field("size", size).finish_non_exhaustive()
    }
}
