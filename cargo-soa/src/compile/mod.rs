//! Builds the workspace, and keeps its optimised IR and the list of its calls to soa-core.

mod build;
mod cargo;
mod inner_wrapper;
mod record;
mod workspace;
pub(crate) mod wrapper;

use anyhow::{Result, ensure};

pub(crate) use self::build::Build;
pub(crate) use self::record::{Codegen, Position, SOA_CORE, Use};
pub(crate) use self::workspace::Workspace;
use self::wrapper::Settings;
use crate::cli::CargoOptions;

pub(crate) fn compile(options: &CargoOptions, workspace: &Workspace) -> Result<Build> {
    let folder = &workspace.build_folder;
    let wrapper = Settings {
        ir_folder: workspace.ir_folder(),
        members: workspace.member_folders(),
        inner_wrapper: inner_wrapper::find(options, folder)?,
    };
    let mut output = cargo::build(options, folder, &wrapper)?;
    let stale = build::stale_packages(&output, workspace);
    if !stale.is_empty() {
        cargo::clean(options, folder, &stale)?;
        output = cargo::build(options, folder, &wrapper)?;
        let stale = build::stale_packages(&output, workspace);
        ensure!(
            stale.is_empty(),
            "the compiler wrote no IR for `{}`, so no loop was checked. It must use LLVM, and a \
             `rustc-wrapper` must pass on its arguments and its messages",
            stale.join("`, `")
        );
    }
    Build::new(output, workspace, &options.profile)
}
