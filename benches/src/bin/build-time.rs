//! Times `cargo check` of 20 structs of 16 fields, with our derive and with soa-rs's.

use std::fmt::Write;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{fs, io};

const STRUCTS: usize = 20;
const FIELDS: usize = 16;
const TRIES: usize = 9;
const FIELD_TYPES: [&str; 4] = ["f32", "u32", "f64", "u8"];

fn main() -> io::Result<()> {
    let folder = tempfile::tempdir()?;
    let library = Path::new(env!("CARGO_MANIFEST_DIR")).join("../soa-core");
    let crates = [
        ("ours", format!("soa-core = {{ path = {library:?} }}"), ["soa_core", "Soa"]),
        ("peer", r#"soa-rs = "1""#.into(), ["soa_rs", "Soars"]),
    ];
    let mut best = [Duration::MAX; 2];
    // The first try builds the dependencies, and so is never the best.
    for _ in 0..TRIES {
        for ((name, dependency, derive), best) in crates.iter().zip(&mut best) {
            *best = check(&folder.path().join(name), dependency, derive)?.min(*best);
        }
    }
    let [ours, peer] = best.map(|time| time.as_secs_f64());
    println!(
        "soa-core {ours:.2} s, soa-rs {peer:.2} s: ours takes {:.2} times as long",
        ours / peer
    );
    Ok(())
}

/// Writes the crate anew, and checks it with no incremental cache.
fn check(root: &Path, dependency: &str, [library, derive]: &[&str; 2]) -> io::Result<Duration> {
    let mut source = format!("use {library}::{derive};\n");
    for number in 0..STRUCTS {
        let fields = (0..FIELDS).map(|field| format!("pub f{field}: {},", FIELD_TYPES[field % 4]));
        _ = writeln!(
            source,
            "#[derive({derive})] pub struct Row{number} {{ {} }}",
            String::from_iter(fields)
        );
    }
    fs::create_dir_all(root.join("src"))?;
    fs::write(root.join("src/lib.rs"), source)?;
    let package = "[package]\nname = \"rows\"\nedition = \"2024\"\n[workspace]\n[dependencies]";
    fs::write(root.join("Cargo.toml"), format!("{package}\n{dependency}\n"))?;

    let started = Instant::now();
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["check", "--quiet"]).current_dir(root).env("CARGO_INCREMENTAL", "0");
    if !cargo.status()?.success() {
        return Err(io::Error::other(format!("`cargo check` failed with {dependency}")));
    }
    Ok(started.elapsed())
}
