//! Compiles the ISPC rivals if ISPC is installed, and says which instruction sets rustc can target.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

const SOURCE: &str = "src/rivals/loops.ispc";

/// The suffix of the exported functions, and the ISPC target. A wide one works on two registers
/// at a time.
const TARGETS: [(&str, &str); 6] = [
    ("baseline", "sse2-i32x4"),
    ("baseline_wide", "sse2-i32x8"),
    ("avx2", "avx2-i32x8"),
    ("avx2_wide", "avx2-i32x16"),
    ("avx512", "avx512skx-i32x16"),
    ("avx512_wide", "avx512skx-i16x32"),
];

/// The first minor version of Rust 1 whose AVX-512 target features are stable.
const STABLE_AVX512: u32 = 89;

fn main() {
    println!("cargo::rustc-check-cfg=cfg(avx512, ispc)");
    println!("cargo::rerun-if-changed={SOURCE}");
    println!("cargo::rerun-if-env-changed=ISPC");
    println!("cargo::rerun-if-env-changed=PATH");
    if env::var("CARGO_CFG_TARGET_ARCH").as_deref() != Ok("x86_64") {
        return;
    }
    if rust_minor_version().is_some_and(|minor| minor >= STABLE_AVX512) {
        println!("cargo::rustc-cfg=avx512");
    }
    // ISPC writes objects for the system that it runs on.
    if env::var("HOST") == env::var("TARGET") {
        compile_ispc();
    }
}

fn compile_ispc() {
    let named = env::var_os("ISPC").filter(|path| !path.is_empty());
    let ispc = named.clone().unwrap_or("ispc".into());
    let Some(version) = version_of(&ispc) else {
        assert!(named.is_none(), "ISPC is set to {ispc:?}, which does not run");
        return;
    };
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    let mut library = cc::Build::new();
    for (suffix, target) in TARGETS {
        let object = folder.join(format!("{suffix}.o"));
        let status = Command::new(&ispc)
            .args([SOURCE, "-O3", "--pic", "--wno-perf", "--opt=force-aligned-memory"])
            .args([format!("--target={target}"), format!("-DSUFFIX={suffix}")])
            .arg("-o")
            .arg(&object)
            .status();
        assert!(status.is_ok_and(|it| it.success()), "ISPC cannot compile {SOURCE} for {target}");
        library.object(object);
    }
    library.compile("ispc_rivals");
    println!("cargo::rustc-cfg=ispc");
    println!("cargo::rustc-env=SOA_ISPC_VERSION={version}");
}

fn rust_minor_version() -> Option<u32> {
    version_of(&env::var_os("RUSTC")?)?.split('.').nth(1)?.parse().ok()
}

/// The first word of `program --version` that starts with a digit.
fn version_of(program: &OsString) -> Option<String> {
    let output = Command::new(program).arg("--version").output().ok()?;
    let text = String::from_utf8(output.stdout).ok()?;
    text.split(' ').find(|word| word.starts_with(|it: char| it.is_ascii_digit())).map(String::from)
}
