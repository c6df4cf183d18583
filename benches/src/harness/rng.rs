//! Random starting rows that are the same on every machine.

use glam::{Vec2, Vec3};

/// A linear congruential generator.
pub(crate) struct Rng(u64);

impl Rng {
    pub(crate) fn new() -> Self {
        Self(7)
    }

    pub(crate) fn bits(&mut self) -> u32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 32) as u32
    }

    pub(crate) fn range(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * ((self.bits() >> 8) as f32 / 16_777_216.0)
    }

    pub(crate) fn around(&mut self, reach: f32) -> f32 {
        self.range(-reach, reach)
    }

    pub(crate) fn chance(&mut self, p: f32) -> bool {
        self.range(0.0, 1.0) < p
    }

    pub(crate) fn pick<T: Copy>(&mut self, from: &[T]) -> T {
        from[(self.bits() >> 8) as usize % from.len()]
    }

    pub(crate) fn vec2(&mut self, reach: f32) -> Vec2 {
        Vec2::new(self.around(reach), self.around(reach))
    }

    pub(crate) fn vec3(&mut self, reach: f32) -> Vec3 {
        Vec3::new(self.around(reach), self.around(reach), self.around(reach))
    }
}
