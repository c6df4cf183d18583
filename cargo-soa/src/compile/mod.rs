//! Builds the workspace, and collects the optimised IR of its crates.

mod workspace;
pub(crate) mod wrapper;

use std::collections::BTreeSet;
use std::io::BufReader;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::{Artifact, Message};
use serde::Deserialize;

pub(crate) use self::workspace::Workspace;
use self::wrapper::{Dump, Settings};
use crate::cli::Options;
use crate::ir::Source;
use crate::origin::SOA_CORE;

/// A build that succeeded.
#[derive(Default)]
pub(crate) struct Build {
    dumps: BTreeSet<Dump>,
    /// The `opt-level` of each copy of soa-core. A build script may have its own.
    library_levels: Vec<String>,
    /// Whether soa-core has its `std` feature, and so chooses a kernel at run time.
    pub(crate) detects_processor: bool,
}

/// How cargo passes on a line of JSON from the compiler.
#[derive(Deserialize)]
struct Forwarded {
    message: Dump,
}

impl Build {
    pub(crate) fn run(options: &Options, workspace: &Workspace) -> Result<Self> {
        let mut cargo = command(options, workspace)?.spawn().context("cannot run cargo")?;
        let messages = BufReader::new(cargo.stdout.take().context("cannot read cargo's output")?);
        let mut build = Self::default();
        for message in Message::parse_stream(messages) {
            match message.context("cannot read cargo's output")? {
                Message::CompilerArtifact(artifact) => build.note_artifact(artifact),
                Message::TextLine(line) => {
                    build.dumps.extend(serde_json::from_str(&line).map(|it: Forwarded| it.message));
                }
                _ => {}
            }
        }
        ensure!(cargo.wait()?.success(), "the build failed, so no loop was checked");
        build.check_optimised(&options.cargo.profile)?;
        Ok(build)
    }

    fn note_artifact(&mut self, artifact: Artifact) {
        if artifact.target.name == SOA_CORE {
            self.detects_processor |= artifact.features.iter().any(|feature| feature == "std");
            self.library_levels.push(artifact.profile.opt_level);
        }
    }

    fn check_optimised(&self, profile: &str) -> Result<()> {
        ensure!(
            self.library_levels.is_empty() || self.library_levels.iter().any(|level| level != "0"),
            "the profile `{profile}` is not optimised, so no loop is vectorised: it builds \
             soa-core with `opt-level = 0`. Choose a profile with `opt-level = 3`"
        );
        let (optimised, unoptimised): (Vec<&Dump>, Vec<&Dump>) =
            self.own_dumps().partition(|dump| dump.opt_level != "0");
        for Dump { crate_name, .. } in unoptimised {
            ensure!(
                !optimised.is_empty(),
                "the profile `{profile}` is not optimised, so no loop is vectorised: it builds \
                 `{crate_name}` with `opt-level = 0`. Choose a profile with `opt-level = 3`"
            );
            if !optimised.iter().any(|dump| dump.crate_name == *crate_name) {
                eprintln!("warning: `{crate_name}` has `opt-level = 0`, so it was not checked");
            }
        }
        Ok(())
    }

    fn own_dumps(&self) -> impl Iterator<Item = &Dump> {
        self.dumps.iter().filter(|dump| dump.crate_name != SOA_CORE)
    }

    /// The codegen units that have to do with soa-core.
    pub(crate) fn read_ir(&self) -> Result<Vec<Source>> {
        let mut sources = Vec::new();
        if self.library_levels.is_empty() {
            return Ok(sources);
        }
        let (deferred, complete): (Vec<&Dump>, Vec<&Dump>) =
            self.own_dumps().filter(|dump| dump.opt_level != "0").partition(|dump| dump.awaits_lto);
        if let ([Dump { crate_name, .. }, ..], []) = (&*deferred, &*complete) {
            bail!(
                "under LTO, `{crate_name}` is not optimised until it is linked. Select a target \
                 that rustc links, with `--bin`, `--example` or `--tests`"
            );
        }
        for dump in complete {
            read_dump(dump, &mut sources).with_context(|| {
                format!("cannot read the compiler's output for `{}`", dump.crate_name)
            })?;
        }
        Ok(sources)
    }
}

fn read_dump(dump: &Dump, sources: &mut Vec<Source>) -> Result<()> {
    let folder = dump.folder.display();
    let entries = fs::read_dir(&dump.folder).with_context(|| format!("no IR is in {folder}"))?;
    let mut paths: Vec<_> = entries.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "ll"));
    paths.sort();
    ensure!(!paths.is_empty(), "no IR is in {folder}");
    for path in paths {
        let text = fs::read_to_string(&path).with_context(|| path.display().to_string())?;
        if text.contains(SOA_CORE) {
            sources.push(Source { path, text, opt_level: dump.opt_level.clone() });
        }
    }
    Ok(())
}

fn command(options: &Options, workspace: &Workspace) -> Result<Command> {
    let target: &Path = options.cargo.target_dir.as_deref().unwrap_or(&workspace.target_dir);
    let folder = std::path::absolute(target.join("soa"))?;
    let config = cargo_config2::Config::load().context("cannot read cargo's configuration")?;
    let settings = Settings {
        dump_root: folder.join("ir"),
        members: workspace.members.clone(),
        inner_wrapper: config.build.rustc_wrapper,
    };
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.args(["build", "--message-format=json-render-diagnostics"]);
    cargo.args(options.cargo.to_arguments()).arg("--target-dir").arg(&folder);
    // With a shared `build.build-dir`, cargo would reuse crates that were built without their IR.
    cargo.env("CARGO_BUILD_BUILD_DIR", &folder).stdout(Stdio::piped());
    settings.install(&mut cargo)?;
    Ok(cargo)
}
