//! The fast loops that are in the IR.

use std::collections::BTreeMap;

use super::callers::Callers;
use super::entries::entries;
use super::scope::Scope;
use super::sites::{self, Call, Site};
use crate::kernel::Kernel;
use crate::read::Code;
use crate::read::ir::Frame;

pub(crate) struct FastLoop<'a> {
    pub(crate) site: Site,
    pub(crate) kernel: Kernel,
    /// Whether soa-core runs it with no kernel.
    pub(crate) is_unoptimised: bool,
    pub(crate) scope: Scope<'a>,
    /// The user's call, unless a dependency makes it.
    pub(super) call: Option<Frame<'a>>,
    /// The name of the function that chooses the kernel. Its generic arguments name the closures.
    pub(super) dispatcher: &'a str,
    /// The path of the function with that call, if only other crates could call that.
    pub(crate) export: Option<&'a [&'a str]>,
}

/// Each loop, in the kernel that a processor with `widest` would run.
pub(super) fn fast_loops<'a>(
    code: &'a Code<'a>,
    callers: &Callers<'a>,
    widest: Kernel,
) -> Vec<FastLoop<'a>> {
    let mut choices: BTreeMap<(Site, &str), Vec<FastLoop<'a>>> = BTreeMap::new();
    for entry in entries(&code.program, callers).iter().filter(|entry| entry.needs() <= widest) {
        let dispatcher = entry.frames.first().map_or("", |frame| frame.subprogram.name);
        for Call { site, own_frame, is_exported } in sites::calls(&code.origins, callers, entry) {
            choices.entry((site.clone(), dispatcher)).or_default().push(FastLoop {
                site,
                kernel: entry.kernel,
                is_unoptimised: entry.is_unoptimised,
                scope: entry.scope,
                call: own_frame,
                dispatcher,
                export: own_frame.filter(|_| is_exported).map(|it| &it.subprogram.path[..]),
            });
        }
    }
    let widest_only = choices.into_values().flat_map(|loops| {
        let chosen = loops.iter().map(|it| it.kernel).max();
        loops.into_iter().filter(move |it| Some(it.kernel) == chosen)
    });
    widest_only.collect()
}
