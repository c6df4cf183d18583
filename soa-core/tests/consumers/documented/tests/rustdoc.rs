//! Runs rustdoc on this package.

use std::fs;
use std::path::Path;
use std::process::Command;

fn cargo(arguments: &[&str]) -> String {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.arg("--offline").args(arguments).env("CARGO_TARGET_DIR", target());
    let output = cargo.current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The workspace's own, where the dependencies are built already.
fn target() -> &'static Path {
    Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap()
}

#[test]
#[cfg_attr(any(emulated, miri, sanitizer), ignore = "runs cargo")]
fn each_example_is_one_test() {
    let list = cargo(&["test", "--doc", "--", "--list"]);
    assert_eq!(list.lines().filter(|line| line.ends_with(": test")).count(), 2, "{list}");
}

#[test]
#[cfg_attr(any(emulated, miri, sanitizer), ignore = "runs cargo")]
fn a_view_shows_examples_unaltered_and_links_to_the_row() {
    cargo(&["doc", "--no-deps"]);
    let page = target().join("doc/documented_consumer/struct.DotRef.html");
    let page = fs::read_to_string(page).unwrap();
    assert!(page.contains("::Left]") && !page.contains("Dot::Left"));
    assert_eq!(page.matches("href=\"struct.Dot.html#method.origin\"").count(), 3);
}
