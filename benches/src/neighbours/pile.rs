//! One substep of a pile of balls that has settled: a Verlet step, and then the contacts.

use glam::Vec2;
use soa_core::{Grid, prelude::*};

use super::index_lists::IndexLists;
use crate::harness::{Check, Outcome, Record, Rng, Schedule, VEC, Variant, ours};

const FALL: Vec2 = Vec2::new(0.0, -40.0 / (480.0 * 480.0));
const LAYERS: usize = 30;
const SETTLING_STEPS: usize = 1000;

#[derive(Soa, Clone, Copy)]
struct Ball {
    #[soa(flatten = Xy<_>)]
    pos: Vec2,
    #[soa(flatten = Xy<_>)]
    previous: Vec2,
    radius: f32,
}

impl Ball {
    #[inline]
    fn advance(&mut self, room: Vec2) {
        let step = (self.pos - self.previous) * 0.997 + FALL;
        self.previous = self.pos;
        self.pos = (self.pos + step).clamp(Vec2::splat(self.radius), room - self.radius);
    }

    /// Pushes the two apart if they touch. The lighter moves further.
    #[inline]
    fn collide(&mut self, other: &mut Self, offset: Vec2) {
        let (squared, reach) = (offset.length_squared(), self.radius + other.radius);
        if squared < reach * reach && squared > 0.0 {
            let distance = squared.sqrt();
            let (mass, other_mass) = (self.radius * self.radius, other.radius * other.radius);
            let push = offset * (0.75 * (reach - distance) / (distance * (mass + other_mass)));
            self.pos -= push * other_mass;
            other.pos += push * mass;
        }
    }

    /// The same with no branch to mispredict, which pays only where most pairs touch.
    #[inline]
    fn collide_without_branch(&mut self, other: &mut Self, offset: Vec2) {
        let distance = offset.length_squared().max(1e-12).sqrt();
        let overlap = (self.radius + other.radius - distance).max(0.0);
        let (mass, other_mass) = (self.radius * self.radius, other.radius * other.radius);
        let push = offset * (0.75 * overlap / (distance * (mass + other_mass)));
        self.pos -= push * other_mass;
        other.pos += push * mass;
    }
}

fn step_on_vec(balls: &mut [Ball], lists: &mut IndexLists<2>, room: Vec2) {
    balls.iter_mut().for_each(|ball| ball.advance(room));
    lists.rebuild(balls.iter().map(|ball| ball.pos.into()));
    lists.for_each_pair(|a, b| {
        let [a, b] = balls.get_disjoint_mut([a, b]).expect("a pair is two balls");
        a.collide(b, b.pos - a.pos);
    });
}

struct Pile<Store, Helper>(Store, Helper);

/// The order of the contacts differs, so only the mean height is compared.
impl<Store: Clone + IntoIterator<Item = Ball>, Helper> Record for Pile<Store, Helper> {
    fn record(&self, outcome: &mut Outcome) {
        let heights: Vec<f32> = self.0.clone().into_iter().map(|ball| ball.pos.y).collect();
        (heights.iter().sum::<f32>() / heights.len() as f32).record(outcome);
    }
}

pub(super) fn variants(rows: usize) -> Vec<Variant> {
    let (across, mut rng) = (rows.div_ceil(LAYERS), Rng::new());
    let room = Vec2::new(across as f32 * 1.2, 40.0);
    let ball = |index: usize| {
        let site = Vec2::new((index % across) as f32, (index / across) as f32) + 0.5;
        let pos = site * 1.2 + Vec2::X * rng.around(0.1);
        Ball { pos, previous: pos - Vec2::X * rng.around(0.006), radius: rng.range(0.35, 0.5) }
    };
    let mut balls: Vec<Ball> = (0..rows).map(ball).collect();
    let mut lists = IndexLists::new(room.into());
    (0..SETTLING_STEPS).for_each(|_| step_on_vec(&mut balls, &mut lists, room));
    let (columns, same_columns) = (SoaVec::from(balls.clone()), SoaVec::from(balls.clone()));
    vec![
        Variant::new(
            VEC,
            Schedule::Repeated,
            move || Pile(balls.clone(), IndexLists::new(room.into())),
            move |Pile(balls, lists)| step_on_vec(balls, lists, room),
        ),
        on_grid("update_near_pairs", columns, room, Ball::collide),
        on_grid("without a branch", same_columns, room, Ball::collide_without_branch),
    ]
}

fn on_grid(
    name: &'static str,
    balls: SoaVec<Ball>,
    room: Vec2,
    collide: impl Fn(&mut Ball, &mut Ball, Vec2) + Copy + 'static,
) -> Variant {
    let step = move |Pile(balls, grid): &mut Pile<SoaVec<Ball>, Grid<2>>| {
        balls.update(move |ball| ball.advance(room));
        balls.update_near_pairs(grid, |ball| ball.pos, collide);
    };
    let setup = move || Pile(balls.clone(), Grid::new(1.0));
    Variant::new(ours(name), Schedule::Repeated, setup, step).checked(Check::Within(1e-3))
}
