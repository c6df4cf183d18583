//! Points, sorted by bucket.

use alloc::vec::Vec;
use core::{array, mem};

use super::images::{Image, Images, list_images};
use super::space::{Space, wrap};
use super::table::{Table, check_len};
use crate::checked::near::{Buckets, Picks};
use crate::math::float::Float;
use crate::raw::simd::lanes::{WIDTH, vectorised};

/// The rows that meet a neighbour at once. LLVM unrolls a shorter loop before it would vectorise it.
/// The order of meetings depends on this, so it is the same for every kernel.
pub(super) const TILE: usize = WIDTH;

/// A *place* is an index into the sorted points.
pub(super) struct Cloud<const N: usize, S> {
    /// The points of the latest call, as they were given.
    given: Vec<[S; N]>,
    /// How those were sorted, if they were.
    sorting: Option<(Table<N>, Images)>,
    /// In a periodic box: the points wrapped into it, and then their images.
    wrapped: Vec<[S; N]>,
    images: Vec<Image>,
    keys: Vec<u32>,
    buckets: Buckets,
    /// How many places have a finite point. They come first.
    pub(super) len: usize,
    /// The coordinates at each place, and NaNs that fill the last tile.
    pub(super) axes: [Vec<S>; N],
    /// With images: whose point each place has, and through which faces it is seen.
    sources: Vec<u32>,
    pub(super) faces: Vec<u8>,
    /// With images on both sides: the sides that are still to be added to `axes`.
    pub(super) lifts: [Vec<S>; N],
}

impl<const N: usize, S: Float> Cloud<N, S> {
    pub(super) fn new() -> Self {
        let no_axes = || array::from_fn(|_| Vec::new());
        Self {
            given: Vec::new(),
            sorting: None,
            wrapped: Vec::new(),
            images: Vec::new(),
            keys: Vec::new(),
            buckets: Buckets::default(),
            len: 0,
            axes: no_axes(),
            sources: Vec::new(),
            faces: Vec::new(),
            lifts: no_axes(),
        }
    }

    /// Sorts `points`, unless they are those of the last call.
    #[track_caller]
    pub(super) fn sort(
        &mut self,
        points: &[[S; N]],
        space: &Space<N, S>,
        table: Table<N>,
        images: Images,
    ) {
        let images = if space.size.is_some() { images } else { Images::None };
        if self.sorting == Some((table, images)) && same_bits(points, &self.given) {
            return;
        }
        self.take(points, space, images);
        self.find_keys(space, table);
        self.buckets.sort(&self.keys, table.buckets + 1);
        self.len = self.starts()[table.buckets] as usize;
        self.fill_axes(space);
        if let Some(size) = space.size
            && images != Images::None
        {
            self.trace_images(size, images);
        }
        self.sorting = Some((table, images));
    }

    /// All the points, by z, then y, then x.
    #[track_caller]
    pub(super) fn order_of_space(&mut self, points: &[[S; N]], space: &Space<N, S>) -> Picks<'_> {
        let [along, across] = Table::for_points(points.len()).by_axes();
        self.take(points, space, Images::None);
        self.find_keys(space, along);
        self.buckets.sort(&self.keys, along.buckets + 1);
        self.find_keys(space, across);
        self.buckets.sort_again(&self.keys, across.buckets + 1);
        self.buckets.order()
    }

    /// The place at which each bucket starts.
    #[inline(always)]
    pub(super) fn starts(&self) -> &[u32] {
        self.buckets.starts()
    }

    /// The rows at the places, for a cloud without images.
    #[inline(always)]
    pub(super) fn picks(&self) -> Picks<'_> {
        self.buckets.order().part(0, self.len)
    }

    /// For each place, the index of its point among those given.
    #[inline(always)]
    pub(super) fn sources(&self) -> &[u32] {
        match self.sorting {
            Some((_, Images::None)) => self.picks().indices(),
            _ => &self.sources,
        }
    }

    /// The first and the last bucket of `len` places from `first` on.
    #[inline(always)]
    pub(super) fn buckets_of(&self, first: usize, len: usize) -> [u32; 2] {
        let order = self.buckets.order().indices();
        [self.keys[order[first] as usize], self.keys[order[first + len - 1] as usize]]
    }

    /// How many places there is room for. The number of images varies from frame to frame.
    pub(super) fn room(&self) -> usize {
        self.wrapped.capacity().max(self.given.capacity())
    }

    #[track_caller]
    fn take(&mut self, points: &[[S; N]], space: &Space<N, S>, images: Images) {
        self.sorting = None;
        self.given.clear();
        self.given.extend_from_slice(points);
        self.images.clear();
        if let Some(size) = space.size {
            self.wrapped.clear();
            self.wrapped.reserve(points.len());
            let wrapped = |point: &[S; N]| array::from_fn(|axis| wrap(point[axis], size[axis]));
            self.wrapped.extend(points.iter().map(wrapped));
            list_images(&mut self.wrapped, &mut self.images, space.radius, size, images);
            check_len(self.wrapped.len());
        }
        self.buckets.reserve(self.room());
    }

    fn find_keys(&mut self, space: &Space<N, S>, table: Table<N>) {
        let room = self.room();
        let (points, keys) =
            (if space.size.is_some() { &self.wrapped } else { &self.given }, &mut self.keys);
        keys.reserve(room.saturating_sub(keys.len()));
        keys.resize(points.len(), 0);
        let (plain, scales) = (self.given.len(), space.scales());
        let (keys, image_keys) = keys.split_at_mut(plain);
        vectorised(
            (keys, &points[..plain], table, scales),
            #[inline(always)]
            |(keys, points, table, scales), _| {
                for (key, point) in keys.iter_mut().zip(points) {
                    let mut wide = [0.0; N];
                    (0..N).for_each(|axis| wide[axis] = S::widen(point[axis]));
                    *key = table.bucket(wide, scales);
                }
            },
        );
        let Some(size) = space.size else { return };
        for ((key, point), image) in image_keys.iter_mut().zip(&points[plain..]).zip(&self.images) {
            let lift = |axis| S::widen(Image::lift(image.faces, axis, size[axis]));
            *key = table.bucket(array::from_fn(|axis| S::widen(point[axis]) + lift(axis)), scales);
        }
    }

    fn fill_axes(&mut self, space: &Space<N, S>) {
        let (room, padded) = (self.room() + TILE, self.len.next_multiple_of(TILE));
        let points = if space.size.is_some() { &self.wrapped } else { &self.given };
        let (order, len) = (&self.buckets.order().indices()[..self.len], self.len);
        let mut axes = self.axes.each_mut().map(|axis| {
            axis.reserve(room.saturating_sub(axis.len()));
            axis.resize(padded, S::NOT_A_NUMBER);
            axis[len..].fill(S::NOT_A_NUMBER);
            &mut axis[..len]
        });
        for (place, &index) in order.iter().enumerate() {
            let point = points[index as usize];
            (0..N).for_each(|axis| axes[axis][place] = point[axis]);
        }
    }

    fn trace_images(&mut self, size: [S; N], images: Images) {
        let (room, plain) = (self.room() + TILE, self.given.len());
        let (mut sources, mut faces) = (mem::take(&mut self.sources), mem::take(&mut self.faces));
        let image_at = |&index: &u32| match self.images.get((index as usize).wrapping_sub(plain)) {
            Some(&image) => image,
            None => Image { source: index, faces: 0 },
        };
        let order = self.picks().indices();
        refill(&mut sources, room, order.iter().map(|index| image_at(index).source));
        refill(&mut faces, room, order.iter().map(|index| image_at(index).faces));
        if images == Images::BothSides {
            for (axis, lifts) in self.lifts.iter_mut().enumerate() {
                refill(lifts, room, faces.iter().map(|&it| Image::lift(it, axis, size[axis])));
            }
        }
        (self.sources, self.faces) = (sources, faces);
    }
}

#[inline]
pub(super) fn refill<V>(list: &mut Vec<V>, room: usize, values: impl Iterator<Item = V>) {
    list.clear();
    list.reserve(room);
    list.extend(values);
}

fn same_bits<const N: usize, S: Float>(a: &[[S; N]], b: &[[S; N]]) -> bool {
    // Whole blocks are compared without a branch.
    let blocks = a.as_flattened().chunks(256).zip(b.as_flattened().chunks(256));
    let differences = |(a, b): (&[S], &[S])| {
        a.iter().zip(b).fold(false, |differs, (&a, &b)| differs | !S::has_same_bits(a, b))
    };
    a.len() == b.len() && !blocks.into_iter().any(differences)
}
