//! What users and their scripts rely on: the two formats, the exit codes and the errors.

use crate::project::Project;

#[test]
#[cfg(unix)]
fn the_formats_do_not_change() {
    let project = Project::game("formats", "");
    let text = project.run("--features clamp");
    text.assert(0, "Finished");
    assert_eq!(
        text.stdout,
        "src/main.rs:27  update  vectorised, 8 rows at a time\n\
         src/main.rs:29  update  not vectorised\n    \
             src/main.rs:29  can panic in `clamp`: add #[vectorize] to `main`, or use `max` and `min`\n"
    );
    let json = concat!(
        r#"{"file":"src/main.rs","line":27,"column":11,"method":"update","kernel":"avx2","#,
        r#""verdict":"vectorised","rows_at_a_time":8,"causes":[]}"#,
        "\n",
        r#"{"file":"src/main.rs","line":29,"column":11,"method":"update","kernel":"avx2","#,
        r#""verdict":"not vectorised","rows_at_a_time":null,"causes":[{"file":"src/main.rs","#,
        r#""line":29,"kind":"panic","message":"can panic in `clamp`","#,
        r#""cure":"add #[vectorize] to `main`, or use `max` and `min`"}]}"#,
        "\n",
    );
    assert_eq!(project.run("--features clamp --message-format json").stdout, json);
}

#[test]
fn deny_fails_for_a_slow_loop_and_for_a_guard_that_checks_nothing() {
    let project = Project::game("denied", "");
    project.write("src/empty.rs", "");
    assert_eq!(project.run("--deny").code, 0);
    project.run("--features clamp --deny").assert(1, "main.rs:29: not vectorised");
    project.run("--features clamp --deny src").assert(1, "main.rs:29: not vectorised");
    project.run("--deny src/main.rs src/empty.rs").assert(2, "empty.rs, where this build calls no");
    project.run("--deny src/typo.rs").assert(2, "`--deny` cannot find src/typo.rs");
}

#[test]
fn a_build_error_is_shown() {
    let project = Project::new("broken", "", &[("src/main.rs", "fn main() { missing() }")]);
    let outcome = project.run("");
    outcome.assert(2, "cannot find function `missing`");
    outcome.assert(2, "the build failed, so no loop was checked");
    project.run("--manifest-path absent/Cargo.toml").assert(2, "does not exist");
    project.run("-Z no-such-flag").assert(2, "`-Z` flag");
}

#[test]
fn a_profile_that_cannot_vectorise_is_named() {
    let unoptimised = Project::game("slow", "[profile.release.package.slow]\nopt-level = 0");
    unoptimised
        .run("")
        .assert(2, "`release` is not optimised, so no loop is vectorised: it builds `slow`");
    let small = Project::game("tiny", "[profile.release.package.tiny]\nopt-level = \"s\"");
    let reports = small.reports("");
    assert_eq!(reports[0]["verdict"], "not vectorised");
    assert_eq!(reports[0]["causes"][0]["message"], "`opt-level = \"s\"` turns the vectoriser off");
}

#[test]
fn a_project_with_no_fast_loop_is_told_so() {
    for (name, manifest) in [("unrelated", ""), ("idle", "soa-core = { SOA_CORE }")] {
        let project = Project::new(name, manifest, &[("src/main.rs", "fn main() {}")]);
        let outcome = project.run("");
        outcome.assert(0, "found no fast loop");
        assert_eq!(outcome.stdout, "");
        project.run("--deny").assert(2, "found no fast loop");
    }
}
