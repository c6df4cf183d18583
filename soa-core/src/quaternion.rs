//! A quaternion of four plain floats, so that a loop can work on several at once.

use core::ops::{Add, Mul, MulAssign, Neg, Sub};

use soa_core_derive::Soa;

use crate::math::{self, Float};

#[doc = include_str!("../docs/quaternion.md")]
#[derive(Soa, Clone, Copy, Debug, PartialEq)]
#[soa(crate = "crate", derive(Fields))]
#[repr(C)]
pub struct Quaternion<F = f32> {
    /// The coefficient of i.
    pub x: F,
    /// The coefficient of j.
    pub y: F,
    /// The coefficient of k.
    pub z: F,
    /// The real part.
    pub w: F,
}

impl<F: Float> Quaternion<F> {
    /// No rotation.
    pub const IDENTITY: Self = Self::from_xyzw(F::NOUGHT, F::NOUGHT, F::NOUGHT, F::UNITY);

    /// The quaternion with these components. It is not normalised.
    #[inline(always)]
    #[must_use]
    pub const fn from_xyzw(x: F, y: F, z: F, w: F) -> Self {
        Self { x, y, z, w }
    }

    /// A copy of anything that converts to `[x, y, z, w]`, such as glam's `Quat` or an array.
    #[inline(always)]
    #[must_use]
    pub fn of(components: impl Into<[F; 4]>) -> Self {
        let [x, y, z, w] = components.into();
        Self { x, y, z, w }
    }

    /// `[x, y, z, w]`, which glam's `Quat::from_array` takes.
    #[inline(always)]
    #[must_use]
    pub const fn to_array(self) -> [F; 4] {
        [self.x, self.y, self.z, self.w]
    }

    /// A right-handed rotation by `angle` radians about `axis`, whose length must be 1.
    #[inline(always)]
    #[must_use]
    pub fn from_axis_angle(axis: impl Into<[F; 3]>, angle: F) -> Self {
        let ([x, y, z], (sin, cos)) = (axis.into(), math::sin_cos(angle * F::narrow(0.5)));
        Self { x: x * sin, y: y * sin, z: z * sin, w: cos }
    }

    /// A rotation about `vector` by its length in radians, such as an angular velocity times a time
    /// step. A zero vector gives [`IDENTITY`](Self::IDENTITY).
    #[inline(always)]
    #[must_use]
    pub fn from_scaled_axis(vector: impl Into<[F; 3]>) -> Self {
        let [x, y, z] = vector.into();
        let angle = F::sqrt_of(x * x + y * y + z * z);
        let divisor = if angle == F::NOUGHT { F::UNITY } else { angle };
        let inverse = F::UNITY / divisor;
        Self::from_axis_angle([x * inverse, y * inverse, z * inverse], angle)
    }

    /// The inverse rotation, if the length is 1.
    #[inline(always)]
    #[must_use]
    pub fn conjugate(self) -> Self {
        Self { x: -self.x, y: -self.y, z: -self.z, w: self.w }
    }

    /// The sum of the components' products.
    #[inline(always)]
    #[must_use]
    pub fn dot(self, other: Self) -> F {
        (self.x * other.x + self.z * other.z) + (self.y * other.y + self.w * other.w)
    }

    /// The length, which is 1 for a rotation.
    #[inline(always)]
    #[must_use]
    pub fn length(self) -> F {
        F::sqrt_of(self.dot(self))
    }

    /// The same rotation with a length of 1. If the length is zero, its components are not finite.
    #[inline(always)]
    #[must_use]
    pub fn normalize(self) -> Self {
        self * (F::UNITY / self.length())
    }

    /// Rotates any vector that converts to and from `[F; 3]`. The quaternion's length must be 1.
    #[inline(always)]
    #[must_use]
    pub fn rotate<V: Into<[F; 3]>>(self, vector: V) -> V
    where
        [F; 3]: Into<V>,
    {
        let (axis, [x, y, z]) = ([self.x, self.y, self.z], vector.into());
        let [a, b, c] = cross(axis, [x + x, y + y, z + z]);
        let [d, e, f] = cross(axis, [a, b, c]);
        [x + self.w * a + d, y + self.w * b + e, z + self.w * c + f].into()
    }

    /// Blends towards `end` by the shorter way, and normalises the result. It is far cheaper than
    /// [`slerp`](Self::slerp), but turns faster in the middle than at the ends.
    #[inline(always)]
    #[must_use]
    pub fn lerp(self, end: Self, fraction: F) -> Self {
        (self * (F::UNITY - fraction) + end.on_side_of(self) * fraction).normalize()
    }

    /// Turns towards `end` by the shorter way, at a steady rate. Both lengths must be 1.
    #[inline(always)]
    #[must_use]
    pub fn slerp(self, end: Self, fraction: F) -> Self {
        let end = end.on_side_of(self);
        let cos = self.dot(end);
        // The part of `end` at right angles to `self`. Unlike `acos`, it keeps a small angle accurate.
        let across = end - self * cos;
        let sin = across.length();
        let (to_sin, to_cos) = math::sin_cos(math::atan2(sin, cos) * fraction);
        self * to_cos + across * (to_sin / if sin == F::NOUGHT { F::UNITY } else { sin })
    }

    /// Of the two quaternions for this rotation, the one nearer to `other`.
    #[inline(always)]
    fn on_side_of(self, other: Self) -> Self {
        self * if self.dot(other) < F::NOUGHT { -F::UNITY } else { F::UNITY }
    }
}

#[inline(always)]
fn cross<F: Float>([a, b, c]: [F; 3], [x, y, z]: [F; 3]) -> [F; 3] {
    [b * z - c * y, c * x - a * z, a * y - b * x]
}

impl<F: Float> Default for Quaternion<F> {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl<F> From<[F; 4]> for Quaternion<F> {
    #[inline(always)]
    fn from([x, y, z, w]: [F; 4]) -> Self {
        Self { x, y, z, w }
    }
}

impl<F> From<Quaternion<F>> for [F; 4] {
    #[inline(always)]
    fn from(Quaternion { x, y, z, w }: Quaternion<F>) -> Self {
        [x, y, z, w]
    }
}

/// `a * b` rotates by `b` and then by `a`.
impl<F: Float> Mul for Quaternion<F> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        let [x, y, z] = cross([self.x, self.y, self.z], [other.x, other.y, other.z]);
        Self {
            x: (self.w * other.x + self.x * other.w) + x,
            y: (self.w * other.y + self.y * other.w) + y,
            z: (self.w * other.z + self.z * other.w) + z,
            w: (self.w * other.w - self.x * other.x) - (self.y * other.y + self.z * other.z),
        }
    }
}

impl<F: Float> MulAssign for Quaternion<F> {
    #[inline(always)]
    fn mul_assign(&mut self, other: Self) {
        *self = *self * other;
    }
}

impl<F: Float> Mul<F> for Quaternion<F> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: F) -> Self {
        Self { x: self.x * factor, y: self.y * factor, z: self.z * factor, w: self.w * factor }
    }
}

impl<F: Float> Add for Quaternion<F> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z, w: self.w + other.w }
    }
}

impl<F: Float> Sub for Quaternion<F> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl<F: Float> Neg for Quaternion<F> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { x: -self.x, y: -self.y, z: -self.z, w: -self.w }
    }
}
