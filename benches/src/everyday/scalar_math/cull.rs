//! `loops/cull.rs`, with its `Vec3A` flattened, and with no early exit from the planes.

use scalar_glam::{Vec3A, Vec4};
use soa_core::{Soa, SoaVec, Xyz, vectorize};

use crate::harness::{Rng, Scene};

#[derive(Soa, Clone, Copy, Debug)]
pub(crate) struct Object {
    #[soa(flatten = Xyz<_>)]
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
            centre: r.vec3(100.0).to_array().into(),
            radius: r.range(0.5, 5.0),
            mesh: r.bits(),
            material: r.bits(),
            visible: false,
        }
    }

    fn cull(&mut self, planes: &[Vec4; 6]) {
        let centre = self.centre.extend(1.0);
        self.visible = true;
        for plane in planes {
            self.visible &= plane.dot(centre) > -self.radius;
        }
    }
}

pub(crate) fn scene(rows: usize) -> Scene<Object, [Vec4; 6]> {
    Scene::new(rows, Object::new, PLANES)
}

pub(crate) fn rewritten(rows: &mut SoaVec<Object>, &planes: &[Vec4; 6], _dt: f32) {
    rows.update(move |o| o.cull(&planes));
}
