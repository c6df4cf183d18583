//! However a project is laid out, moved or built, no slow loop escapes the report.

use std::fs;
use std::path::Path;

use crate::project::{Project, SHARED, llvm_major};

const BALL: &str = "use soa_core::prelude::*;
    #[derive(Soa, Clone, Copy)] pub struct Ball { pub x: f32, pub v: f32 }\n";
const SLOW: &str = "pub fn sway(balls: &mut SoaVec<Ball>) { balls.update(|b| b.x += b.v.tan()) }\n";

/// The line, the verdict and the lines of the causes, for each loop in a file whose name ends so.
fn loops_in(project: &Project, file: &str, arguments: &str) -> Vec<(u64, String, Vec<u64>)> {
    let line = |it: &serde_json::Value| it["line"].as_u64().unwrap();
    let mut reports = project.reports(arguments);
    reports.retain(|it| Path::new(it["file"].as_str().unwrap()).ends_with(file));
    let summary = |it: &serde_json::Value| {
        let causes = it["causes"].as_array().unwrap().iter().map(line).collect();
        (line(it), it["verdict"].as_str().unwrap().to_owned(), causes)
    };
    reports.iter().map(summary).collect()
}

fn slow_at(line: u64) -> (u64, String, Vec<u64>) {
    (line, "not vectorised".to_owned(), vec![line])
}

/// A library that depends on the package `{name}_sim`, in the folder `sim`.
fn with_sim(name: &str, manifest: &str, library: &str, sim: &str) -> Project {
    let dependencies = format!("soa-core = {{ SOA_CORE }}\n{name}_sim.path = \"sim\"\n{manifest}");
    let project =
        Project::new(name, &dependencies, &[("src/lib.rs", library), ("sim/src/lib.rs", sim)]);
    project.write_manifest(
        "sim",
        &format!(
            "[package]\nname = \"{name}_sim\"\nedition = \"2024\"\n\
             [dependencies]\nsoa-core = {{ SOA_CORE }}"
        ),
    );
    project
}

fn exclude_sim(project: &Project) {
    let manifest = fs::read_to_string(project.root.join("Cargo.toml")).unwrap();
    project
        .write("Cargo.toml", &manifest.replace("[workspace]", "[workspace]\nexclude = [\"sim\"]"));
}

#[test]
fn a_dependencys_loop_is_put_at_the_users_call() {
    let engine = "#![deny(warnings)]
        pub trait Step { fn step(&mut self); }
        pub fn run<T: soa_core::Soa + Step>(v: &mut soa_core::SoaVec<T>) { v.update(T::step) }";
    let library = format!(
        "{BALL}impl driven_sim::Step for Ball {{ #[inline(never)] fn step(&mut self) {{ self.x += self.v }} }}
        pub fn frame(balls: &mut SoaVec<Ball>) {{ driven_sim::run(balls) }}"
    );
    let project = with_sim("driven", "", &library, engine);
    exclude_sim(&project);
    assert_eq!(loops_in(&project, "src/lib.rs", ""), [(4, "not vectorised".to_owned(), vec![4])]);
}

#[test]
fn generated_code_outside_the_workspace_is_checked() {
    let library = format!("{BALL}include!(concat!(env!(\"OUT_DIR\"), \"/systems.rs\"));");
    let script = format!(
        "fn main() {{ std::fs::write(std::env::var(\"OUT_DIR\").unwrap() + \"/systems.rs\", {SLOW:?}).unwrap() }}"
    );
    let files = [("src/lib.rs", &*library), ("build.rs", &script)];
    let project = Project::new("generated", "soa-core = { SOA_CORE }", &files);
    assert_eq!(loops_in(&project, "systems.rs", ""), [slow_at(1)]);
}

#[test]
fn identical_loops_keep_their_own_lines() {
    let manifest = "soa-core = { SOA_CORE }\n[profile.release.package.twins]\ncodegen-units = 1";
    let library = format!("{BALL}{SLOW}{}", SLOW.replace("sway", "drift"));
    let project = Project::new("twins", manifest, &[("src/lib.rs", &library)]);
    let loops = loops_in(&project, "src/lib.rs", "");
    // An older LLVM may merge them, and then one is not checked.
    assert!(loops.len() == 2 && loops.iter().all(|it| it.1 != "vectorised"));
    assert!(llvm_major() < 22 || loops == [slow_at(3), slow_at(4)]);
}

#[test]
fn loops_in_an_unoptimised_member_or_on_its_rows_are_denied() {
    let loops = "pub fn fall(balls: &mut SoaVec<Ball>, draw: fn(f32)) {
        balls.update(|b| b.x += b.v);
        draw(balls.sum_of(|b| *b.x));
        for x in balls.rows().map(|b| b.x * b.v) { draw(x) }
        balls.retain(|b| *b.x > 0.0);
    }";
    let manifest = "[profile.release.package.lazy_sim]\nopt-level = 0";
    let library = format!("use soa_core::prelude::*;\nuse lazy_sim::Ball;\n{loops}");
    let project = with_sim("lazy", manifest, &library, &format!("{BALL}{loops}"));
    let outcome = project.run("--deny");
    assert_eq!((outcome.code, outcome.stderr.matches(": not vectorised").count()), (1, 8));
    for cause in ["`opt-level = 0` turns the vectoriser off", "the crate that defines its row"] {
        assert_eq!(outcome.stdout.matches(cause).count(), 4, "{cause}");
    }
}

#[test]
fn stale_ir_is_built_again() {
    let moved = Path::new(SHARED).join("the restless, moved");
    _ = fs::remove_dir_all(&moved);
    let mut project = with_sim("restless", "", "", &format!("{BALL}{SLOW}"));
    let as_member = fs::read_to_string(project.root.join("Cargo.toml")).unwrap();
    exclude_sim(&project);
    assert_eq!(loops_in(&project, "sim/src/lib.rs", ""), []);

    project.write("Cargo.toml", &as_member);
    assert_eq!(loops_in(&project, "sim/src/lib.rs", ""), [slow_at(3)]);

    fs::rename(&project.root, &moved).unwrap();
    project.root = moved;
    project.run("--deny sim").assert(1, "at sim");

    for entry in fs::read_dir(Path::new(SHARED).join("soa/ir")).unwrap().map(Result::unwrap) {
        if entry.file_name().to_string_lossy().starts_with("restless_sim-") {
            fs::remove_dir_all(entry.path()).unwrap();
        }
    }
    assert_eq!(loops_in(&project, "sim/src/lib.rs", ""), [slow_at(3)]);
}

#[test]
fn an_unknown_soa_core_is_refused() {
    for (version, error) in [
        ("99.0.0", "has soa-core 99.0.0, and this cargo-soa knows only"),
        (env!("CARGO_PKG_VERSION"), "cannot list its loops"),
    ] {
        let library = format!("[package]\nname = \"soa-core\"\nversion = \"{version}\"");
        let files = [("src/lib.rs", ""), ("core/src/lib.rs", ""), ("core/Cargo.toml", &library)];
        Project::new("stranger", "soa-core.path = \"core\"", &files).run("").assert(2, error);
    }
}
