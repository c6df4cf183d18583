//! The places where the user's code reaches a row outside a fast loop.

use std::collections::HashMap;
use std::ptr;

use super::callers::Callers;
use super::indices::Indices;
use super::landmarks::{self, Access};
use super::sites::Site;
use crate::read::ir::{Block, BlockId, Callee, Definition, Instruction};
use crate::read::{Code, Origin};

/// An instruction that reaches a row for the user's call of a method.
pub(super) struct Visit<'a> {
    pub(super) site: Site,
    pub(super) access: Access,
    pub(super) block: BlockId,
    /// The values that say which row.
    pub(super) indices: Vec<&'a str>,
    /// Unless it is a call.
    pub(super) column: Option<&'a str>,
}

/// Each function that has visits, with those.
pub(super) fn visits<'a>(
    code: &'a Code<'a>,
    callers: &Callers<'a>,
) -> Vec<(Definition<'a>, Vec<Visit<'a>>)> {
    let mut functions = HashMap::new();
    for definition in code.program.definitions() {
        let own = visits_in(code, definition);
        let mut all = visits_by_callers(callers, definition, &own);
        all.extend(own.into_iter().map(|visit| (definition, visit)));
        for (home, visit) in all {
            functions
                .entry(ptr::from_ref(home.function))
                .or_insert((home, Vec::new()))
                .1
                .push(visit);
        }
    }
    functions.into_values().collect()
}

/// The loop may be in the caller of a function such as `collide(a, b)`, so that call is a visit too.
fn visits_by_callers<'a>(
    callers: &Callers<'a>,
    callee: Definition<'a>,
    visits: &[Visit<'a>],
) -> Vec<(Definition<'a>, Visit<'a>)> {
    if visits.is_empty() {
        return Vec::new();
    }
    let values = Indices::new(callee.function);
    let takes_index = |it: &&Visit<'a>| {
        it.access != Access::Iterator && it.indices.iter().any(|it| values.is_parameter(it))
    };
    let mut found = Vec::new();
    for &(caller, call) in callers.of(callee) {
        let has_call =
            |it: &Block<'a>| it.instructions.as_ptr_range().contains(&ptr::from_ref(call));
        let Some(block) = caller.function.blocks.iter().position(has_call) else { continue };
        found.extend(visits.iter().filter(takes_index).map(|visit| {
            let (site, indices) = (visit.site.clone(), call.inputs().collect());
            (caller, Visit { site, access: visit.access, block, indices, column: None })
        }));
    }
    found
}

fn visits_in<'a>(code: &'a Code<'a>, definition: Definition<'a>) -> Vec<Visit<'a>> {
    // A fast loop's closure has a verdict already, and so has a crate that is not optimised.
    if !matches!(definition.module.codegen.opt_level.as_str(), "2" | "3")
        || landmarks::is_kernel(definition)
    {
        return Vec::new();
    }
    let blocks = definition.function.blocks.iter().enumerate();
    let all = blocks.flat_map(|(id, block)| block.instructions.iter().map(move |it| (id, it)));
    all.filter_map(|(block, instruction)| visit(code, definition, block, instruction)).collect()
}

fn visit<'a>(
    code: &'a Code<'a>,
    definition: Definition<'a>,
    block: BlockId,
    instruction: &Instruction<'a>,
) -> Option<Visit<'a>> {
    let (callee, indices) = match (instruction.opcode, instruction.callee()) {
        ("getelementptr", _) => (None, vec![instruction.index()?]),
        (_, Some(Callee::Symbol(symbol))) => {
            let callee = code.program.resolve(definition.module, symbol)?;
            (callee.subprogram(), instruction.inputs().collect())
        }
        _ => return None,
    };
    let frames = definition.frames(instruction);
    let own = code.origins.innermost_own(&frames).filter(|_| !landmarks::in_row_loop(&frames))?;
    let mut called = callee.into_iter().chain(frames[..own].iter().map(|it| it.subprogram));
    let public = called.rfind(|it| code.origins.of(it) == Origin::Library)?;
    let (method, access) = landmarks::access(&public.path)?;
    // With no column, several calls on one line make one report.
    Some(Visit {
        site: Site::new(code.origins.place(&frames[own]), 0, method),
        access,
        block,
        indices,
        column: instruction.base().filter(|_| callee.is_none()),
    })
}
