//! The user's own loops over a container, where a fast loop would serve.

use std::collections::{BTreeMap, HashSet};

use super::callers::Callers;
use super::indices::Indices;
use super::landmarks::{self, Access};
use super::sites::Site;
use super::visits::{Visit, visits};
use crate::read::ir::{Block, Callee, Definition, Instruction};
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

impl Walk {
    /// `is_inner` says whether a loop around this one takes the rows in order too.
    fn nested_if(self, is_inner: bool) -> Self {
        if is_inner && self == Self::InOrder { Self::AllPairs } else { self }
    }
}

pub(super) fn plain_loops<'a>(code: &'a Code<'a>, callers: &Callers<'a>) -> Vec<(Site, Walk)> {
    let functions = visits(code, callers).into_iter();
    let mut walks: BTreeMap<Site, Walk> = BTreeMap::new();
    for (site, walk) in functions.flat_map(|(it, visits)| walks_in(code, it, visits)) {
        walks.entry(site).and_modify(|it| *it = walk.max(*it)).or_insert(walk);
    }
    walks.into_iter().collect()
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
        found.push((rows, site, walk.nested_if(is_inner)));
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
        let walk = walk.nested_if(is_inner);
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
                Some(callee) if landmarks::is_kernel(callee) => return true,
                Some(callee) => pending.push((callee, callee.function.blocks.iter().collect())),
                None if code.origins.of_crate(path[0]) == Origin::Workspace => {}
                None => return true,
            }
        }
    }
    false
}
