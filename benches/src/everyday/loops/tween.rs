//! A value that eases from one number to another.

use soa_core::{Soa, SoaVec};

use super::vectorize;
use crate::harness::{Rng, Scene};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Ease {
    Linear,
    QuadIn,
    QuadOut,
    CubicInOut,
    Smooth,
}

#[derive(Soa, Clone, Copy, Debug)]
pub(crate) struct Tween {
    from: f32,
    to: f32,
    value: f32,
    elapsed: f32,
    duration: f32,
    ease: Ease,
    done: bool,
}

#[vectorize]
impl Ease {
    fn apply(self, t: f32) -> f32 {
        match self {
            Ease::Linear => t,
            Ease::QuadIn => t * t,
            Ease::QuadOut => t * (2.0 - t),
            Ease::CubicInOut if t < 0.5 => 4.0 * t * t * t,
            Ease::CubicInOut => 1.0 - 4.0 * (1.0 - t).powi(3),
            Ease::Smooth => t * t * (3.0 - 2.0 * t),
        }
    }
}

#[vectorize]
impl Tween {
    fn new(r: &mut Rng) -> Self {
        let ease =
            r.pick(&[Ease::Linear, Ease::QuadIn, Ease::QuadOut, Ease::CubicInOut, Ease::Smooth]);
        Self {
            from: r.around(9.0),
            to: r.around(9.0),
            value: 0.0,
            elapsed: r.range(0.0, 1.0),
            duration: r.range(0.9, 2.0),
            ease,
            done: false,
        }
    }

    fn step(&mut self, dt: f32) {
        self.elapsed += dt;
        let t = (self.elapsed / self.duration).clamp(0.0, 1.0);
        self.value = self.from + (self.to - self.from) * self.ease.apply(t);
        self.done = t >= 1.0;
    }
}

pub(crate) fn scene(rows: usize) -> Scene<Tween, ()> {
    Scene::new(rows, Tween::new, ())
}

pub(crate) fn on_vec(rows: &mut Vec<Tween>, _: &(), dt: f32) {
    for t in rows.iter_mut() {
        t.step(dt);
    }
}

pub(crate) fn on_soa(rows: &mut SoaVec<Tween>, _: &(), dt: f32) {
    rows.update(|t| t.step(dt));
}

pub(crate) fn rewritten(rows: &mut SoaVec<Tween>, _: &(), dt: f32) {
    rows.update(move |t| t.step(dt));
}
