//! The scoreboard's command line. No test looks at a time.

use std::fs;
use std::process::{Command, Output};

use soa_core::Kernel;

fn scoreboard(arguments: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_scoreboard"));
    if !arguments.iter().any(|it| it.starts_with("--runs")) {
        command.arg("--runs=1");
    }
    command.args(["--quick", "--rows=50"]).args(arguments).output().unwrap()
}

#[track_caller]
fn printed(arguments: &[&str]) -> String {
    let output = scoreboard(arguments);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "`{part}` is missing from:\n{text}");
    }
}

#[test]
fn a_word_selects_cases_and_a_kernel_can_be_forced() {
    let text = printed(&["--group=peers", "sort_by_key", "--runs=2", "--kernel=baseline"]);
    assert_has(&text, &["Kernel: baseline.", "median of 2 runs", "sort_by_key"]);
    assert_has(&text, &["Speed-up over Vec", "Over the fastest peer"]);
    assert!(!text.contains("Fall"), "{text}");
}

#[test]
fn everyday_loops_have_a_column_for_each_kernel() {
    let text = printed(&["--group=everyday", "sparks", "snow", "--kernel=all"]);
    assert_has(&text, &["sparks", "snow", "Vec with the attribute", "geometric mean", "lowest"]);
    for variant in ["SoaVec, ", "rewritten, "] {
        assert_eq!(text.matches(variant).count(), Kernel::supported().count(), "{text}");
    }
}

#[test]
fn a_frame_has_a_column_for_each_of_our_other_ways() {
    let text = printed(&["--group=frame", "wind", "reversed"]);
    assert_has(&text, &["update_zip", "Over update with a column", "Over our comparison sort"]);
}

#[test]
fn chains_end_with_their_mean() {
    let text = printed(&["--group=chains", "sum", "--kernel=baseline"]);
    assert_has(&text, &["zip, map, sum", "With baseline, the geometric mean is"]);
}

#[test]
fn the_rivals_include_ispc_or_say_why_not() {
    let text = printed(&["--group=rivals", "sparks"]);
    let ispc = if soa_benches::ISPC_VERSION.is_some() { "Over ISPC" } else { "ISPC is left out" };
    assert_has(&text, &["Over tuned loop", ispc]);
}

#[test]
fn the_scale_multiplies_the_rows_of_the_programs() {
    assert_has(&printed(&["--group=programs", "--list"]), &["emitter", "tracer", " 200,000 "]);
    assert_has(&printed(&["--group=programs", "--list", "--scale=10"]), &["2,000,000"]);
}

#[test]
fn the_chart_has_a_bar_for_each_layout() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("chart.svg");
    printed(&["--chart", path.to_str().unwrap()]);
    let svg = fs::read_to_string(path).unwrap();
    assert_has(&svg, &["50 falling particles", "Vec of structs", "SoaVec, update"]);
    assert_eq!(svg.matches("<g ").count(), 5);
}

#[test]
fn bad_arguments_are_named() {
    for (argument, message) in [
        ("--kernel=sse9", "expected baseline, avx2, avx512 or all"),
        ("--runs=0", "--runs"),
        ("--scale=11", "--scale"),
        ("--group=nothing", "everyday"),
        ("--nothing", "--nothing"),
        ("nothing", "no case or group matches `nothing`"),
    ] {
        let output = scoreboard(&[argument]);
        assert!(!output.status.success(), "{argument}");
        assert_has(&String::from_utf8_lossy(&output.stderr), &[message]);
    }
}
