//! The report is on the code of the user's own build, however that is set up.

use crate::project::{GAME, Project};

#[test]
fn small_codegen_units_are_merged_as_in_a_plain_build() {
    let reports = Project::game("merged", "").reports("");
    assert_eq!((reports.len(), &reports[0]["verdict"]), (1, &"vectorised".into()));
}

#[test]
fn the_level_of_soa_core_itself_does_not_matter() {
    let project = Project::game("mixed", "[profile.release.package.soa-core]\nopt-level = 0");
    project.assert_marks("src/main.rs", "--features clamp");
}

#[test]
fn under_lto_a_library_is_judged_where_it_is_linked() {
    let manifest = "soa-core = { SOA_CORE }\n[features]\nclamp = []\n\
        [profile.release]\nlto = true\ncodegen-units = 1";
    let library = GAME.replace("fn main", "pub fn play");
    let files = [("src/lib.rs", &*library), ("src/main.rs", "fn main() { linked::play() }")];
    let project = Project::new("linked", manifest, &files);
    project.assert_marks("src/lib.rs", "--features clamp");
    project.run("--lib --features clamp").assert(2, "under LTO, `linked` is not optimised");
}

#[test]
fn a_change_is_seen_in_an_incremental_build_with_debug_information() {
    let manifest = "[profile.release.package.edited]\nincremental = true\ndebug = true";
    let project = Project::game("edited", manifest);
    let source = GAME.replace("    fn step", "    #[inline(always)] fn step");
    for source in [source.clone(), source.replace("0.1", "0.2").replace("fn main", "\nfn main")] {
        project.write("src/main.rs", &source);
        project.assert_marks("src/main.rs", "--features clamp");
    }
}

/// The wrapper also gives the program a `target-cpu`, under which its kernels are inlined.
#[test]
#[cfg(unix)]
fn the_users_wrapper_still_runs_wherever_it_is_set() {
    use std::fs;

    let mut project =
        Project::game("wrapped", "").with_variable("CARGO_BUILD_JOBS", Some("default"));

    let text = "#!/bin/sh\n[ \"$CARGO_CRATE_NAME\" = wrapped ] || exec \"$@\"\n\
        echo ran > log\nexec \"$@\" -Ctarget-cpu=x86-64-v3\n";
    let (script, log) = (project.install_script(text), project.root.join("log"));
    project.write(".cargo/more.toml", "build.rustc-wrapper = \"./wrapper\"");
    for (variable, arguments) in [(script.to_str(), ""), (None, "--config .cargo/more.toml")] {
        _ = fs::remove_file(&log);
        fs::write(project.root.join("src/main.rs"), GAME).unwrap();
        project = project.with_variable("RUSTC_WRAPPER", variable);
        project.assert_marks("src/main.rs", &format!("--features clamp {arguments}"));
        assert!(log.exists());
    }
}

#[test]
#[cfg(unix)]
fn the_compiler_says_what_a_processor_has() {
    let source = "use soa_core::prelude::*;
        #[derive(Soa)] pub struct Tick { x: f32, count: i64 }
        pub fn fused(v: &mut SoaVec<Tick>) { v.update(|t| t.x = t.x.mul_add(t.x, 0.5)) }
        pub fn wide(v: &mut SoaVec<Tick>) { v.update(|t| t.x = (t.count as f32).sqrt() / t.x) }";
    let project = Project::new("named", "soa-core = { SOA_CORE }", &[]);
    // Not by `RUSTFLAGS`, which would build every dependency again.
    let wrapper = "#!/bin/sh\n[ \"$CARGO_CRATE_NAME\" = named ] || exec \"$@\"\n\
        exec \"$@\" -Ctarget-cpu=$CPU\n";
    let script = project.install_script(wrapper);
    let mut project = project.with_variable("RUSTC_WRAPPER", script.to_str());
    for (cpu, expected) in [("ivybridge", [false, false]), ("znver4", [true, true])] {
        project.write("src/lib.rs", &format!("{source} // {cpu}"));
        project = project.with_variable("CPU", Some(cpu));
        let reports = project.reports("--kernel baseline");
        let found: Vec<bool> = reports.iter().map(|it| it["verdict"] == "vectorised").collect();
        assert_eq!(found, expected, "{cpu}");
    }
}

#[test]
fn only_the_selected_target_is_reported() {
    let project = Project::game("selected", "");
    project.write("examples/demo.rs", GAME);
    for (arguments, file) in
        [("-p selected --example demo", "demo.rs"), ("--bin selected", "main.rs")]
    {
        let reports = project.reports(arguments);
        assert!(reports.len() == 1 && reports[0]["file"].as_str().unwrap().ends_with(file));
    }
}
