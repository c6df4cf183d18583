//! What cargo knows about the user's workspace.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use cargo_metadata::{Error, MetadataCommand};

use crate::cli::Options;

pub(crate) struct Workspace {
    pub(crate) root: PathBuf,
    pub(crate) target_dir: PathBuf,
    /// The folder of each package.
    pub(crate) members: Vec<PathBuf>,
    /// The name of each target, as rustc spells it.
    pub(crate) crates: HashSet<String>,
}

impl Workspace {
    pub(crate) fn load(options: &Options) -> Result<Self> {
        let mut command = MetadataCommand::new();
        if let Some(path) = &options.cargo.manifest_path {
            command.manifest_path(path);
        }
        let metadata = command.no_deps().exec().map_err(|error| match error {
            Error::CargoMetadata { stderr } => {
                anyhow!("{}", stderr.trim().trim_start_matches("error: "))
            }
            other => anyhow!(other).context("cannot run `cargo metadata`"),
        })?;
        let packages = metadata.packages.iter();
        let folders = packages.clone().filter_map(|package| package.manifest_path.parent());
        let targets = packages.flat_map(|package| &package.targets);
        Ok(Self {
            members: folders.map(PathBuf::from).collect(),
            crates: targets.map(|target| target.name.replace('-', "_")).collect(),
            root: metadata.workspace_root.into(),
            target_dir: metadata.target_directory.into(),
        })
    }
}
