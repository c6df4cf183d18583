//! Copies of the points near the faces of a periodic box, beyond the opposite faces.
//!
//! Moving a point up by a side would round it. So such an image keeps its coordinate, and the point
//! that looks at it moves down, which is exact. Offsets in the two directions are then opposite.

use alloc::vec::Vec;

use crate::math::float::Float;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Images {
    None,
    /// Enough for each pair to be close once, if both of them may be images.
    Below,
    /// Enough for a point in the box to see all its neighbours.
    BothSides,
}

#[derive(Clone, Copy)]
pub(super) struct Image {
    /// The index of the point that it copies.
    pub(super) source: u32,
    /// A bit for each axis along which it was lowered, and from `LIFTED` on, lifted.
    pub(super) faces: u8,
}

const LIFTED: usize = 3;

impl Image {
    /// What is to be added to its coordinate.
    #[inline(always)]
    pub(super) fn lift<S: Float>(faces: u8, axis: usize, side: S) -> S {
        if faces >> (LIFTED + axis) & 1 == 1 { side } else { S::narrow(0.0) }
    }
}

/// Appends the images of `points` to them, and describes each in `images`.
pub(super) fn list_images<const N: usize, S: Float>(
    points: &mut Vec<[S; N]>,
    images: &mut Vec<Image>,
    radius: S,
    size: [S; N],
    kind: Images,
) {
    if kind == Images::None {
        return;
    }
    let plain = points.len();
    for (axis, side) in size.into_iter().enumerate() {
        let bottom = if kind == Images::BothSides { radius } else { S::narrow(0.0) };
        // The images of the earlier axes have images too, at the edges and corners.
        for index in 0..points.len() {
            let coordinate = points[index][axis];
            let (is_low, is_high) = (coordinate < bottom, side - coordinate < radius);
            // It is never both, since a side is more than twice the radius.
            if is_low | is_high {
                let mut point = points[index];
                let image = match index.checked_sub(plain) {
                    Some(index) => images[index],
                    None => Image { source: index as u32, faces: 0 },
                };
                if is_high {
                    point[axis] = coordinate - side;
                }
                let face = 1 << if is_high { axis } else { LIFTED + axis };
                points.push(point);
                images.push(Image { faces: image.faces | face, ..image });
            }
        }
    }
    // Later frames will have somewhat more images, and should not allocate for them.
    let ample = points.len() + points.len() / 2;
    if points.capacity() < points.len() + points.len() / 8 || images.capacity() < ample / 3 {
        points.reserve(ample - points.len());
    }
    images.reserve(points.capacity() - points.len());
}
