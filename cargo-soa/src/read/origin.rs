//! Says whose code a function is, and where.

use std::collections::HashSet;
use std::fmt;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::ir::{Frame, Subprogram, unescape};
use crate::compile::{Build, SOA_CORE, Workspace};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct Place {
    /// From the root of the workspace, if it is inside.
    pub(crate) file: PathBuf,
    pub(crate) line: u32,
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}", self.file.display(), self.line)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    /// soa-core, or the code that its derive writes.
    Library,
    Std,
    Workspace,
    Dependency,
}

pub(crate) struct Origins<'a> {
    crates: HashSet<String>,
    dependencies: &'a HashSet<String>,
    /// rustc records its working folder with links resolved.
    roots: Vec<PathBuf>,
    members: Vec<PathBuf>,
}

impl<'a> Origins<'a> {
    pub(super) fn new(workspace: &Workspace, build: &'a Build) -> Self {
        let mut roots = vec![workspace.root.clone()];
        roots.extend(workspace.root.canonicalize());
        let (crates, members) = (workspace.crates(), workspace.member_folders());
        Self { crates, dependencies: &build.dependencies, roots, members }
    }

    pub(crate) fn of(&self, subprogram: &Subprogram<'_>) -> Origin {
        let name = subprogram.path.first().copied().unwrap_or("");
        let mut folders = self.roots.iter().chain(&self.members);
        match self.of_crate(name) {
            // The derive puts its impls inside `const _`.
            _ if subprogram.path.contains(&"_") => Origin::Library,
            // An example or a test may have the name of a dependency.
            Origin::Workspace
                if self.dependencies.contains(name)
                    && !folders.any(|it| subprogram.file.starts_with(it)) =>
            {
                Origin::Dependency
            }
            origin => origin,
        }
    }

    pub(crate) fn of_crate(&self, name: &str) -> Origin {
        match name {
            SOA_CORE => Origin::Library,
            "core" | "alloc" | "std" => Origin::Std,
            _ if self.crates.contains(&unescape(name)) => Origin::Workspace,
            _ => Origin::Dependency,
        }
    }

    /// Whether any of `frames` is the user's code, or code that only the user's can have called.
    pub(crate) fn reach_closure(&self, frames: &[Frame<'_>]) -> bool {
        frames
            .iter()
            .any(|it| matches!(self.of(it.subprogram), Origin::Workspace | Origin::Dependency))
    }

    /// The position in `frames` of the innermost one that is in the workspace.
    pub(crate) fn innermost_own(&self, frames: &[Frame<'_>]) -> Option<usize> {
        frames.iter().position(|frame| self.of(frame.subprogram) == Origin::Workspace)
    }

    /// The frame's line, or its function's if the optimiser lost that.
    pub(crate) fn place(&self, frame: &Frame<'_>) -> Place {
        match frame.line {
            0 => self.start_of(frame.subprogram),
            line => Place { file: self.relative(frame.file), line },
        }
    }

    pub(crate) fn start_of(&self, subprogram: &Subprogram<'_>) -> Place {
        Place { file: self.relative(&subprogram.file), line: subprogram.line }
    }

    pub(crate) fn relative(&self, file: &Path) -> PathBuf {
        self.roots.iter().find_map(|root| file.strip_prefix(root).ok()).unwrap_or(file).to_owned()
    }
}
