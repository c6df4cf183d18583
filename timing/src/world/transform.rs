//! The transform pass's arithmetic.

use rand::RngExt;

use super::spawn::random;

/// Column-major.
pub type Matrix = [f32; 16];

/// Where an entity is, which way it faces, and how large it is.
#[derive(Clone, Copy)]
pub struct Pose {
    /// The translation.
    pub position: [f32; 3],
    /// A unit quaternion.
    pub rotation: [f32; 4],
    /// A factor for each axis.
    pub scale: [f32; 3],
}

/// Random poses.
pub fn poses(count: usize, seed: u64) -> impl Iterator<Item = Pose> {
    let mut random = random(seed);
    let pose = move |_| {
        let rotation = [(); 4].map(|()| random.random_range(0.1..1.0_f32));
        let length = rotation.iter().map(|part| part * part).sum::<f32>().sqrt();
        Pose {
            position: [(); 3].map(|()| random.random_range(-100.0..100.0)),
            rotation: rotation.map(|part| part / length),
            scale: [(); 3].map(|()| random.random_range(0.5..2.0)),
        }
    };
    (0..count).map(pose)
}

/// Scales, then rotates, then translates.
#[inline(always)]
#[rustfmt::skip]
pub fn compose(position: &[f32; 3], rotation: &[f32; 4], scale: &[f32; 3]) -> Matrix {
    let ([x, y, z, w], [sx, sy, sz]) = (*rotation, *scale);
    let (xx, yy, zz) = (2.0 * x * x, 2.0 * y * y, 2.0 * z * z);
    let (xy, xz, yz) = (2.0 * x * y, 2.0 * x * z, 2.0 * y * z);
    let (wx, wy, wz) = (2.0 * w * x, 2.0 * w * y, 2.0 * w * z);
    [
        (1.0 - yy - zz) * sx, (xy + wz) * sx,       (xz - wy) * sx,       0.0,
        (xy - wz) * sy,       (1.0 - xx - zz) * sy, (yz + wx) * sy,       0.0,
        (xz + wy) * sz,       (yz - wx) * sz,       (1.0 - xx - yy) * sz, 0.0,
        position[0],          position[1],          position[2],          1.0,
    ]
}
