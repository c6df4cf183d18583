//! Finds the user's own `rustc-wrapper`, whose place this tool takes.
//!
//! It may be set in any file of cargo's configuration, in one that those include, or by `--config`.
//! Stable cargo tells only a build script what came of all that, so this runs one.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail};
use cargo_metadata::Message;

use super::cargo;
use crate::cli::CargoOptions;

const MANIFEST: &str = r#"[package]
name = "cargo-soa-probe"
edition = "2021"

[lib]
path = "lib.rs"

[workspace]
"#;

/// It watches a file that does not exist, so it runs every time.
const SCRIPT: &str = r#"fn main() {
    println!("cargo:rerun-if-changed=absent");
    println!("cargo:rustc-env=WRAPPER={}", std::env::var("RUSTC_WRAPPER").unwrap_or_default());
}
"#;

pub(super) fn find(options: &CargoOptions, build_folder: &Path) -> Result<Option<PathBuf>> {
    // The variable overrides all configuration, even if it is empty.
    let wrapper = match env::var_os("RUSTC_WRAPPER") {
        Some(wrapper) => wrapper,
        None => ask_cargo(options, &build_folder.join("probe"))?.into(),
    };
    Ok(match PathBuf::from(wrapper) {
        path if path.as_os_str().is_empty() => None,
        name if name.components().count() == 1 => Some(name),
        // The compiler runs in other folders.
        path => Some(std::path::absolute(path)?),
    })
}

fn ask_cargo(options: &CargoOptions, folder: &Path) -> Result<String> {
    for (name, text) in [("Cargo.toml", MANIFEST), ("build.rs", SCRIPT), ("lib.rs", "#![no_std]")] {
        let path = folder.join(name);
        if fs::read_to_string(&path).ok().as_deref() != Some(text) {
            fs::create_dir_all(folder)
                .and_then(|()| fs::write(&path, text))
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
    }
    let mut cargo = cargo::command("check", options, &folder.join("target"))?;
    cargo.args(["--message-format=json-render-diagnostics", "--quiet", "--offline"]);
    cargo.arg("--manifest-path").arg(folder.join("Cargo.toml"));
    let output = cargo.output().context("cannot run cargo")?;
    // Once the script has run, it does not matter whether the user's flags suit the library.
    for message in Message::parse_stream(&output.stdout[..]) {
        if let Message::BuildScriptExecuted(script) = message?
            && let Some((_, wrapper)) = script.env.into_iter().find(|(name, _)| name == "WRAPPER")
        {
            return Ok(wrapper);
        }
    }
    let errors = String::from_utf8_lossy(&output.stderr);
    bail!(
        "cannot ask cargo for its `rustc-wrapper`: {}\nTo skip the question, set RUSTC_WRAPPER to \
         your wrapper, or to nothing",
        errors.trim().trim_start_matches("error: ")
    )
}
