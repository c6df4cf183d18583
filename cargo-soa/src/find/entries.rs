//! Finds each way into a kernel.

use std::collections::BTreeMap;

use super::callers::Callers;
use super::landmarks;
use super::scope::Scope;
use crate::kernel::Kernel;
use crate::read::ir::{Definition, Frame, Program};

pub(super) struct Entry<'a> {
    pub(super) kernel: Kernel,
    /// Whether soa-core has chosen to run the loop with no kernel. If so, `scope` is that loop.
    pub(super) is_unoptimised: bool,
    pub(super) scope: Scope<'a>,
    /// The function that calls the kernel, or has it inlined.
    pub(super) caller: Definition<'a>,
    /// The frames of that call.
    pub(super) frames: Vec<Frame<'a>>,
}

impl Entry<'_> {
    /// The widest kernel on this way. One loop may run another, as `extend` does a chain.
    pub(super) fn needs(&self) -> Kernel {
        let outer = self.caller.subprogram().and_then(landmarks::kernel);
        outer.map_or(self.kernel, |outer| outer.max(self.kernel))
    }
}

/// Those of the kernels that are meant to vectorise.
pub(super) fn entries<'a>(program: &'a Program<'a>, callers: &Callers<'a>) -> Vec<Entry<'a>> {
    let mut entries = called_kernels(program, callers);
    entries.extend(inlined_kernels(program));
    entries.retain(|entry| !landmarks::is_exempt(&entry.frames));
    entries
}

fn called_kernels<'a>(program: &'a Program<'a>, callers: &Callers<'a>) -> Vec<Entry<'a>> {
    let mut entries = Vec::new();
    for definition in program.definitions() {
        let Some(kernel) = definition.subprogram().and_then(landmarks::kernel) else { continue };
        entries.extend(callers.of(definition).iter().map(|&(caller, call)| Entry {
            kernel,
            is_unoptimised: definition.subprogram().is_some_and(landmarks::is_unoptimised_loop),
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
                let is_bare = landmarks::is_bare_body(&frames[depth..]);
                let kernel = landmarks::kernel(subprogram).or(is_bare.then_some(Kernel::Baseline));
                if let (Some(kernel), Some(call)) = (kernel, inlined_at) {
                    found.entry(call).or_insert_with(|| Entry {
                        kernel,
                        is_unoptimised: is_bare || landmarks::is_unoptimised_loop(subprogram),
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
