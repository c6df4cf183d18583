//! Builds this crate's library as a release build would, and reads its kernels' LLVM IR. A loop
//! that stops vectorising still gives the right result, so no other test would notice.

#![cfg(all(any(target_arch = "x86_64", target_arch = "aarch64"), not(miri)))]

use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

/// Each kernel's name, and how many `f32`s fit in one of its registers. The IR is never run, so
/// the processor need not have them.
const KERNELS: [(&str, usize); 3] = [("baseline", 4), ("avx2", 8), ("avx512", 16)];

/// Vector operations that x86-64 or aarch64 carries out one lane at a time.
const SCALAR_IN_DISGUISE: [&str; 3] = ["@llvm.sin.", "@llvm.fptoui.sat.", "@llvm.fptosi.sat."];

static IR: LazyLock<String> = LazyLock::new(build);

fn build() -> String {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("vectorised");
    let cargo = |arguments: &str| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.current_dir(env!("CARGO_MANIFEST_DIR")).env("CARGO_TARGET_DIR", &target);
        // The build must be the default one, whatever flags this test was built with.
        cargo.env("CARGO_ENCODED_RUSTFLAGS", "").env("CARGO_INCREMENTAL", "0");
        let output =
            cargo.env_remove("CARGO_BUILD_TARGET").args(arguments.split(' ')).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    };
    // An earlier build's IR has other file names, and would be read too.
    cargo("clean --offline --release --package vectorised-consumer");
    // `--emit` alone would switch to one codegen unit. A v0 symbol names its closure's function.
    cargo(
        "rustc --offline --release --lib -- \
         --emit=llvm-ir -Ccodegen-units=16 -Csymbol-mangling-version=v0",
    );
    let paths = fs::read_dir(target.join("release/deps")).unwrap().map(|it| it.unwrap().path());
    let units = paths.filter(|path| path.extension().is_some_and(|it| it == "ll"));
    units.map(|path| fs::read_to_string(path).unwrap()).collect()
}

/// The IR of `function`'s loop in `kernel`, if this compiler and architecture have that kernel.
fn ir_of(function: &str, kernel: &str) -> Option<&'static str> {
    let bodies = IR.split("\ndefine ").filter_map(|rest| Some(rest.split_once("\n}\n")?.0));
    let mut matching = bodies.filter(|body| {
        let (symbol, _parameters) = body.split_once('@').unwrap().1.split_once('(').unwrap();
        [function, kernel].iter().all(|name| symbol.contains(&format!("{}{name}", name.len())))
    });
    let found = matching.next();
    assert!(matching.next().is_none(), "`{function}` has several {kernel} kernels");
    found
}

fn is_vectorised(ir: &str, lanes: usize) -> bool {
    let multiplies_full_registers = |line: &str| {
        let operands = line.split_once(" = fmul <").and_then(|it| it.1.split_once(" x float>"));
        operands.is_some_and(|(width, _)| width.parse().is_ok_and(|it: usize| it >= lanes))
    };
    ir.lines().any(multiplies_full_registers)
        && !SCALAR_IN_DISGUISE.iter().any(|call| ir.contains(call))
}

#[track_caller]
fn assert_vectorised(function: &str, expected: bool) {
    for (kernel, lanes) in KERNELS {
        let Some(ir) = ir_of(function, kernel) else {
            assert!(!must_exist(kernel), "`{function}` has no {kernel} kernel");
            continue;
        };
        assert!(
            is_vectorised(ir, lanes) == expected,
            "`{function}` should {}be vectorised in the {kernel} kernel:\n{ir}",
            if expected { "" } else { "not " }
        );
    }
}

/// So that a change in the kernels' names cannot leave nothing to check.
fn must_exist(kernel: &str) -> bool {
    use soa_core::__private::Kernel;
    Kernel::supported().any(|it| format!("{it:?}").eq_ignore_ascii_case(kernel))
}

#[test]
fn fall_is_vectorised() {
    assert_vectorised("fall_by_update", true);
    assert_vectorised("fall_by_views", true);
}

#[test]
fn flattened_glam_vectors_are_vectorised() {
    assert_vectorised("with_glam", true);
}

#[test]
fn sin_is_vectorised() {
    assert_vectorised("with_sin", true);
}

#[test]
fn a_match_is_vectorised() {
    assert_vectorised("with_match", true);
}

#[test]
fn a_cast_is_vectorised() {
    assert_vectorised("with_cast", true);
}

#[test]
fn sum_of_is_vectorised() {
    assert_vectorised("with_sum_of", true);
}

#[test]
fn the_controls_are_not_vectorised() {
    assert_vectorised("control_with_chain", false);
    assert_vectorised("control_with_std_sin", false);
}
