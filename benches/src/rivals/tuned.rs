//! The tuned loops. Each cuts its slices to one length, so that no bounds check is left, reads a
//! row's fields into locals, and stores them whichever branch was taken.

use std::f32::consts::{PI, TAU};

use glam::Vec2;
use soa_core::math::approx;
use soa_rs::Soa;

use super::columns::{Droplet, Ember, Missile, Particles, Spark};
use crate::everyday::vectorized::sparks::Config;
use crate::everyday::vectorized::sph::Tank;
use crate::world::motion;

pub(super) fn fall(rows: &mut Particles) {
    let p = rows.slices_mut();
    fall_columns(p.x, p.y, p.vel_x, p.vel_y, p.size, p.life);
}

in_current_kernel!(
    fn fall_columns(
        xs: &mut [f32],
        ys: &mut [f32],
        vel_xs: &mut [f32],
        vel_ys: &mut [f32],
        sizes: &[f32],
        lives: &mut [f32],
    ) {
        let n = xs.len();
        let (ys, vel_xs, vel_ys) = (&mut ys[..n], &mut vel_xs[..n], &mut vel_ys[..n]);
        let (sizes, lives) = (&sizes[..n], &mut lives[..n]);
        for i in 0..n {
            let (mut x, mut y, mut life) = (xs[i], ys[i], lives[i]);
            let (mut vel_x, mut vel_y) = (vel_xs[i], vel_ys[i]);
            motion::fall(&mut x, &mut y, &mut vel_x, &mut vel_y, sizes[i], &mut life);
            (xs[i], ys[i], vel_xs[i], vel_ys[i], lives[i]) = (x, y, vel_x, vel_y, life);
        }
    }
);

pub(super) fn swirl(rows: &mut Soa<Ember>, _: &(), dt: f32) {
    let e = rows.slices_mut();
    swirl_columns(e.x, e.y, e.heading, e.turn, e.speed, e.drag, dt);
}

in_current_kernel!(
    fn swirl_columns(
        xs: &mut [f32],
        ys: &mut [f32],
        headings: &mut [f32],
        turns: &[f32],
        speeds: &mut [f32],
        drags: &[f32],
        dt: f32,
    ) {
        let n = xs.len();
        let (ys, headings, speeds) = (&mut ys[..n], &mut headings[..n], &mut speeds[..n]);
        let (turns, drags) = (&turns[..n], &drags[..n]);
        for i in 0..n {
            let heading = headings[i] + turns[i] * dt;
            let speed = speeds[i] * approx::exp(-drags[i] * dt);
            let (sin, cos) = approx::sin_cos(heading);
            xs[i] += cos * speed * dt;
            ys[i] += sin * speed * dt;
            (headings[i], speeds[i]) = (heading, speed);
        }
    }
);

pub(super) fn sparks(rows: &mut Soa<Spark>, config: &Config, dt: f32) {
    let s = rows.slices_mut();
    sparks_columns(s.x, s.y, s.vel_x, s.vel_y, s.life, *config, dt);
}

in_current_kernel!(
    fn sparks_columns(
        xs: &mut [f32],
        ys: &mut [f32],
        vel_xs: &mut [f32],
        vel_ys: &mut [f32],
        lives: &mut [f32],
        config: Config,
        dt: f32,
    ) {
        let n = xs.len();
        let (ys, lives) = (&mut ys[..n], &mut lives[..n]);
        let (vel_xs, vel_ys) = (&mut vel_xs[..n], &mut vel_ys[..n]);
        let (gain, keep) = (config.gravity * dt, 1.0 - config.drag * dt);
        for i in 0..n {
            let (vel_x, vel_y) = ((vel_xs[i] + gain.x) * keep, (vel_ys[i] + gain.y) * keep);
            xs[i] += vel_x * dt;
            ys[i] += vel_y * dt;
            (vel_xs[i], vel_ys[i]) = (vel_x, vel_y);
            lives[i] -= dt;
        }
    }
);

pub(super) fn homing(rows: &mut Soa<Missile>, target: &Vec2, dt: f32) {
    let m = rows.slices_mut();
    homing_columns(m.x, m.y, m.heading, m.speed, m.turn_rate, *target, dt);
}

in_current_kernel!(
    fn homing_columns(
        xs: &mut [f32],
        ys: &mut [f32],
        headings: &mut [f32],
        speeds: &[f32],
        turn_rates: &[f32],
        target: Vec2,
        dt: f32,
    ) {
        let n = xs.len();
        let (ys, headings) = (&mut ys[..n], &mut headings[..n]);
        let (speeds, turn_rates) = (&speeds[..n], &turn_rates[..n]);
        for i in 0..n {
            let (x, y, speed, limit) = (xs[i], ys[i], speeds[i], turn_rates[i] * dt);
            let mut turn = approx::atan2(target.y - y, target.x - x) - headings[i];
            if turn > PI {
                turn -= TAU;
            } else if turn < -PI {
                turn += TAU;
            }
            let heading = headings[i] + clamp(turn, -limit, limit);
            let (sin, cos) = approx::sin_cos(heading);
            (xs[i], ys[i], headings[i]) = (x + cos * speed * dt, y + sin * speed * dt, heading);
        }
    }
);

pub(super) fn sph(rows: &mut Soa<Droplet>, tank: &Tank, dt: f32) {
    let d = rows.slices_mut();
    sph_columns(d.x, d.y, d.vx, d.vy, d.fx, d.fy, d.density, d.pressure, *tank, dt.into());
}

in_current_kernel!(
    fn sph_columns(
        xs: &mut [f64],
        ys: &mut [f64],
        vxs: &mut [f64],
        vys: &mut [f64],
        fxs: &[f64],
        fys: &[f64],
        densities: &[f64],
        pressures: &mut [f64],
        tank: Tank,
        dt: f64,
    ) {
        let n = xs.len();
        let (ys, vxs, vys) = (&mut ys[..n], &mut vxs[..n], &mut vys[..n]);
        let (fxs, fys) = (&fxs[..n], &fys[..n]);
        let (densities, pressures) = (&densities[..n], &mut pressures[..n]);
        let Tank { width, height, bounce, rest_density, stiffness } = tank;
        for i in 0..n {
            let density = densities[i];
            let (vx, vy) = (vxs[i] + dt * fxs[i] / density, vys[i] + dt * fys[i] / density);
            let (x, y) = (xs[i] + dt * vx, ys[i] + dt * vy);
            pressures[i] = (stiffness * ((density / rest_density).powi(7) - 1.0)).max(0.0);
            vxs[i] = if (x < 0.0) | (x > width) { vx * bounce } else { vx };
            vys[i] = if (y < 0.0) | (y > height) { vy * bounce } else { vy };
            (xs[i], ys[i]) = (clamp(x, 0.0, width), clamp(y, 0.0, height));
        }
    }
);

/// std's `clamp` without its panic. Each line is one instruction.
#[inline(always)]
fn clamp<F: PartialOrd>(value: F, low: F, high: F) -> F {
    let value = if value < low { low } else { value };
    if value > high { high } else { value }
}
