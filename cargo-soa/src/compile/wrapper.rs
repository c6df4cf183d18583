//! Stands between cargo and rustc, and has LLVM write out the IR of the workspace's crates.
//!
//! `--emit=llvm-ir` would be simpler, but it changes the code. Alone it selects one codegen unit,
//! and with `-Ccodegen-units=16` rustc stops merging small units. Either changes what is inlined.

use std::ffi::OsString;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, RandomState};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

const SETTINGS: &str = "CARGO_SOA_WRAPPER_SETTINGS";

/// A pass that runs once for each codegen unit, after the optimiser, with or without LTO.
const FINAL_PASS: &str = "cg-profile";

/// What `cargo soa` tells the copies of itself that cargo starts.
#[derive(Serialize, Deserialize)]
pub(crate) struct Settings {
    pub(super) dump_root: PathBuf,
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

/// Where one crate's IR is. The wrapper prints this as if it were a message from the compiler, so
/// cargo repeats it whenever it reuses the crate.
#[derive(Serialize, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Dump {
    pub(super) crate_name: String,
    pub(super) opt_level: String,
    /// If so, the folder is empty, and the code is in the IR of whatever links it.
    pub(super) awaits_lto: bool,
    pub(super) folder: PathBuf,
}

pub(crate) fn run_rustc(settings: &Settings) -> Result<ExitCode> {
    let inner = settings.inner_wrapper.iter().map(OsString::from);
    let words: Vec<OsString> = inner.chain(env::args_os().skip(1)).collect();
    let (program, arguments) = words.split_first().context("no compiler was given")?;
    let mut rustc = Command::new(program);
    rustc.args(arguments);
    let arguments = Arguments::new(arguments)?;
    if let Some(crate_name) = arguments.member_crate(settings) {
        let folder = fresh_folder(&settings.dump_root, crate_name, &arguments)?;
        rustc.args(dump_flags(&folder, &arguments)?);
        let dump = Dump {
            crate_name: crate_name.to_owned(),
            opt_level: arguments.opt_level().to_owned(),
            awaits_lto: arguments.codegen("linker-plugin-lto").is_some(),
            folder,
        };
        eprintln!("{}", serde_json::to_string(&dump)?);
    }
    let status = rustc.status().with_context(|| format!("cannot run {}", program.display()))?;
    let code = status.code().with_context(|| format!("the compiler ended with {status}"))?;
    Ok(u8::try_from(code).map_or(ExitCode::FAILURE, ExitCode::from))
}

/// Replaces the folder of this crate's last build.
fn fresh_folder(root: &Path, crate_name: &str, arguments: &Arguments) -> Result<PathBuf> {
    let identity = (arguments.value("--out-dir"), arguments.codegen("metadata"));
    let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(identity);
    let parent = root.join(format!("{crate_name}-{hash:016x}"));
    if parent.exists() {
        fs::remove_dir_all(&parent)
            .with_context(|| format!("cannot clear {}", parent.display()))?;
    }
    // A new name each time, or a cache such as sccache could skip rustc, and no IR be written.
    let folder = parent.join(format!("{:016x}", RandomState::new().hash_one(())));
    fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
    Ok(folder)
}

fn dump_flags(folder: &Path, arguments: &Arguments) -> Result<Vec<String>> {
    // rustc splits LLVM's arguments at spaces. A relative path avoids those in the project's own.
    let here = env::current_dir()?;
    let relative = pathdiff::diff_paths(folder.canonicalize()?, here.canonicalize()?);
    let folder = relative.as_deref().unwrap_or(folder).display().to_string();
    ensure!(
        !folder.contains(char::is_whitespace),
        "LLVM cannot write to `{folder}`, which has a space in it: choose another `--target-dir`"
    );
    let mut flags =
        vec![format!("-Cllvm-args=-print-after={FINAL_PASS} -ir-dump-directory={folder}")];
    if matches!(arguments.codegen("debuginfo"), None | Some("0" | "none" | "line-directives-only"))
    {
        flags.push("-Cdebuginfo=line-tables-only".to_owned());
    }
    if arguments.codegen("incremental").is_some() {
        // A codegen unit from the cache would not pass through LLVM.
        flags.push(format!("-Cincremental={folder}/incremental"));
    }
    if arguments.value("--remap-path-prefix").is_some() {
        // The last mapping wins, and the report needs the real paths.
        flags.push(format!("--remap-path-prefix={0}={0}", here.display()));
    }
    Ok(flags)
}

/// The compiler's arguments.
struct Arguments(Vec<String>);

impl Arguments {
    fn new(words: &[OsString]) -> Result<Self> {
        let mut arguments = Vec::new();
        for word in words.iter().map(|word| word.to_string_lossy()) {
            // Cargo moves a command line that is too long into a file.
            match word.strip_prefix('@') {
                Some(file) => arguments.extend(fs::read_to_string(file)?.lines().map(String::from)),
                None => arguments.push(word.into_owned()),
            }
        }
        Ok(Self(arguments))
    }

    /// The crate's name, if cargo is compiling code of the workspace that may end up in a program.
    fn member_crate(&self, settings: &Settings) -> Option<&str> {
        let package = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR")?);
        let name = self.value("--crate-name")?;
        // A build script that probes the compiler does not ask it for JSON.
        let from_cargo = self.value("--json").is_some();
        let runs_in_the_build =
            name.starts_with("build_script_") || self.value("--crate-type") == Some("proc-macro");
        (from_cargo && !runs_in_the_build && settings.members.contains(&package)).then_some(name)
    }

    fn opt_level(&self) -> &str {
        let implied = if self.0.iter().any(|word| word == "-O") { "3" } else { "0" };
        self.codegen("opt-level").unwrap_or(implied)
    }

    /// The values of `flag`, last first, whether they are joined to it or follow it.
    fn values(&self, flag: &str) -> impl Iterator<Item = &str> {
        self.0.iter().enumerate().rev().filter_map(move |(index, word)| {
            match word.strip_prefix(flag)? {
                "" => self.0.get(index + 1).map(String::as_str),
                joined => Some(joined.trim_start_matches('=')),
            }
        })
    }

    fn value(&self, flag: &str) -> Option<&str> {
        self.values(flag).next()
    }

    /// The value of a `-C` option, which is empty for a switch.
    fn codegen(&self, option: &str) -> Option<&str> {
        self.values("-C").chain(self.values("--codegen")).find_map(|setting| {
            let (name, value) = setting.split_once('=').unwrap_or((setting, ""));
            (name.replace('_', "-") == option).then_some(value)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_setting_wins_in_any_spelling() {
        let line = "--crate-name game -C opt-level=3 -C linker-plugin-lto --json=a -Copt_level=s";
        let arguments = Arguments(line.split(' ').map(String::from).collect());
        assert_eq!(arguments.opt_level(), "s");
        assert_eq!(arguments.codegen("linker-plugin-lto"), Some(""));
        assert_eq!(arguments.codegen("debuginfo"), None);
        assert_eq!(arguments.value("--crate-name"), Some("game"));
        assert_eq!(arguments.value("--json"), Some("a"));
    }
}
