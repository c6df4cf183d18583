//! Has the compiler list each use of a method of soa-core.
//!
//! Under `--cfg cargo_soa`, all of soa-core is deprecated. rustc warns of each use while it checks
//! types, so it also lists those in generic, inline and dead code, which may never reach LLVM.

use std::iter::successors;
use std::path::Path;

use cargo_metadata::diagnostic::Diagnostic;

use super::arguments::Arguments;
use crate::compile::record::{Position, Use};

pub(super) const MARK_LIBRARY: &str = "--cfg=cargo_soa";
/// No `allow` can hide these warnings, and no `deny` can make errors of them.
pub(super) const FORCE_WARNINGS: &str = "--force-warn=deprecated";
/// What soa-core's attribute says.
const NOTE: &str = "`: listed for cargo soa";

/// Whether this copy of soa-core declares the `cfg`, and so acts on it.
pub(super) fn has_marker(arguments: &Arguments) -> bool {
    arguments.values("--check-cfg").any(|declared| declared.contains("cargo_soa"))
}

/// The message on this line, if it is one that `FORCE_WARNINGS` asks for.
pub(super) fn forced_warning(line: &[u8]) -> Option<Diagnostic> {
    let message: Diagnostic = serde_json::from_slice(line).ok()?;
    (message.code.as_ref()?.code == "deprecated").then_some(message)
}

/// `folder` is the one that the compiler ran in.
pub(super) fn method_use(warning: &Diagnostic, folder: &Path) -> Option<Use> {
    let (kind, path) = warning.message.strip_suffix(NOTE)?.split_once(" `")?;
    let name = warning.spans.iter().find(|span| span.is_primary)?;
    let spans = successors(Some(name), |span| Some(&span.expansion.as_ref()?.span));
    let positions = spans.map(|span| Position {
        file: folder.join(&span.file_name),
        line: span.line_start as u32,
        column: span.column_start as u32,
    });
    kind.ends_with("method").then(|| Use { positions: positions.collect(), path: path.to_owned() })
}
