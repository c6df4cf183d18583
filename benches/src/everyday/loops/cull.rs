//! Bounding spheres against the six planes of a view.

use glam::{Vec3A, Vec4};
use soa_core::{Soa, SoaVec};

use super::vectorize;
use crate::harness::{Rng, Scene};

#[derive(Soa, Clone, Copy, Debug)]
pub(crate) struct Object {
    centre: Vec3A,
    radius: f32,
    mesh: u32,
    material: u32,
    visible: bool,
}

const PLANES: [Vec4; 6] = [
    Vec4::new(0.8, 0.0, 0.6, 0.0),
    Vec4::new(-0.8, 0.0, 0.6, 0.0),
    Vec4::new(0.0, 0.8, 0.6, 0.0),
    Vec4::new(0.0, -0.8, 0.6, 0.0),
    Vec4::new(0.0, 0.0, 1.0, -0.1),
    Vec4::new(0.0, 0.0, -1.0, 90.0),
];

#[vectorize]
impl Object {
    fn new(r: &mut Rng) -> Self {
        Self {
            centre: r.vec3(100.0).into(),
            radius: r.range(0.5, 5.0),
            mesh: r.bits(),
            material: r.bits(),
            visible: false,
        }
    }

    fn cull(&mut self, planes: &[Vec4; 6]) {
        let centre = self.centre.extend(1.0);
        self.visible = planes.iter().all(|plane| plane.dot(centre) > -self.radius);
    }
}

pub(crate) fn scene(rows: usize) -> Scene<Object, [Vec4; 6]> {
    Scene::new(rows, Object::new, PLANES)
}

pub(crate) fn on_vec(rows: &mut Vec<Object>, planes: &[Vec4; 6], _dt: f32) {
    for o in rows.iter_mut() {
        o.cull(planes);
    }
}

pub(crate) fn on_soa(rows: &mut SoaVec<Object>, planes: &[Vec4; 6], _dt: f32) {
    rows.update(|o| o.cull(planes));
}
