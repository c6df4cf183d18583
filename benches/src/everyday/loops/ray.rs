//! The nearest sphere that a ray hits.

use glam::Vec3;
use soa_core::{RowRef, Soa, SoaVec, Xyz};

use super::vectorize;
use crate::harness::{Rng, Scene};

#[derive(Soa, Clone, Copy, Debug)]
pub(crate) struct Sphere {
    #[soa(flatten = Xyz<_>)]
    centre: Vec3,
    radius: f32,
    #[soa(flatten = Xyz<_>)]
    albedo: Vec3,
    id: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Ray {
    origin: Vec3,
    direction: Vec3,
}

const RAY: Ray = Ray { origin: Vec3::new(0.0, 0.0, -60.0), direction: Vec3::new(0.0, 0.28, 0.96) };

#[vectorize]
impl Sphere {
    fn new(r: &mut Rng) -> Self {
        Self { centre: r.vec3(50.0), radius: r.range(0.5, 4.0), albedo: Vec3::ONE, id: r.bits() }
    }

    fn hit(&self, ray: &Ray) -> Option<f32> {
        let to = self.centre - ray.origin;
        let along = to.dot(ray.direction);
        let inside = along * along - to.length_squared() + self.radius * self.radius;
        if inside < 0.0 {
            return None;
        }
        let t = along - inside.sqrt();
        (t > 0.001).then_some(t)
    }
}

pub(crate) fn scene(rows: usize) -> Scene<Sphere, Ray> {
    Scene::new(rows, Sphere::new, RAY)
}

pub(crate) fn on_vec(rows: &mut Vec<Sphere>, ray: &Ray, _dt: f32) -> (f32, u32) {
    let mut best = (f32::MAX, 0);
    for s in rows.iter() {
        if let Some(t) = s.hit(ray)
            && t < best.0
        {
            best = (t, s.id);
        }
    }
    best
}

pub(crate) fn on_soa(rows: &mut SoaVec<Sphere>, ray: &Ray, _dt: f32) -> (f32, u32) {
    let mut best = (f32::MAX, 0);
    rows.for_each(|view| {
        let s = view.to_row();
        if let Some(t) = s.hit(ray)
            && t < best.0
        {
            best = (t, s.id);
        }
    });
    best
}

pub(crate) fn rewritten(rows: &mut SoaVec<Sphere>, &ray: &Ray, _dt: f32) -> (f32, u32) {
    let nearest = rows.argmin_by_key(move |s| s.to_row().hit(&ray).unwrap_or(f32::NAN));
    let sphere = nearest.map(|index| rows.at(index).to_row());
    sphere.and_then(|s| Some((s.hit(&ray)?, s.id))).unwrap_or((f32::MAX, 0))
}
