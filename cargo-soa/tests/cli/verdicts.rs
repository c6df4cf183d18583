//! The verdicts and the causes. A loop of soa-core that stops vectorising still gives the right
//! result, so no other test would notice.

use std::process::Command;
use std::sync::LazyLock;

use crate::project::{Outcome, Project};

static LOOPS: LazyLock<Project> = LazyLock::new(|| {
    Project::new(
        "loops",
        "glam = \"0.30\"\nfastrand = \"2\"\nsoa-core = { SOA_CORE, features = [\"rayon\", \"slotmap\"] }",
        &[
            (
                "src/lib.rs",
                "pub mod advice; pub mod chains; pub mod controls; pub mod methods; pub mod obstacles; \
                 pub mod ordinary; pub mod uncompiled;",
            ),
            ("src/advice.rs", include_str!("../fixtures/advice.rs")),
            ("src/uncompiled.rs", include_str!("../fixtures/uncompiled.rs")),
            ("src/chains.rs", include_str!("../fixtures/chains.rs")),
            ("src/controls.rs", include_str!("../fixtures/controls.rs")),
            ("src/methods.rs", include_str!("../fixtures/methods.rs")),
            ("src/obstacles.rs", include_str!("../fixtures/obstacles.rs")),
            ("src/ordinary.rs", include_str!("../fixtures/ordinary.rs")),
        ],
    )
});

/// Reading so much IR is slow in a debug build, so the tests share one run for each kernel.
static RUNS: LazyLock<[(&str, Outcome); 3]> = LazyLock::new(|| {
    let guarded = "src/advice.rs src/controls.rs src/ordinary.rs src/uncompiled.rs";
    ["baseline", "avx2", "avx512"].map(|kernel| {
        (kernel, LOOPS.run(&format!("--kernel {kernel} --message-format json --deny {guarded}")))
    })
});

fn run(kernel: &str) -> &'static Outcome {
    &RUNS.iter().find(|it| it.0 == kernel).unwrap().1
}

fn rejections(outcome: &Outcome, file: &str) -> usize {
    let lines = outcome.stderr.lines();
    lines.filter(|line| line.contains("`--deny` rejects") && line.contains(file)).count()
}

#[track_caller]
fn assert_marks(file: &str) {
    LOOPS.assert_marks_in(file, &run("avx2").reports());
}

#[test]
fn ordinary_loops_stay_vectorised_in_every_kernel() {
    let loops = include_str!("../fixtures/ordinary.rs").matches("    rows.").count();
    for (kernel, outcome) in &*RUNS {
        let mut guarded = outcome.reports();
        guarded.retain(|it| it["file"].as_str().unwrap().ends_with("ordinary.rs"));
        assert_eq!((guarded.len(), rejections(outcome, "ordinary.rs")), (loops, 0));
        for report in guarded {
            let floats_in_a_register = match (*kernel, report["kernel"].as_str().unwrap()) {
                ("baseline", "baseline") => 4,
                // Some rows never enter the AVX-512 kernel, and Rust 1.88 has none.
                ("avx2" | "avx512", "avx2") => 8,
                ("avx512", "avx512") => 16,
                other => panic!("wrong kernel: {other:?}"),
            };
            assert!(report["rows_at_a_time"].as_u64().unwrap() >= floats_in_a_register, "{report}");
        }
    }
}

#[test]
fn the_controls_are_denied_in_every_kernel() {
    for (_, outcome) in &*RUNS {
        assert_eq!((outcome.code, rejections(outcome, "controls.rs")), (1, 2));
    }
}

#[test]
fn every_method_is_found_and_judged() {
    assert_marks("src/methods.rs");
}

#[test]
fn a_chain_is_judged_at_its_ending() {
    assert_marks("src/chains.rs");
}

#[test]
fn each_obstacle_is_named_at_its_line() {
    assert_marks("src/obstacles.rs");
}

#[test]
fn advice_is_given_where_it_would_serve_and_is_not_denied() {
    assert_marks("src/advice.rs");
    assert_eq!(rejections(run("avx2"), "advice.rs"), 0);
    let reports = run("avx2").reports();
    let cures = reports.iter().filter(|it| it["verdict"] == "plain loop");
    let cures: Vec<&str> = cures.map(|it| it["advice"][0]["cure"].as_str().unwrap()).collect();
    let source = include_str!("../fixtures/advice.rs").lines();
    let wanted: Vec<&str> = source.filter_map(|line| Some(line.split_once("//> ")?.1)).collect();
    assert_eq!(cures.len(), wanted.len());
    for (cure, wanted) in cures.into_iter().zip(wanted) {
        assert!(cure.starts_with(wanted), "{cure}");
    }
}

#[test]
fn a_cure_fits_the_attributes_that_the_code_has() {
    let report = &run("avx2").stdout;
    for cure in [
        "add #[vectorize] to `Ball::sway`",
        "add #[vectorize] and #[inline(never)] to `lanes`",
        "leaves this form alone, so call `soa_core::math::exp`",
        "leaves this form alone, so give its value a `let`",
        "use `rem_euclid` under #[vectorize]",
        "add #[inline(always)] to `Ball::logged`",
        "`zip` a `soa_core::Random`, and draw",
        "clones or drops an `Arc`",
        "give `World::annotated` #[inline(never)]",
        "`generic` is compiled only where it is used",
    ] {
        assert!(report.contains(cure), "{cure}");
    }
}

#[test]
fn a_loop_that_was_not_compiled_is_reported_and_denied() {
    assert_marks("src/uncompiled.rs");
    let unchecked = include_str!("../fixtures/uncompiled.rs").matches(" not checked ").count();
    assert_eq!(rejections(run("avx2"), "uncompiled.rs"), unchecked);
}

#[test]
#[ignore = "needs `rustup target add x86_64-pc-windows-msvc`"]
fn msvc_gets_the_same_report_but_for_columns() {
    let msvc = LOOPS.reports("--lib --target x86_64-pc-windows-msvc");
    let host = run("avx2").reports();
    assert_eq!(msvc.len(), host.len());
    for (mut msvc, host) in msvc.into_iter().zip(host) {
        msvc["column"] = host["column"].clone();
        assert_eq!(msvc, host);
    }
}

#[test]
fn the_widest_kernel_that_can_run_is_judged() {
    let reports = run("avx512").reports();
    let version = Command::new(env!("CARGO")).arg("--version").output().unwrap().stdout;
    let has_avx512 = !version.starts_with(b"cargo 1.88.");
    assert_eq!(reports.iter().any(|it| it["kernel"] == "avx512"), has_avx512);
    let serial: Vec<_> = reports.iter().filter(|it| it["method"] == "fold").collect();
    assert!(!serial.is_empty() && serial.iter().all(|it| it["kernel"] == "avx2"));
}
