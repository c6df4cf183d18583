//! Compiles a function for each instruction set, and runs the one that soa-core is using.

/// The features are those of soa-core's kernels. Each slice stays a parameter of the function that
/// has them, which tells the compiler that the columns do not overlap.
macro_rules! in_current_kernel {
    (fn $name:ident($($parameter:ident: $Type:ty),* $(,)?) $body:block) => {
        #[allow(unsafe_code, clippy::too_many_arguments)]
        fn $name($($parameter: $Type),*) {
            #[inline(never)]
            fn baseline($($parameter: $Type),*) $body

            #[cfg(target_arch = "x86_64")]
            #[target_feature(enable = "avx2,fma,bmi1,bmi2,lzcnt,popcnt")]
            #[inline(never)]
            fn avx2($($parameter: $Type),*) $body

            #[cfg(avx512)]
            #[target_feature(enable = "avx512f,avx512vl,avx512bw,avx512dq,bmi1,bmi2,lzcnt,popcnt")]
            #[inline(never)]
            fn avx512($($parameter: $Type),*) $body

            match soa_core::Kernel::current() {
                #[cfg(avx512)]
                // SAFETY: the current kernel is always one that the processor supports.
                soa_core::Kernel::Avx512 => unsafe { avx512($($parameter),*) },
                #[cfg(target_arch = "x86_64")]
                // SAFETY: as above.
                soa_core::Kernel::Avx2 => unsafe { avx2($($parameter),*) },
                _ => baseline($($parameter),*),
            }
        }
    };
}
