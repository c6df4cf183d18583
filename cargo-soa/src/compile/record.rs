//! What the wrapper notes about a crate that it has compiled.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

pub(crate) const SOA_CORE: &str = "soa_core";
pub(super) const SOA_CORE_PACKAGE: &str = "soa-core";

/// The wrapper prints this as if it were a message from the compiler, so cargo repeats it whenever
/// it reuses the crate.
#[derive(Serialize, Deserialize)]
#[serde(tag = "cargo_soa")]
pub(super) enum Record {
    Library { version: String, has_marker: bool },
    Member(Unit),
}

/// One compiled target of the workspace.
#[derive(Serialize, Deserialize)]
pub(crate) struct Unit {
    pub(crate) crate_name: String,
    pub(super) package_folder: PathBuf,
    pub(crate) codegen: Codegen,
    /// If so, the code is in the IR of whatever links it.
    pub(crate) awaits_lto: bool,
    /// The IR of each codegen unit, and its size in bytes.
    pub(crate) ir_files: Vec<(PathBuf, u64)>,
    pub(crate) uses: Vec<Use>,
}

/// How a crate's machine code is made.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Codegen {
    pub(crate) opt_level: String,
    pub(crate) is_library: bool,
    /// With those that its `target-cpu` implies, which the IR does not list.
    pub(crate) target_features: Vec<String>,
    pub(crate) llvm_major: u32,
}

/// A place where the source names a method of soa-core.
#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Use {
    /// The name's own position, and then the call of each macro that it came from. Never empty.
    pub(crate) positions: Vec<Position>,
    /// As rustc prints it, such as `soa_core::methods::<impl soa_core::SoaVec<T>>::update`.
    pub(crate) path: String,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Position {
    pub(crate) file: PathBuf,
    pub(crate) line: u32,
    pub(crate) column: u32,
}

impl Unit {
    /// Cargo reuses a crate after its project is moved or copied, and knows nothing of its IR.
    pub(super) fn is_current(&self, package_folder: &Path, ir_folder: &Path) -> bool {
        let is_intact = |(path, size): &(PathBuf, u64)| {
            path.starts_with(ir_folder) && fs::metadata(path).is_ok_and(|it| it.len() == *size)
        };
        self.package_folder == package_folder
            && (self.awaits_lto || !self.ir_files.is_empty())
            && self.ir_files.iter().all(is_intact)
    }
}
