//! Bodies that attract each other, on every core, and bounce off each other, pair by pair.
//!
//!     cargo run --release --example n_body --features rayon

use rayon::prelude::*;
use soa_core::prelude::*;

const BODIES: u16 = 2000;
const DT: f32 = 0.01;
const RADIUS: f32 = 0.25;

#[derive(Soa, Clone, Copy)]
struct Vec2 {
    x: f32,
    y: f32,
}

#[derive(Soa, Clone, Copy)]
struct Body {
    #[soa(flatten)]
    pos: Vec2,
    #[soa(flatten)]
    vel: Vec2,
}

impl Body {
    /// A spiral, turning about its centre.
    fn new(number: u16) -> Self {
        let (distance, (sin, cos)) =
            (f32::from(number).sqrt(), (f32::from(number) * 2.4).sin_cos());
        Self { pos: Vec2 { x: distance * cos, y: distance * sin }, vel: Vec2 { x: -sin, y: cos } }
    }

    /// Bodies of one mass exchange their speeds along the line between them.
    fn collide(&mut self, other: &mut Self) -> bool {
        let (dx, dy) = (other.pos.x - self.pos.x, other.pos.y - self.pos.y);
        let closing = (self.vel.x - other.vel.x) * dx + (self.vel.y - other.vel.y) * dy;
        let touching = dx.hypot(dy) < 2.0 * RADIUS && closing > 0.0;
        if touching {
            let push = closing / (dx * dx + dy * dy);
            self.vel = Vec2 { x: self.vel.x - push * dx, y: self.vel.y - push * dy };
            other.vel = Vec2 { x: other.vel.x + push * dx, y: other.vel.y + push * dy };
        }
        touching
    }
}

/// Every velocity changes while every position is read, so the two are borrowed apart.
fn attract(bodies: &mut SoaVec<Body>) {
    let BodyColumnsMut { pos, vel } = bodies.columns_mut();
    let positions = SoaSliceMut::from_columns(pos).expect("one length").into_shared();
    let velocities = SoaSliceMut::from_columns(vel).expect("one length");
    velocities.into_par_iter().zip(positions).for_each(|(vel, here)| {
        for there in positions {
            let (dx, dy) = (there.x - here.x, there.y - here.y);
            let squared = dx * dx + dy * dy + RADIUS;
            *vel.x += dx * DT / (squared * squared.sqrt());
            *vel.y += dy * DT / (squared * squared.sqrt());
        }
    });
}

/// Sorted by `x`, a body can only touch the next few.
fn collide(bodies: &mut SoaVec<Body>) -> usize {
    bodies.sort_by(|a, b| a.pos.x.total_cmp(b.pos.x));
    let mut collisions = 0;
    for a in 0..bodies.len() {
        let reach = bodies.at(a).pos.x + 2.0 * RADIUS;
        for b in a + 1..bodies.partition_point(|body| *body.pos.x < reach) {
            collisions += usize::from(bodies.update_pair(a, b, Body::collide));
        }
    }
    collisions
}

fn main() {
    let mut bodies: SoaVec<Body> = (0..BODIES).map(Body::new).collect();
    let mut collisions = 0;
    for step in 1..=200 {
        attract(&mut bodies);
        collisions += collide(&mut bodies);
        bodies.par_for_each_mut(|body| {
            *body.pos.x += *body.vel.x * DT;
            *body.pos.y += *body.vel.y * DT;
        });
        if step % 50 == 0 {
            let momentum: f32 = bodies.columns().vel.x.iter().sum();
            println!("step {step}: {collisions} collisions so far, momentum in x {momentum:.2}");
        }
    }
}
