//! A counting sort that keeps its memory, and whose result is known to name no index twice.

use alloc::vec::Vec;

use crate::raw::simd::totals::accumulate;

/// Indices, sorted by a small key.
#[derive(Default)]
pub(crate) struct Buckets {
    /// The place of the first index with each key, and then the number of indices.
    starts: Vec<u32>,
    /// Invariant: its numbers differ, and are below `bound`.
    order: Vec<u32>,
    bound: usize,
    spare: Vec<u32>,
    chosen: Vec<u32>,
}

/// Invariant: the indices differ, and are below `bound`.
#[derive(Clone, Copy)]
pub(crate) struct Picks<'a> {
    indices: &'a [u32],
    bound: usize,
}

impl Buckets {
    /// Sorts the indices of `keys` stably. Panics unless each key is less than `count`.
    pub(crate) fn sort(&mut self, keys: &[u32], count: usize) {
        let len = self.make_room(keys);
        distribute(keys, 0..len, count, &mut self.starts, &mut self.spare);
        self.take_order(keys);
    }

    /// As `sort`, but leaves out the indices whose keys are not `wanted`.
    pub(crate) fn sort_wanted(&mut self, keys: &[u32], wanted: &[bool]) {
        let (len, mut count) = (self.make_room(keys), 0);
        make_room(&mut self.chosen, keys.len());
        self.chosen.resize(keys.len(), 0);
        let chosen = &mut self.chosen[..];
        for (index, &key) in (0..len).zip(keys) {
            chosen[count] = index;
            count += usize::from(wanted[key as usize]);
        }
        let indices = chosen[..count].iter().copied();
        distribute(keys, indices, wanted.len(), &mut self.starts, &mut self.spare);
        self.take_order(keys);
    }

    /// Sorts the same indices again by other keys. Ties keep their order.
    pub(crate) fn sort_again(&mut self, keys: &[u32], count: usize) {
        assert!(keys.len() == self.bound);
        distribute(keys, self.order.iter().copied(), count, &mut self.starts, &mut self.spare);
        self.take_order(keys);
    }

    fn make_room(&mut self, keys: &[u32]) -> u32 {
        make_room(&mut self.order, keys.len());
        make_room(&mut self.spare, keys.len());
        u32::try_from(keys.len()).expect("the caller limits the number of keys")
    }

    fn take_order(&mut self, keys: &[u32]) {
        core::mem::swap(&mut self.order, &mut self.spare);
        self.bound = keys.len();
    }

    pub(crate) fn starts(&self) -> &[u32] {
        &self.starts
    }

    pub(crate) fn order(&self) -> Picks<'_> {
        Picks { indices: &self.order, bound: self.bound }
    }
}

/// Makes room for `len` values. The number of points in a periodic box, with their images, varies from
/// frame to frame, so a list that grows takes half as much again.
#[inline]
pub(crate) fn make_room<V>(list: &mut Vec<V>, len: usize) {
    if list.capacity() < len {
        list.reserve_exact(len + len / 2 - list.len());
    }
}

/// Puts `indices`, which are some of those of `keys`, into `sorted`.
fn distribute(
    keys: &[u32],
    indices: impl DoubleEndedIterator<Item = u32> + ExactSizeIterator + Clone,
    count: usize,
    starts: &mut Vec<u32>,
    sorted: &mut Vec<u32>,
) {
    starts.clear();
    starts.resize(count + 1, 0);
    sorted.resize(indices.len(), 0);
    let (starts, sorted) = (&mut starts[..], &mut sorted[..]);
    for index in indices.clone() {
        starts[..count][keys[index as usize] as usize] += 1;
    }
    accumulate(starts);
    for index in indices.rev() {
        let start = &mut starts[keys[index as usize] as usize];
        *start -= 1;
        sorted[*start as usize] = index;
    }
}

impl<'a> Picks<'a> {
    #[inline(always)]
    pub(crate) fn indices(self) -> &'a [u32] {
        self.indices
    }

    pub(super) fn bound(self) -> usize {
        self.bound
    }

    /// `len` of them, from the place `first` on.
    #[inline]
    pub(crate) fn part(self, first: usize, len: usize) -> Self {
        Self { indices: &self.indices[first..][..len], ..self }
    }
}
