//! Points, sorted by bucket.

use alloc::vec::Vec;
use core::array;

use super::images::{Image, Images, list_images};
use super::space::{Space, wrap};
use super::table::{MARGIN, TILE, Table, check_len};
use crate::checked::near::{Buckets, Picks, make_room};
use crate::math::float::Float;
use crate::raw::simd::lanes::vectorised;

/// Its public lists have an entry for each slot.
pub(super) struct Cloud<const N: usize, S> {
    /// The points of the latest call, as they were given.
    given: Vec<[S; N]>,
    /// How those were sorted, if they were.
    sorting: Option<(Table<N>, Images)>,
    /// In a periodic box: the points wrapped into it, and then their images.
    wrapped: Vec<[S; N]>,
    /// Whether any point was outside the box.
    pub(super) has_wrapped: bool,
    images: Vec<Image>,
    keys: Vec<u32>,
    sorted_keys: Vec<u32>,
    /// For `sort_near`: whether each bucket is near any other point.
    wanted: Vec<bool>,
    buckets: Buckets,
    /// How many places have a finite point. They come first.
    pub(super) len: usize,
    /// The coordinates, which are NaN in the margins.
    pub(super) axes: [Vec<S>; N],
    /// The index of each point among those given.
    pub(super) sources: Vec<u32>,
    /// With images: through which faces each point is seen.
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
            has_wrapped: false,
            images: Vec::new(),
            keys: Vec::new(),
            sorted_keys: Vec::new(),
            wanted: Vec::new(),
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
        self.fill_slots(space);
        if let Some(size) = space.size
            && images != Images::None
        {
            self.trace_images(size, images);
        }
        self.sorting = Some((table, images));
    }

    /// Sorts only the points that may be close to one of `others`, which are in the same table.
    #[track_caller]
    pub(super) fn sort_near(
        &mut self,
        points: &[[S; N]],
        space: &Space<N, S>,
        table: Table<N>,
        others: &Self,
    ) {
        self.take(points, space, Images::None);
        self.find_keys(space, table);
        table.mark_around(&others.sorted_keys[MARGIN..][..others.len], &mut self.wanted);
        self.buckets.sort_wanted(&self.keys, &self.wanted);
        self.len = self.starts()[table.buckets] as usize;
        self.fill_slots(space);
    }

    /// All the points, by z, then y, then x.
    #[track_caller]
    pub(super) fn order_of_space(&mut self, points: &[[S; N]], space: &Space<N, S>) -> Picks<'_> {
        let [along, across] = Table::for_points(points.len()).by_axes();
        self.take(points, space, Images::None);
        let mut corner = [f64::INFINITY; N];
        for point in if space.size.is_some() { &self.wrapped } else { &self.given } {
            for (lowest, coordinate) in corner.iter_mut().zip(point.map(S::widen)) {
                *lowest = if coordinate.is_finite() { lowest.min(coordinate) } else { *lowest };
            }
        }
        self.find_keys(space, along.starting_at(corner, space.scales()));
        self.buckets.sort(&self.keys, along.buckets + 1);
        self.find_keys(space, across.starting_at(corner, space.scales()));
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

    /// The buckets of the tile that starts at `place`. Past the last point, they are that one's.
    #[inline(always)]
    pub(super) fn keys_at(&self, place: usize) -> &[u32; TILE] {
        tile_at(&self.sorted_keys, MARGIN + place)
    }

    #[track_caller]
    fn take(&mut self, points: &[[S; N]], space: &Space<N, S>, images: Images) {
        check_len(points.len());
        self.sorting = None;
        self.given.clear();
        self.given.extend_from_slice(points);
        self.images.clear();
        if let Some(size) = space.size {
            self.wrapped.clear();
            self.wrapped.reserve(points.len());
            let wrapped = |point: &[S; N]| array::from_fn(|axis| wrap(point[axis], size[axis]));
            self.wrapped.extend(points.iter().map(wrapped));
            self.has_wrapped = !same_bits(points, &self.wrapped);
            list_images(&mut self.wrapped, &mut self.images, space.radius, size, images);
            check_len(self.wrapped.len());
        }
    }

    fn find_keys(&mut self, space: &Space<N, S>, table: Table<N>) {
        let (points, keys) =
            (if space.size.is_some() { &self.wrapped } else { &self.given }, &mut self.keys);
        make_room(keys, points.len());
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

    fn fill_slots(&mut self, space: &Space<N, S>) {
        let points = if space.size.is_some() { &self.wrapped } else { &self.given };
        let (order, len) = (&self.buckets.order().indices()[..self.len], self.len);
        let (keys, points) = (&self.keys[..], &points[..self.keys.len()]);
        // A later call may find more of the same number of points.
        let room = keys.len() + 2 * MARGIN;
        [&mut self.sorted_keys, &mut self.sources].into_iter().for_each(|it| make_room(it, room));
        self.axes.iter_mut().for_each(|axis| make_room(axis, room));
        let last_key = order.last().map_or(0, |&index| keys[index as usize]);
        let sorted_keys = within_margins(&mut self.sorted_keys, len, last_key);
        let mut axes = self.axes.each_mut().map(|axis| within_margins(axis, len, S::NOT_A_NUMBER));
        for (place, &index) in order.iter().enumerate() {
            sorted_keys[place] = keys[index as usize];
            let point = points[index as usize];
            (0..N).for_each(|axis| axes[axis][place] = point[axis]);
        }
        within_margins(&mut self.sources, len, 0).copy_from_slice(order);
    }

    fn trace_images(&mut self, size: [S; N], images: Images) {
        let (plain, faces) = (self.given.len(), within_margins(&mut self.faces, self.len, 0));
        for (source, faces) in self.sources[MARGIN..].iter_mut().zip(faces) {
            let image = self.images.get((*source as usize).wrapping_sub(plain));
            (*source, *faces) = image.map_or((*source, 0), |it| (it.source, it.faces));
        }
        if images == Images::BothSides {
            for (axis, lifts) in self.lifts.iter_mut().enumerate() {
                lifts.clear();
                make_room(lifts, self.faces.len());
                lifts.extend(self.faces.iter().map(|&it| Image::lift(it, axis, size[axis])));
            }
        }
    }
}

#[inline(always)]
pub(super) fn tile_at<V>(list: &[V], slot: usize) -> &[V; TILE] {
    list[slot..].first_chunk().expect("a margin is as long as a tile")
}

/// Gives `list` a slot for each of `len` places, fills its margins, and returns the rest.
#[inline]
fn within_margins<V: Copy>(list: &mut Vec<V>, len: usize, filler: V) -> &mut [V] {
    make_room(list, len + 2 * MARGIN);
    list.resize(len + 2 * MARGIN, filler);
    list[..MARGIN].fill(filler);
    list[MARGIN + len..].fill(filler);
    &mut list[MARGIN..][..len]
}

fn same_bits<const N: usize, S: Float>(a: &[[S; N]], b: &[[S; N]]) -> bool {
    // Whole blocks are compared without a branch.
    let blocks = a.as_flattened().chunks(256).zip(b.as_flattened().chunks(256));
    let differences = |(a, b): (&[S], &[S])| {
        a.iter().zip(b).fold(false, |differs, (&a, &b)| differs | !S::has_same_bits(a, b))
    };
    a.len() == b.len() && !blocks.into_iter().any(differences)
}
