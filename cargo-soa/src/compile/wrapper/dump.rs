//! Has LLVM write out a crate's IR.
//!
//! `--emit=llvm-ir` would be simpler, but it changes the code. Alone it selects one codegen unit,
//! and with `-Ccodegen-units=16` rustc stops merging small units. Either changes what is inlined.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, RandomState};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use anyhow::{Context, Result, ensure};

use super::arguments::Arguments;

/// A pass that runs once for each codegen unit, after the optimiser, with or without LTO.
const FINAL_PASS: &str = "cg-profile";
/// With `opt-level = 0`, that one does not run.
const FINAL_UNOPTIMISED_PASS: &str = "always-inline";

/// LLVM would fold identical functions into one, after it has vectorised them, and keep only that
/// one's lines. Its older versions refuse this flag.
pub(super) const KEEP_TWINS: &str = "-Cllvm-args=-opt-disable=mergefunc";

/// The folder for one crate's IR.
pub(super) struct Dump(PathBuf);

impl Dump {
    /// Replaces the folder of this crate's last build.
    pub(super) fn create(root: &Path, crate_name: &str, arguments: &Arguments) -> Result<Self> {
        let identity = (arguments.value("--out-dir"), arguments.codegen("metadata"));
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(identity);
        let parent = root.join(format!("{crate_name}-{hash:016x}"));
        if parent.exists() {
            fs::remove_dir_all(&parent)
                .with_context(|| format!("cannot clear {}", parent.display()))?;
        }
        // A new name each time, or a cache such as sccache could skip rustc, and no IR be written.
        let folder = parent.join(format!("{:016x}", RandomState::new().hash_one(())));
        fs::create_dir_all(&folder)
            .with_context(|| format!("cannot create {}", folder.display()))?;
        Ok(Self(folder))
    }

    pub(super) fn flags(&self, arguments: &Arguments) -> Result<Vec<String>> {
        // rustc splits LLVM's arguments at spaces. A relative path avoids those in the project's own.
        let here = env::current_dir()?;
        let relative = pathdiff::diff_paths(self.0.canonicalize()?, here.canonicalize()?);
        let folder = relative.as_deref().unwrap_or(&self.0).display().to_string();
        ensure!(
            !folder.contains(char::is_whitespace),
            "LLVM cannot write to `{folder}`, which has a space in it: choose another `--target-dir`"
        );
        let pass = if arguments.opt_level() == "0" { FINAL_UNOPTIMISED_PASS } else { FINAL_PASS };
        let mut flags =
            vec![format!("-Cllvm-args=-print-after={pass} -ir-dump-directory={folder}")];
        let debuginfo = arguments.codegen("debuginfo");
        if matches!(debuginfo, None | Some("0" | "none" | "line-directives-only")) {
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

    /// Each file that LLVM wrote, and its size.
    pub(super) fn files(&self) -> io::Result<Vec<(PathBuf, u64)>> {
        let mut files = Vec::new();
        for entry in fs::read_dir(&self.0)? {
            let path = entry?.path();
            if path.extension().is_some_and(|extension| extension == "ll") {
                let size = fs::metadata(&path)?.len();
                files.push((path, size));
            }
        }
        files.sort();
        Ok(files)
    }
}
