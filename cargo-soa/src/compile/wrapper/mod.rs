//! Stands between cargo and rustc, to learn of the workspace's loops and to keep their IR.

mod arguments;
mod compiler;
mod dump;
mod uses;

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, ExitCode, ExitStatus};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use self::arguments::Arguments;
use self::compiler::Compiler;
use self::dump::Dump;
use super::record::{Codegen, Record, SOA_CORE, SOA_CORE_PACKAGE, Unit};

const SETTINGS: &str = "CARGO_SOA_WRAPPER_SETTINGS";

/// What `cargo soa` tells the copies of itself that cargo starts.
#[derive(Serialize, Deserialize)]
pub(crate) struct Settings {
    pub(super) ir_folder: PathBuf,
    pub(super) members: Vec<PathBuf>,
    /// The user's own `RUSTC_WRAPPER`.
    pub(super) inner_wrapper: Option<PathBuf>,
}

impl Settings {
    pub(super) fn install(&self, cargo: &mut Command) -> Result<()> {
        cargo.env("RUSTC_WRAPPER", env::current_exe()?).env(SETTINGS, serde_json::to_string(self)?);
        Ok(())
    }

    /// The settings, if this process was started as the wrapper.
    pub(crate) fn inherited() -> Option<Self> {
        serde_json::from_str(&env::var(SETTINGS).ok()?).ok()
    }
}

pub(crate) fn run_rustc(settings: &Settings) -> Result<ExitCode> {
    let inner = settings.inner_wrapper.iter().map(OsString::from);
    let words: Vec<OsString> = inner.chain(env::args_os().skip(1)).collect();
    let (compiler, arguments) = (Compiler::new(&words)?, Arguments::new(&words)?);
    let package_folder = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    let status = match arguments.compiled_crate() {
        None => compiler.run_unchanged()?,
        Some(SOA_CORE) if env::var("CARGO_PKG_NAME").is_ok_and(|it| it == SOA_CORE_PACKAGE) => {
            let version = env::var("CARGO_PKG_VERSION")?;
            print(&Record::Library { version, has_marker: uses::has_marker(&arguments) })?;
            compile_quietly(&compiler, &[uses::MARK_LIBRARY])?
        }
        Some(name)
            if settings.members.contains(&package_folder)
                && !arguments.has_crate_type(&["proc-macro"]) =>
        {
            let dump = Dump::create(&settings.ir_folder, name, &arguments)?;
            compile_member(&compiler, &arguments, name, package_folder, &dump)?
        }
        Some(_) => compile_quietly(&compiler, &[])?,
    };
    let code = status.code().with_context(|| format!("the compiler ended with {status}"))?;
    Ok(u8::try_from(code).map_or(ExitCode::FAILURE, ExitCode::from))
}

/// Any crate may use soa-core, and deny warnings.
fn compile_quietly(compiler: &Compiler<'_>, flags: &[&str]) -> Result<ExitStatus> {
    let flags = flags.iter().chain([&uses::FORCE_WARNINGS]).map(ToString::to_string);
    compiler.run(&Vec::from_iter(flags), |line| uses::forced_warning(line).is_some())
}

fn compile_member(
    compiler: &Compiler<'_>,
    arguments: &Arguments,
    crate_name: &str,
    package_folder: PathBuf,
    dump: &Dump,
) -> Result<ExitStatus> {
    let mut flags = dump.flags(arguments)?;
    flags.push(uses::FORCE_WARNINGS.to_owned());
    let target_features = if let Some(features) = compiler.target_features(&[dump::KEEP_TWINS])? {
        flags.push(dump::KEEP_TWINS.to_owned());
        Some(features)
    } else {
        compiler.target_features(&[])?
    };
    let (here, mut uses) = (env::current_dir()?, Vec::new());
    let status = compiler.run(&flags, |line| {
        let warning = uses::forced_warning(line);
        uses.extend(warning.as_ref().and_then(|it| uses::method_use(it, &here)));
        warning.is_some()
    })?;
    if status.success() {
        let codegen = Codegen {
            opt_level: arguments.opt_level().to_owned(),
            is_library: arguments.has_crate_type(&["lib", "rlib", "dylib"]),
            target_features: target_features.context("`rustc --print=cfg` failed")?,
            llvm_major: compiler.llvm_major()?,
        };
        print(&Record::Member(Unit {
            crate_name: crate_name.to_owned(),
            package_folder,
            codegen,
            awaits_lto: arguments.codegen("linker-plugin-lto").is_some(),
            ir_files: dump.files().context("cannot list the compiler's output")?,
            uses,
        }))?;
    }
    Ok(status)
}

fn print(record: &Record) -> Result<()> {
    eprintln!("{}", serde_json::to_string(record)?);
    Ok(())
}
