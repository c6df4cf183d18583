//! The user's own loops over a container, where a fast loop would serve.

use std::collections::{BTreeMap, HashSet};
use std::ptr;

use super::callers::Callers;
use super::indices::Indices;
use super::landmarks::{self, Access};
use super::sites::Site;
use crate::read::ir::{Block, BlockId, Callee, Definition, Function, Instruction};
use crate::read::names::demangle;
use crate::read::well_known::{is_allocation, is_generator, is_maths};
use crate::read::{Code, Origin};

/// How a loop goes through the rows. If its copies differ, the last of these describes it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Walk {
    InOrder,
    Chosen,
    Removal,
    AllPairs,
    Pairs,
}

/// An instruction that reaches a row for the user's call of a method.
#[derive(Clone)]
struct Visit<'a> {
    site: Site,
    access: Access,
    block: BlockId,
    /// The values that say which row.
    indices: Vec<&'a str>,
    /// Unless it is a call.
    column: Option<&'a str>,
}

pub(super) fn plain_loops<'a>(code: &'a Code<'a>, callers: &Callers<'a>) -> Vec<(Site, Walk)> {
    let mut visits: BTreeMap<*const Function<'a>, (Definition<'a>, Vec<Visit<'a>>)> =
        BTreeMap::new();
    let mut add = |definition: Definition<'a>, visit| {
        let key = ptr::from_ref(definition.function);
        visits.entry(key).or_insert((definition, Vec::new())).1.push(visit);
    };
    for definition in code.program.definitions() {
        let own = visits_in(code, definition);
        let Some(indices) = (!own.is_empty()).then(|| Indices::new(definition.function)) else {
            continue;
        };
        // The loop may be in the caller of a function such as `collide(a, b)`.
        let takes_index = |it: &&Visit<'a>| {
            it.access != Access::Iterator && it.indices.iter().any(|it| indices.is_parameter(it))
        };
        for visit in own.iter().filter(takes_index) {
            for &(caller, call) in callers.of(definition) {
                let has_call = |block: &Block<'a>| {
                    block.instructions.as_ptr_range().contains(&ptr::from_ref(call))
                };
                if let Some(block) = caller.function.blocks.iter().position(has_call) {
                    add(
                        caller,
                        Visit {
                            block,
                            indices: call.inputs().collect(),
                            column: None,
                            ..visit.clone()
                        },
                    );
                }
            }
        }
        own.into_iter().for_each(|visit| add(definition, visit));
    }
    let mut walks: BTreeMap<Site, Walk> = BTreeMap::new();
    for (site, walk) in visits.into_values().flat_map(|(it, visits)| walks_in(code, it, visits)) {
        walks.entry(site).and_modify(|it| *it = walk.max(*it)).or_insert(walk);
    }
    walks.into_iter().collect()
}

fn visits_in<'a>(code: &'a Code<'a>, definition: Definition<'a>) -> Vec<Visit<'a>> {
    // A fast loop's closure has a verdict already, and so has a crate that is not optimised.
    if !matches!(definition.module.codegen.opt_level.as_str(), "2" | "3") || is_kernel(definition) {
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

fn walks_in<'a>(
    code: &'a Code<'a>,
    definition: Definition<'a>,
    visits: Vec<Visit<'a>>,
) -> Vec<(Site, Walk)> {
    let indices = Indices::new(definition.function);
    let mut found: Vec<(usize, Site, Walk)> = Vec::new();
    for Visit { site, access, block, indices: mut names, column } in visits {
        names.retain(|name| indices.changes_in(name, block).is_some());
        let walk = match access {
            Access::Pair => Walk::Pairs,
            Access::Removal => Walk::Removal,
            Access::Row if !names.iter().all(|name| indices.is_counter(name)) => Walk::Chosen,
            Access::Row | Access::Iterator => Walk::InOrder,
        };
        let innermost = names.iter().filter_map(|name| indices.changes_in(name, block)).max();
        let Some(rows) = innermost else { continue };
        // The outer loop's visit may have lost its line, and then only its address shows it.
        let is_inner = column.is_some_and(|column| indices.is_walked_around(rows, column));
        found.push((
            rows,
            site,
            if is_inner && walk == Walk::InOrder { Walk::AllPairs } else { walk },
        ));
    }
    let is_within = |inner: usize, outer: usize| {
        inner != outer && indices.loops[outer].blocks.contains(&indices.loops[inner].header)
    };
    let walks = found.iter().filter_map(|&(rows, ref site, walk)| {
        // The cure for an inner loop, or for a removal, replaces this visit too.
        let removes = |other: &(usize, Site, Walk)| (other.0, other.2) == (rows, Walk::Removal);
        if found.iter().any(|it| is_within(it.0, rows) || removes(it) && walk < Walk::Removal) {
            return None;
        }
        let is_inner =
            found.iter().any(|other| is_within(rows, other.0) && other.2 == Walk::InOrder);
        let walk = if is_inner && walk == Walk::InOrder { Walk::AllPairs } else { walk };
        let blocks = indices.loops[rows].blocks.iter().map(|&id| &definition.function.blocks[id]);
        // A search for pairs gains from a grid, whatever is then done with them.
        let would_serve = walk >= Walk::AllPairs || !calls_out(code, definition, blocks.collect());
        would_serve.then(|| (site.clone(), walk))
    });
    walks.collect()
}

/// Whether these blocks do what no fast loop can, such as to draw, to print or to run another.
fn calls_out<'a>(
    code: &'a Code<'a>,
    definition: Definition<'a>,
    blocks: Vec<&'a Block<'a>>,
) -> bool {
    let (mut pending, mut seen) = (vec![(definition, blocks)], HashSet::new());
    while let Some((caller, blocks)) = pending.pop() {
        let returning = blocks.into_iter().filter(|block| !block.is_for_a_panic());
        for callee in
            returning.flat_map(|block| &block.instructions).filter_map(Instruction::callee)
        {
            let symbol = match callee {
                Callee::Pointer => return true,
                Callee::Symbol(symbol) if !is_maths(symbol) && seen.insert(symbol) => symbol,
                _ => continue,
            };
            let demangled = demangle(symbol);
            let path: Vec<&str> = demangled.split("::").collect();
            match code.program.resolve(caller.module, symbol) {
                // `append_to` and `Random` take the place of these.
                _ if is_allocation(&path) || is_generator(&path) => {}
                Some(callee) if is_kernel(callee) => return true,
                Some(callee) => pending.push((callee, callee.function.blocks.iter().collect())),
                None if code.origins.of_crate(path[0]) == Origin::Workspace => {}
                None => return true,
            }
        }
    }
    false
}

fn is_kernel(definition: Definition<'_>) -> bool {
    definition.subprogram().and_then(landmarks::kernel).is_some()
}
