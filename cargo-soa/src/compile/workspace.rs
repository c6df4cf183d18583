//! What cargo knows about the user's workspace.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use cargo_metadata::{DependencyKind, Error, MetadataCommand, Package, PackageId};

use crate::cli::CargoOptions;

pub(crate) struct Workspace {
    pub(crate) root: PathBuf,
    /// Where this tool builds.
    pub(crate) build_folder: PathBuf,
    members: Vec<Package>,
}

impl Workspace {
    pub(crate) fn load(options: &CargoOptions) -> Result<Self> {
        let mut command = MetadataCommand::new();
        if let Some(path) = &options.manifest_path {
            command.manifest_path(path);
        }
        command.no_deps().other_options(options.configuration());
        let metadata = command.exec().map_err(|error| match error {
            Error::CargoMetadata { stderr } => {
                anyhow!("{}", stderr.trim().trim_start_matches("error: "))
            }
            other => anyhow!(other).context("cannot run `cargo metadata`"),
        })?;
        let target = options.target_dir.clone().unwrap_or(metadata.target_directory.into());
        Ok(Self {
            root: metadata.workspace_root.into(),
            build_folder: std::path::absolute(target.join("soa"))?,
            members: metadata.packages,
        })
    }

    pub(super) fn ir_folder(&self) -> PathBuf {
        self.build_folder.join("ir")
    }

    pub(super) fn member(&self, id: &PackageId) -> Option<&Package> {
        self.members.iter().find(|member| member.id == *id)
    }

    pub(crate) fn member_folders(&self) -> Vec<PathBuf> {
        self.members.iter().map(folder_of).collect()
    }

    /// The name of each target, as rustc spells it.
    pub(crate) fn crates(&self) -> HashSet<String> {
        let targets = self.members.iter().flat_map(|member| &member.targets);
        targets.map(|target| target.name.replace('-', "_")).collect()
    }

    /// Whether members depend on `package`, but only for their build scripts and macros.
    pub(super) fn only_serves_the_build(&self, package: &Package) -> bool {
        let uses = self.members.iter().flat_map(|user| {
            let is_macro = user.targets.iter().any(|target| target.is_proc_macro());
            let uses = user.dependencies.iter().filter(|it| it.name == package.name.as_str());
            uses.map(move |it| is_macro || it.kind == DependencyKind::Build)
        });
        uses.reduce(|one, other| one && other).unwrap_or(false)
    }
}

pub(super) fn folder_of(package: &Package) -> PathBuf {
    package.manifest_path.parent().map(PathBuf::from).unwrap_or_default()
}
