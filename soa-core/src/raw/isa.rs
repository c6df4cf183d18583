//! Which instructions the fast paths may use.

/// Invariant: `avx2` is set only on a processor that has AVX2 and POPCNT.
#[derive(Clone, Copy)]
pub(crate) struct Isa {
    avx2: bool,
}

impl Isa {
    /// What the program was compiled for, and no more.
    #[cfg(test)]
    pub(crate) const BASELINE: Self = Self { avx2: false };

    /// The best that this processor has. Without `std`, the best that the target promises.
    #[inline]
    pub(crate) fn detect() -> Self {
        #[cfg(all(feature = "std", target_arch = "x86_64"))]
        let avx2 = std::is_x86_feature_detected!("avx2") && std::is_x86_feature_detected!("popcnt");
        #[cfg(not(all(feature = "std", target_arch = "x86_64")))]
        let avx2 = cfg!(all(target_feature = "avx2", target_feature = "popcnt"));
        Self { avx2 }
    }

    #[inline]
    #[cfg_attr(not(all(target_arch = "x86_64", target_feature = "sse2")), expect(dead_code))]
    pub(crate) fn has_avx2(self) -> bool {
        self.avx2
    }
}
