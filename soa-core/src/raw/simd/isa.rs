//! Which instructions the fast paths may use.

use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// An instruction set that chains and the other fast loops are compiled for.
///
/// The widest one that the processor has is chosen at run time. All give the same results, so force
/// a narrower one only to measure it, or to keep a program off AVX-512.
///
/// # Examples
///
/// ```
/// use soa_core::Kernel;
///
/// Kernel::current().min(Kernel::Avx2).force();
/// assert_ne!(Kernel::current(), Kernel::Avx512);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Kernel {
    /// What the program was compiled for, and no more.
    Baseline = 1,
    /// AVX2 with FMA, BMI, LZCNT and POPCNT.
    Avx2 = 2,
    /// All of those, and AVX-512 F, VL, BW, DQ and VBMI2.
    Avx512 = 3,
}

/// Invariant: a kernel that this processor supports, or 0 before the first fast loop.
static CHOSEN: AtomicU8 = AtomicU8::new(0);

/// Whether the processor has all these features. Without `std`, whether the target promises them.
macro_rules! has {
    ($($feature:tt)*) => {{
        #[cfg(all(feature = "std", target_arch = "x86_64"))]
        let present = $(std::is_x86_feature_detected!($feature))&&*;
        #[cfg(not(all(feature = "std", target_arch = "x86_64")))]
        let present = cfg!(all($(target_feature = $feature),*));
        present
    }};
}

impl Kernel {
    /// The kernels that this processor can run, from the narrowest to the widest.
    pub fn supported() -> impl Iterator<Item = Self> {
        [Self::Baseline, Self::Avx2, Self::Avx512].into_iter().filter(|it| it.is_supported())
    }

    /// The kernel that the fast loops run: the widest one, unless another was forced.
    #[inline]
    pub fn current() -> Self {
        match CHOSEN.load(Relaxed) {
            1 => Self::Baseline,
            2 => Self::Avx2,
            3 => Self::Avx512,
            _ => Self::choose_widest(),
        }
    }

    /// Makes every thread's fast loops run this kernel.
    ///
    /// # Panics
    ///
    /// If it is not among the [`supported`](Self::supported) ones.
    pub fn force(self) {
        assert!(self.is_supported(), "this processor or compiler has no {self:?} kernel");
        CHOSEN.store(self as u8, Relaxed);
    }

    #[cold]
    fn choose_widest() -> Self {
        let widest = Self::supported().last().unwrap_or(Self::Baseline);
        widest.force();
        widest
    }

    fn is_supported(self) -> bool {
        match self {
            Self::Baseline => true,
            Self::Avx2 => cfg!(avx2_kernel) && has!("avx2" "fma" "bmi1" "bmi2" "lzcnt" "popcnt"),
            // VBMI2 also rules out the processors that lower their clock for 512 bits.
            Self::Avx512 => {
                cfg!(avx512_kernel)
                    && Self::Avx2.is_supported()
                    && has!("avx512f" "avx512vl" "avx512bw" "avx512dq" "avx512vbmi2")
            }
        }
    }
}

/// Proof that a kernel can run. Invariant: this processor supports it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Isa(Kernel);

impl Isa {
    pub(super) const BASELINE: Self = Self(Kernel::Baseline);

    #[inline]
    pub(crate) fn detect() -> Self {
        Self(Kernel::current())
    }

    /// Runs `test` with each kernel forced in turn.
    #[cfg(test)]
    pub(crate) fn with_each(mut test: impl FnMut()) {
        static FORCING: std::sync::Mutex<()> = std::sync::Mutex::new(());
        let _alone = FORCING.lock();
        for kernel in Kernel::supported() {
            kernel.force();
            test();
        }
    }

    #[inline]
    pub(crate) fn at_most_avx2(self) -> Self {
        Self(if self.0 == Kernel::Avx512 { Kernel::Avx2 } else { self.0 })
    }

    #[inline]
    pub(crate) fn kernel(self) -> Kernel {
        self.0
    }
}
