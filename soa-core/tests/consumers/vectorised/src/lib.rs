//! Loops as a user would write them. `tests/kernels.rs` reads what the optimiser makes of each, and
//! finds it by its function's name. `#[inline(never)]` has the function compiled in this crate.

#![allow(missing_docs, reason = "a fixture, with no users")]

use glam::Vec3;
use soa_core::{Xyz, prelude::*};

#[derive(Soa, Clone, Copy)]
pub struct Particle {
    x: f32,
    y: f32,
    vel_x: f32,
    vel_y: f32,
    size: f32,
    life: f32,
    alpha: u8,
    ease: Ease,
}

#[derive(Clone, Copy)]
pub enum Ease {
    Linear,
    QuadIn,
    QuadOut,
    Smooth,
}

#[vectorize]
impl Particle {
    fn fall(&mut self, dt: f32) {
        self.vel_y += 600.0 * dt;
        self.life -= dt;
        self.x += self.vel_x * dt;
        self.y += self.vel_y * dt;
        bounce(&mut self.x, &mut self.vel_x, 800.0 - self.size);
        bounce(&mut self.y, &mut self.vel_y, 600.0 - self.size);
    }

    fn sway(&mut self, dt: f32) {
        self.x += self.life.sin() * dt;
    }

    fn grow(&mut self) {
        let t = self.life.clamp(0.0, 1.0);
        self.size = match self.ease {
            Ease::Linear => t,
            Ease::QuadIn => t * t,
            Ease::QuadOut => t * (2.0 - t),
            Ease::Smooth => t * t * (3.0 - 2.0 * t),
        };
    }

    fn fade(&mut self) {
        self.alpha = (255.0 * self.life) as u8;
    }
}

#[vectorize]
fn bounce(position: &mut f32, velocity: &mut f32, limit: f32) {
    if *position < 0.0 {
        (*position, *velocity) = (0.0, -*velocity);
    } else if *position > limit {
        (*position, *velocity) = (limit, -0.6 * *velocity);
    }
}

#[derive(Soa, Clone, Copy)]
pub struct Body {
    #[soa(flatten = Xyz<_>)]
    pos: Vec3,
    #[soa(flatten = Xyz<_>)]
    vel: Vec3,
    pinned: bool,
}

#[vectorize]
impl Body {
    fn step(&mut self, gravity: Vec3, dt: f32) {
        if !self.pinned {
            self.vel += gravity * dt;
            self.pos += self.vel * dt;
        }
    }
}

#[inline(never)]
pub fn fall_by_update(rows: &mut SoaVec<Particle>, dt: f32) {
    rows.update(|p| p.fall(dt));
}

#[inline(never)]
pub fn fall_by_views(rows: &mut SoaVec<Particle>, dt: f32) {
    rows.for_each_mut(|p| {
        *p.vel_y += 600.0 * dt;
        *p.life -= dt;
        *p.x += *p.vel_x * dt;
        *p.y += *p.vel_y * dt;
        bounce(p.x, p.vel_x, 800.0 - *p.size);
        bounce(p.y, p.vel_y, 600.0 - *p.size);
    });
}

#[inline(never)]
pub fn with_glam(rows: &mut SoaVec<Body>, gravity: Vec3, dt: f32) {
    rows.update(move |body| body.step(gravity, dt));
}

#[inline(never)]
pub fn with_sin(rows: &mut SoaVec<Particle>, dt: f32) {
    rows.update(|p| p.sway(dt));
}

#[inline(never)]
pub fn with_match(rows: &mut SoaVec<Particle>) {
    rows.update(|p| p.grow());
}

#[inline(never)]
pub fn with_cast(rows: &mut SoaVec<Particle>) {
    rows.update(|p| p.fade());
}

#[inline(never)]
pub fn with_sum_of(rows: &SoaVec<Particle>) -> f32 {
    rows.sum_of(|p| p.size * (p.vel_x * p.vel_x + p.vel_y * p.vel_y))
}

/// No compiler can vectorise this, since each row needs the result of the one before.
#[inline(never)]
pub fn control_with_chain(rows: &mut SoaVec<Particle>, mut leader: f32) {
    rows.update(move |p| {
        p.x += 0.5 * (leader - p.x);
        leader = p.x;
    });
}

/// Without `#[vectorize]`, this calls the system's `sin` once for each row.
#[inline(never)]
pub fn control_with_std_sin(rows: &mut SoaVec<Particle>, dt: f32) {
    rows.update(move |p| p.x += p.life.sin() * dt);
}
