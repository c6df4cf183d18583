//! The commands that this tool gives cargo.

use std::env;
use std::io::BufReader;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Artifact, Message, PackageId, Target};
use serde::Deserialize;

use super::record::Record;
use super::wrapper::Settings;
use crate::cli::CargoOptions;

/// What cargo says of a build that succeeded.
#[derive(Default)]
pub(super) struct Output {
    pub(super) artifacts: Vec<Artifact>,
    pub(super) records: Vec<Forwarded>,
}

/// How cargo passes on a line of JSON from the compiler.
#[derive(Deserialize)]
pub(super) struct Forwarded {
    pub(super) package_id: PackageId,
    pub(super) target: Target,
    pub(super) message: Record,
}

/// A subcommand with the user's configuration, which writes only in `folder`.
pub(super) fn command(name: &str, options: &CargoOptions, folder: &Path) -> Result<Command> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    let configuration = options.configuration();
    cargo.arg(name).args(&configuration).arg("--target-dir").arg(folder);
    // In a shared `build.build-dir`, this build and the user's would take each other's crates.
    cargo.env("CARGO_BUILD_BUILD_DIR", folder);
    if !configuration.is_empty() {
        // `--config` overrides the environment. A string of JSON is one of TOML too.
        cargo.arg(format!("--config=build.build-dir={}", serde_json::to_string(folder)?));
    }
    Ok(cargo)
}

pub(super) fn build(options: &CargoOptions, folder: &Path, wrapper: &Settings) -> Result<Output> {
    let mut command = command("build", options, folder)?;
    command.arg("--message-format=json-render-diagnostics").stdout(Stdio::piped());
    wrapper.install(command.args(options.project()).args(options.selection()))?;
    let mut cargo = command.spawn().context("cannot run cargo")?;
    let messages = BufReader::new(cargo.stdout.take().context("cannot read cargo's output")?);
    let mut output = Output::default();
    for message in Message::parse_stream(messages) {
        match message.context("cannot read cargo's output")? {
            Message::CompilerArtifact(artifact) => output.artifacts.push(artifact),
            Message::TextLine(line) => output.records.extend(serde_json::from_str(&line).ok()),
            _ => {}
        }
    }
    ensure!(cargo.wait()?.success(), "the build failed, so no loop was checked");
    Ok(output)
}

pub(super) fn clean(options: &CargoOptions, folder: &Path, packages: &[String]) -> Result<()> {
    let mut cargo = command("clean", options, folder)?;
    cargo.args(options.project()).args(packages.iter().map(|name| format!("--package={name}")));
    ensure!(
        cargo.status().context("cannot run cargo")?.success(),
        "cannot discard an earlier build: delete {}, and try again",
        folder.display()
    );
    Ok(())
}
