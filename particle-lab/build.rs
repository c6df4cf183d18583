//! Records the compiler and the profile, which a report has to name.

use std::env::var;
use std::process::Command;

fn main() {
    let rustc = var("RUSTC").expect("cargo sets RUSTC");
    let version = Command::new(rustc).arg("--version").output().expect("rustc runs").stdout;
    let [profile, level] = ["PROFILE", "OPT_LEVEL"].map(|name| var(name).expect("cargo sets it"));
    println!("cargo::rustc-env=LAB_COMPILER={}", String::from_utf8_lossy(&version).trim());
    println!("cargo::rustc-env=LAB_PROFILE={profile}, opt-level {level}");
    println!("cargo::rerun-if-changed=build.rs");
}
