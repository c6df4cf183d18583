//! Writes the variants that differ from a program's file only in their attributes.

use std::path::PathBuf;
use std::{env, fs, io};

/// Each program, and the types whose methods its port marks with `#[vectorize]`.
const ANNOTATED: [(&str, &[&str]); 8] = [
    ("atoms", &[]),
    ("emitter", &["Spark"]),
    ("flock", &["View", "Boid"]),
    ("fluid", &["Particle"]),
    ("outbreak", &["Agent"]),
    ("pile", &["Ball"]),
    ("slime", &["Agent"]),
    ("tracer", &["Sphere"]),
];

/// The ports whose loops call a function that `approx` changes.
const APPROXIMATED: [&str; 3] = ["emitter", "outbreak", "slime"];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=src");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    let (mut annotated, mut approximated) = (String::new(), String::new());
    for (name, types) in ANNOTATED {
        let mut source = fs::read_to_string(format!("src/on_vec/{name}.rs"))?;
        for block in types.iter().map(|name| format!("impl {name} {{")) {
            source = replace(&source, &block, &format!("#[soa_core::vectorize] {block}"));
        }
        annotated += &module(name, &source);
    }
    for name in APPROXIMATED {
        let source = fs::read_to_string(format!("src/ported/{name}.rs"))?;
        let source = replace(&source, "#[vectorize]", "#[vectorize(approx)]");
        let source = replace(&source, "math::from_angle", "math::approx::from_angle");
        approximated += &module(name, &source);
    }
    fs::write(out.join("annotated.rs"), annotated)?;
    fs::write(out.join("approximated.rs"), approximated)
}

fn replace(source: &str, old: &str, new: &str) -> String {
    assert!(source.contains(old), "a program no longer has `{old}`");
    source.replace(old, new)
}

fn module(name: &str, source: &str) -> String {
    format!("pub mod {name} {{\n{source}}}\n")
}
