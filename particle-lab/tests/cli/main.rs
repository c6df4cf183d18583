//! The command, as a user runs it.

mod keeping;
mod running;
mod stored;
#[cfg(target_os = "linux")]
mod workers;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

const SMALL: [&str; 4] = ["--count", "500", "--tries", "2"];
const SQUARE: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3\nf 1 3 4\n";

fn lab(folder: &TempDir) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_particle-lab"));
    command.current_dir(folder);
    command
}

#[track_caller]
fn printed(command: &mut Command) -> String {
    let Output { status, stdout, stderr } = command.output().unwrap();
    assert!(status.success(), "{}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

fn saved(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join("lab-report").join(name)).unwrap()
}

fn json(command: &mut Command) -> Value {
    serde_json::from_str(&printed(command.args(["--format", "json"]))).unwrap()
}

fn saved_results(folder: &TempDir) -> Value {
    serde_json::from_str(&saved(folder, "results.json")).unwrap()
}

/// What a successful command wrote to standard error, as one line.
#[track_caller]
fn remarks(command: &mut Command) -> String {
    let Output { status, stderr, .. } = command.output().unwrap();
    let text = String::from_utf8(stderr).unwrap();
    assert!(status.success(), "{text}");
    Vec::from_iter(text.split_whitespace()).join(" ")
}

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}
