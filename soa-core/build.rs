//! Says which kernels this target and compiler can have, and whether the build is optimised.

use std::env;
use std::process::Command;

/// The first minor version of Rust 1 whose AVX-512 target features are stable.
const STABLE_AVX512: u32 = 89;

fn main() {
    println!("cargo::rustc-check-cfg=cfg(cargo_soa)");
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(avx2_kernel, avx512_kernel, unoptimised)");
    // Not `debug_assertions`, which an optimised build may keep.
    if env::var("OPT_LEVEL").is_ok_and(|level| level == "0") {
        println!("cargo::rustc-cfg=unoptimised");
    }
    let target = |key: &str| env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    // A target without SSE2, such as an operating system's, must not touch vector registers.
    if target("ARCH") == "x86_64" && target("FEATURE").split(',').any(|name| name == "sse2") {
        println!("cargo::rustc-cfg=avx2_kernel");
        if stable_minor_version().is_some_and(|minor| minor >= STABLE_AVX512) {
            println!("cargo::rustc-cfg=avx512_kernel");
        }
    }
}

/// A nightly counts as the release before it, as it may predate what its own release stabilises.
fn stable_minor_version() -> Option<u32> {
    let output = Command::new(env::var_os("RUSTC")?).arg("--version").output().ok()?;
    let version = String::from_utf8(output.stdout).ok()?;
    let minor: u32 = version.split('.').nth(1)?.parse().ok()?;
    minor.checked_sub(u32::from(version.contains("nightly")))
}
