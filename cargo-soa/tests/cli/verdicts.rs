//! The verdicts and the causes. A loop of soa-core that stops vectorising still gives the right
//! result, so no other test would notice.

use std::process::Command;
use std::sync::LazyLock;

use crate::project::Project;

static LOOPS: LazyLock<Project> = LazyLock::new(|| {
    Project::new(
        "loops",
        "glam = \"0.30\"\nsoa-core = { SOA_CORE, features = [\"rayon\", \"slotmap\"] }",
        &[
            (
                "src/lib.rs",
                "pub mod chains; pub mod controls; pub mod methods; pub mod obstacles; pub mod ordinary;",
            ),
            ("src/chains.rs", include_str!("../fixtures/chains.rs")),
            ("src/controls.rs", include_str!("../fixtures/controls.rs")),
            ("src/methods.rs", include_str!("../fixtures/methods.rs")),
            ("src/obstacles.rs", include_str!("../fixtures/obstacles.rs")),
            ("src/ordinary.rs", include_str!("../fixtures/ordinary.rs")),
        ],
    )
});

#[test]
fn ordinary_loops_stay_vectorised_in_every_kernel() {
    let loops = include_str!("../fixtures/ordinary.rs").matches("    rows.").count();
    for kernel in ["baseline", "avx2", "avx512"] {
        let reports = LOOPS.reports(&format!("--kernel {kernel} --deny src/ordinary.rs"));
        let guarded: Vec<_> = reports
            .iter()
            .filter(|it| it["file"].as_str().unwrap().ends_with("ordinary.rs"))
            .collect();
        assert_eq!(guarded.len(), loops);
        for report in guarded {
            let floats_in_a_register = match (kernel, report["kernel"].as_str().unwrap()) {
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
    for kernel in ["baseline", "avx2", "avx512"] {
        let outcome = LOOPS.run(&format!("--kernel {kernel} --deny src/controls.rs"));
        assert_eq!((outcome.code, outcome.stderr.matches("`--deny` rejects").count()), (1, 2));
    }
}

#[test]
fn every_method_is_found_and_judged() {
    LOOPS.assert_marks("src/methods.rs", "");
}

#[test]
fn a_chain_is_judged_at_its_ending() {
    LOOPS.assert_marks("src/chains.rs", "");
}

#[test]
fn each_obstacle_is_named_at_its_line() {
    LOOPS.assert_marks("src/obstacles.rs", "");
}

#[test]
fn the_widest_kernel_that_can_run_is_judged() {
    let reports = LOOPS.reports("--kernel avx512");
    let version = Command::new(env!("CARGO")).arg("--version").output().unwrap().stdout;
    let has_avx512 = !version.starts_with(b"cargo 1.88.");
    assert_eq!(reports.iter().any(|it| it["kernel"] == "avx512"), has_avx512);
    let serial: Vec<_> = reports.iter().filter(|it| it["method"] == "fold").collect();
    assert!(!serial.is_empty() && serial.iter().all(|it| it["kernel"] == "avx2"));
}
