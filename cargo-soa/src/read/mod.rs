//! Reads what a build has left: its IR, and the source files that went into it.

pub(crate) mod ir;
pub(crate) mod names;
mod origin;
pub(crate) mod outline;
mod sources;
pub(crate) mod well_known;

use std::fs;

use anyhow::{Context, Result};

use self::ir::{IrFile, Program, Subprogram, unescape};
pub(crate) use self::origin::{Origin, Origins, Place};
use self::outline::Function;
use self::sources::Sources;
use crate::compile::{Build, SOA_CORE, Workspace};

/// The codegen units that have to do with soa-core.
pub(crate) fn ir_files(build: &Build) -> Result<Vec<IrFile<'_>>> {
    let mut files = Vec::new();
    for unit in build.units.iter().filter(|unit| !unit.awaits_lto) {
        for (path, _) in &unit.ir_files {
            let text = fs::read_to_string(path).with_context(|| {
                format!("cannot read the compiler's output in {}", path.display())
            })?;
            if text.contains(SOA_CORE) {
                files.push(IrFile { path, text, codegen: &unit.codegen });
            }
        }
    }
    Ok(files)
}

/// A program, both as it was written and as it was compiled.
pub(crate) struct Code<'a> {
    pub(crate) program: Program<'a>,
    pub(crate) origins: Origins<'a>,
    pub(crate) sources: Sources,
}

impl<'a> Code<'a> {
    pub(crate) fn new(
        workspace: &Workspace,
        build: &'a Build,
        files: &'a [IrFile<'a>],
    ) -> Result<Self> {
        let (program, origins) = (Program::parse(files)?, Origins::new(workspace, build));
        Ok(Self { program, origins, sources: Sources::default() })
    }

    pub(crate) fn has_vectorize(&self, subprogram: &Subprogram<'_>) -> bool {
        self.written(subprogram, |function| function.has_vectorize).unwrap_or(false)
    }

    /// The name of the user's function, or of the one that a closure is written in.
    pub(crate) fn name_around(&self, subprogram: &Subprogram<'_>) -> String {
        let written = self.written(subprogram, |function| function.full_name.clone());
        written.unwrap_or_else(|| names::name_of(subprogram))
    }

    fn written<T>(
        &self,
        subprogram: &Subprogram<'_>,
        ask: impl FnOnce(&Function) -> T,
    ) -> Option<T> {
        let name = unescape(names::without_closures(&subprogram.path).last()?);
        self.sources.outline(&subprogram.file).function_named(&name, subprogram.line).map(ask)
    }
}
