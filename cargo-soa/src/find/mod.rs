//! Finds the fast loops: each kernel, the user's call that leads to it, and its loops over rows.

mod landmarks;
mod regions;
mod sites;

use std::collections::BTreeMap;

pub(crate) use self::landmarks::Kernel;
pub(crate) use self::regions::{Region, Shape, regions};
use self::sites::Callers;
use crate::ir::{Definition, Frame, Instruction, MetadataId, Program};
use crate::origin::Origins;
use crate::report::Site;

pub(crate) struct FastLoop<'a> {
    pub(crate) site: Site,
    pub(crate) kernel: Kernel,
    pub(crate) scope: Scope<'a>,
}

/// A function, or the part of it that is an inlined kernel.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub(crate) definition: Definition<'a>,
    inlined_at: Option<MetadataId>,
}

impl<'a> Scope<'a> {
    fn whole(definition: Definition<'a>) -> Self {
        Self { definition, inlined_at: None }
    }

    /// The frames of `instruction` that are in this scope, innermost first.
    pub(crate) fn frames(self, instruction: &Instruction<'_>) -> Vec<Frame<'a>> {
        let mut frames = self.definition.frames(instruction);
        let outermost = frames.iter().position(|frame| frame.inlined_at == self.inlined_at);
        frames.truncate(outermost.map_or(0, |position| position + 1));
        frames
    }

    /// Whether `instruction` is known to be done for each row.
    pub(crate) fn is_row_work(self, instruction: &Instruction<'_>) -> bool {
        landmarks::in_row_loop(&self.frames(instruction))
    }

    /// Whether soa-core has to drop each rejected row before it tests the next.
    pub(crate) fn drops_rows(self) -> bool {
        let mut frames = self.definition.function.instructions().flat_map(|it| self.frames(it));
        frames.any(|frame| landmarks::stops_at_each_rejected_row(&frame))
    }
}

/// One way into a kernel.
struct Entry<'a> {
    kernel: Kernel,
    scope: Scope<'a>,
    /// The function that calls the kernel, or has it inlined.
    caller: Definition<'a>,
    /// The frames of that call.
    frames: Vec<Frame<'a>>,
}

/// Each loop that the workspace calls, in the kernel that a processor with `widest` would run.
pub(crate) fn fast_loops<'a>(
    program: &'a Program<'a>,
    origins: &Origins<'_>,
    widest: Kernel,
) -> Vec<FastLoop<'a>> {
    let callers = Callers::new(program);
    let mut entries = called_kernels(program, &callers);
    entries.extend(inlined_kernels(program));
    entries.retain(|entry| !landmarks::is_exempt(&entry.frames));
    // The dispatcher's generic arguments name the row and the closure.
    let mut choices: BTreeMap<(Site, Option<&str>), Vec<FastLoop<'a>>> = BTreeMap::new();
    for entry in entries.iter().filter(|entry| entry.kernel <= widest) {
        let dispatcher = entry.frames.first().map(|frame| frame.subprogram.name);
        for site in callers.sites(origins, entry) {
            let fast_loop =
                FastLoop { site: site.clone(), kernel: entry.kernel, scope: entry.scope };
            choices.entry((site, dispatcher)).or_default().push(fast_loop);
        }
    }
    let widest_only = choices.into_values().flat_map(|loops| {
        let chosen = loops.iter().map(|it| it.kernel).max();
        loops.into_iter().filter(move |it| Some(it.kernel) == chosen)
    });
    widest_only.collect()
}

fn called_kernels<'a>(program: &'a Program<'a>, callers: &Callers<'a>) -> Vec<Entry<'a>> {
    let mut entries = Vec::new();
    for definition in program.definitions() {
        let Some(kernel) = definition.subprogram().and_then(Kernel::of) else { continue };
        entries.extend(callers.of(definition).iter().map(|&(caller, call)| Entry {
            kernel,
            scope: Scope::whole(definition),
            caller,
            frames: caller.frames(call),
        }));
    }
    entries
}

/// A kernel may be inlined if its caller has its instructions, as under `target-cpu=native`.
fn inlined_kernels<'a>(program: &'a Program<'a>) -> Vec<Entry<'a>> {
    let mut entries = Vec::new();
    for definition in program.definitions() {
        let mut found = BTreeMap::new();
        for instruction in definition.function.instructions() {
            let frames = definition.frames(instruction);
            for (depth, &Frame { subprogram, inlined_at, .. }) in frames.iter().enumerate() {
                if let (Some(kernel), Some(call)) = (Kernel::of(subprogram), inlined_at) {
                    found.entry(call).or_insert_with(|| Entry {
                        kernel,
                        scope: Scope { definition, inlined_at },
                        caller: definition,
                        frames: frames[depth + 1..].to_vec(),
                    });
                }
            }
        }
        entries.extend(found.into_values());
    }
    entries
}
