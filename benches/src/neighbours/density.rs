//! The density pass of a fluid, with its sort, on points that are spread evenly in random order.

use soa_core::{Grid, prelude::*};

use super::index_lists::IndexLists;
use crate::harness::{Check, Label, Outcome, Record, Rng, Schedule, Side, VEC, Variant, ours};

#[derive(Soa, Clone, Copy, Debug)]
pub(super) struct Droplet<const N: usize> {
    #[soa(flatten)]
    pub(super) pos: [f32; N],
    #[soa(flatten)]
    vel: [f32; N],
    pub(super) mass: f32,
    pub(super) density: f32,
}

#[inline(always)]
pub(super) fn squared<const N: usize>(offset: [f32; N]) -> f32 {
    (1..N).fold(offset[0] * offset[0], |sum, axis| sum + offset[axis] * offset[axis])
}

#[inline(always)]
pub(super) fn squared_distance<const N: usize>(a: [f32; N], b: [f32; N]) -> f32 {
    squared::<N>(std::array::from_fn(|axis| b[axis] - a[axis]))
}

/// The share of its mass that a neighbour adds, within the radius of 1.
#[inline(always)]
pub(super) fn weight(squared_distance: f32) -> f32 {
    let closeness = 1.0 - squared_distance;
    closeness * closeness * closeness
}

/// Rows in a square or a cube, with so many in each cell of one radius.
#[derive(Clone, Copy)]
pub(super) struct Pool<const N: usize> {
    rows: usize,
    side: f32,
}

struct State<Store, Helper>(Store, Helper);

impl<const N: usize, Store: Clone + IntoIterator<Item = Droplet<N>>, Helper> Record
    for State<Store, Helper>
{
    fn record(&self, outcome: &mut Outcome) {
        self.0.clone().into_iter().for_each(|droplet| droplet.density.record(outcome));
    }
}

/// What the variants do to their rows between passes.
pub(super) trait Drift<const N: usize> {
    /// Moves one point, so that no grid can keep its last sort.
    fn drift(&mut self);
}

impl<const N: usize> Drift<N> for Vec<Droplet<N>> {
    fn drift(&mut self) {
        self[0].pos[0] *= 0.999;
    }
}

impl<const N: usize> Drift<N> for SoaVec<Droplet<N>> {
    fn drift(&mut self) {
        self.update_at(0, |droplet| droplet.pos[0] *= 0.999);
    }
}

impl<const N: usize> Pool<N> {
    pub(super) fn new(rows: usize, in_a_cell: f32) -> Self {
        Self { rows, side: (rows as f32 / in_a_cell).powf(1.0 / N as f32) }
    }

    fn droplets(self) -> Vec<Droplet<N>> {
        let mut rng = Rng::new();
        let mut droplet = || {
            let pos = std::array::from_fn(|_| rng.range(0.0, self.side));
            Droplet { pos, vel: [0.0; N], mass: rng.range(0.5, 1.5), density: 0.0 }
        };
        (0..self.rows).map(|_| droplet()).collect()
    }

    pub(super) fn variant<Store, Helper: 'static>(
        self,
        label: Label,
        setup: impl Fn(Vec<Droplet<N>>) -> (Store, Helper) + 'static,
        pass: fn(&mut Store, &mut Helper),
    ) -> Variant
    where
        Store: Drift<N> + Clone + IntoIterator<Item = Droplet<N>> + 'static,
    {
        let droplets = self.droplets();
        let setup = move || {
            let (store, helper) = setup(droplets.clone());
            State(store, helper)
        };
        let work = move |State(store, helper): &mut State<Store, Helper>| {
            store.drift();
            pass(store, helper);
        };
        Variant::new(label, Schedule::Brief, setup, work).checked(Check::CLOSE_F32)
    }

    fn on_vec(self, arrange: fn(&mut Vec<Droplet<N>>)) -> Variant {
        let setup = move |mut rows| {
            arrange(&mut rows);
            (rows, IndexLists::new([self.side; N]))
        };
        self.variant(VEC, setup, |rows: &mut Vec<Droplet<N>>, lists| {
            lists.rebuild(rows.iter().map(|droplet| droplet.pos));
            for index in 0..rows.len() {
                let (pos, mut density) = (rows[index].pos, 0.0);
                lists.for_each_near(pos, |other| {
                    let squared = squared_distance(pos, rows[other].pos);
                    if squared < 1.0 && other != index {
                        density += rows[other].mass * weight(squared);
                    }
                });
                rows[index].density += density;
            }
        })
    }

    fn on_grid(self, label: Label, arrange: fn(&mut Vec<Droplet<N>>)) -> Variant {
        let setup = move |mut rows| {
            arrange(&mut rows);
            (SoaVec::from(rows), Grid::new(1.0))
        };
        self.variant(label, setup, |rows: &mut SoaVec<Droplet<N>>, grid| {
            rows.update_near(
                grid,
                |droplet| (droplet.pos, droplet.mass),
                |droplet, mass, offset| droplet.density += mass * weight(squared(offset)),
            );
        })
    }

    pub(super) fn variants(self) -> Vec<Variant> {
        let variants = vec![self.on_vec(|_| {}), self.on_grid(ours("update_near"), |_| {})];
        #[cfg(feature = "neighbour-peers")]
        let variants = variants.into_iter().chain(super::peers::variants(self)).collect();
        variants
    }

    /// Both containers have their rows in the order of `sort_by_cell`.
    pub(super) fn sorted_variants(self) -> Vec<Variant> {
        vec![self.on_vec(sort_by_cell), self.on_grid(ours("update_near"), sort_by_cell)]
    }

    pub(super) fn stray_variants(self) -> Vec<Variant> {
        let stray = self.on_grid(ours("with a stray"), |rows| rows[1].pos = [1e30; N]);
        vec![self.on_grid(("without", Side::Rival), |_| {}), stray.checked(Check::Skip)]
    }
}

fn sort_by_cell<const N: usize>(rows: &mut Vec<Droplet<N>>) {
    let mut columns = SoaVec::from(std::mem::take(rows));
    columns.sort_by_cell(&mut Grid::new(1.0), |droplet| droplet.pos);
    *rows = columns.into();
}
