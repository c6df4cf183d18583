//! Checks cargo's output, and picks out the crates to read.

use std::collections::{BTreeSet, HashSet};

use anyhow::{Result, ensure};
use cargo_metadata::{Artifact, Target};

use super::cargo::{Forwarded, Output};
use super::record::{Record, SOA_CORE, SOA_CORE_PACKAGE, Unit};
use super::workspace::{Workspace, folder_of};

/// The tool knows soa-core's private functions by name, and any release may change those.
const KNOWN_VERSION: &str = env!("CARGO_PKG_VERSION");

/// A build that succeeded, and whose IR is all there.
pub(crate) struct Build {
    /// None, if the build has no soa-core.
    pub(crate) units: Vec<Unit>,
    /// The crates that are not the workspace's.
    pub(crate) dependencies: HashSet<String>,
    /// Whether soa-core has its `std` feature, and so chooses a kernel at run time.
    pub(crate) detects_processor: bool,
}

/// The packages that cargo reused, although the wrapper's work on them is missing or out of date.
pub(super) fn stale_packages(output: &Output, workspace: &Workspace) -> Vec<String> {
    let stale = output.artifacts.iter().filter_map(|artifact| {
        let member = workspace.member(&artifact.package_id);
        let name = match member {
            _ if is_soa_core(artifact) => SOA_CORE_PACKAGE,
            Some(member) if !runs_in_the_build(&artifact.target) => member.name.as_str(),
            _ => return None,
        };
        let is_current = |record: &&Forwarded| match &record.message {
            Record::Library { .. } => true,
            Record::Member(unit) => {
                member.is_some_and(|it| unit.is_current(&folder_of(it), &workspace.ir_folder()))
            }
        };
        // One target can be built several times, as a library is for its tests.
        let key = (&artifact.package_id, &artifact.target);
        let builds = output.artifacts.iter().filter(|it| (&it.package_id, &it.target) == key);
        let records = output.records.iter().filter(|it| (&it.package_id, &it.target) == key);
        (records.filter(is_current).count() < builds.count()).then(|| name.to_owned())
    });
    Vec::from_iter(BTreeSet::from_iter(stale))
}

impl Build {
    pub(super) fn new(output: Output, workspace: &Workspace, profile: &str) -> Result<Self> {
        let Output { artifacts, records } = output;
        records.iter().try_for_each(|record| check_version(&record.message))?;
        // A build script may have a copy of its own.
        let copies: Vec<&Artifact> = artifacts.iter().filter(|it| is_soa_core(it)).collect();
        let units = if copies.is_empty() { Vec::new() } else { program_units(records, workspace) };
        if let Some(Unit { crate_name, .. }) = units.first() {
            ensure!(
                units.iter().any(|unit| unit.codegen.opt_level != "0"),
                "the profile `{profile}` is not optimised, so no loop is vectorised: it builds \
                 `{crate_name}` with `opt-level = 0`. Choose a profile with `opt-level = 3`"
            );
            ensure!(
                !units.iter().all(|unit| unit.awaits_lto),
                "under LTO, `{crate_name}` is not optimised until it is linked. Select a target \
                 that rustc links, with `--bin`, `--example` or `--tests`"
            );
        }
        let foreign = artifacts.iter().filter(|it| workspace.member(&it.package_id).is_none());
        Ok(Self {
            units,
            dependencies: foreign.map(|it| it.target.name.replace('-', "_")).collect(),
            detects_processor: copies.iter().flat_map(|it| &it.features).any(|it| it == "std"),
        })
    }
}

fn check_version(record: &Record) -> Result<()> {
    let Record::Library { version, has_marker } = record else { return Ok(()) };
    ensure!(
        version == KNOWN_VERSION,
        "this build has soa-core {version}, and this cargo-soa knows only {KNOWN_VERSION}: \
         install cargo-soa {version}, or depend on soa-core {KNOWN_VERSION}"
    );
    ensure!(
        has_marker,
        "this copy of soa-core {version} cannot list its loops for this cargo-soa: take both from \
         the same commit"
    );
    Ok(())
}

/// The workspace's crates, but for those that cargo builds only to run them in the build.
fn program_units(records: Vec<Forwarded>, workspace: &Workspace) -> Vec<Unit> {
    let mut units = Vec::new();
    for Forwarded { package_id, target, message } in records {
        if let (Record::Member(unit), Some(member)) = (message, workspace.member(&package_id))
            && !runs_in_the_build(&target)
        {
            units.push((member, target, unit));
        }
    }
    let is_optimised = |unit: &Unit| unit.codegen.opt_level != "0";
    let optimised: HashSet<Target> =
        units.iter().filter(|it| is_optimised(&it.2)).map(|it| it.1.clone()).collect();
    // Cargo does not optimise the copy of a library that a build script or a macro uses.
    units.retain(|(member, target, unit)| {
        is_optimised(unit)
            || !(optimised.contains(target) || workspace.only_serves_the_build(member))
    });
    units.sort_by(|one, other| one.1.src_path.cmp(&other.1.src_path));
    units.into_iter().map(|(_, _, unit)| unit).collect()
}

fn is_soa_core(artifact: &Artifact) -> bool {
    artifact.target.name == SOA_CORE && artifact.target.is_lib()
}

fn runs_in_the_build(target: &Target) -> bool {
    target.is_custom_build() || target.is_proc_macro()
}
