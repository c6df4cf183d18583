//! Picks out the code in a kernel that runs the user's closure over the rows.
//!
//! There can be several copies of it. LLVM makes one for each value of a condition that is the same
//! for all rows, and these all count. Those that only finish the last few rows do not.

use std::collections::{BTreeSet, HashSet, VecDeque};

use super::landmarks;
use super::scope::Scope;
use crate::read::ir::{BlockId, Flow, Frame, Instruction, Loop, Program};
use crate::read::{Origin, Origins};

/// One copy of the work on the rows.
pub(crate) struct Region<'a> {
    pub(crate) scope: Scope<'a>,
    pub(crate) blocks: BTreeSet<BlockId>,
    pub(crate) shape: Shape,
}

pub(crate) enum Shape {
    /// A loop that LLVM's loop vectoriser made, and how many rows an iteration takes if that is fixed.
    Widened(Loop, Option<usize>),
    /// A loop that the vectoriser left alone.
    Scalar(Loop),
    /// A constant number of rows, with no loop left over them.
    Unrolled,
}

impl<'a> Region<'a> {
    pub(crate) fn instructions(&self) -> impl Iterator<Item = &'a Instruction<'a>> {
        let blocks = &self.scope.definition.function.blocks;
        self.blocks.iter().flat_map(move |&id| &blocks[id].instructions)
    }
}

/// The regions of `kernel`, or of the part of soa-core that it calls, if that was not inlined.
pub(crate) fn regions<'a>(
    program: &'a Program<'a>,
    origins: &Origins<'_>,
    kernel: Scope<'a>,
) -> Vec<Region<'a>> {
    let (mut pending, mut seen) = (VecDeque::from([kernel]), HashSet::new());
    while let Some(scope) = pending.pop_front() {
        let function = scope.definition.function;
        if function.instructions().any(|instruction| scope.is_row_work(instruction)) {
            return Search { scope, origins, flow: Flow::new(function) }.regions_in(None);
        }
        // Not only calls: the loop is entered through a function pointer.
        let in_scope =
            |it: &&Instruction<'_>| scope.inlined_at.is_none() || !scope.frames(it).is_empty();
        for symbol in function.instructions().filter(in_scope).flat_map(Instruction::globals) {
            if let Some(callee) = program.resolve(scope.definition.module, symbol)
                && callee.subprogram().is_some_and(|it| origins.of(it) == Origin::Library)
                && seen.insert(symbol)
            {
                pending.push_back(Scope::whole(callee));
            }
        }
    }
    Vec::new()
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Rows,
    WholeBlocks,
    /// Another of soa-core's loops.
    Library,
    /// A loop in the user's closure.
    Closure,
    /// A loop of the function that the kernel was inlined into.
    Outside,
}

struct Search<'a, 'o> {
    scope: Scope<'a>,
    origins: &'o Origins<'o>,
    flow: Flow<'a>,
}

impl<'a> Search<'a, '_> {
    fn regions_in(&self, outer: Option<&Loop>) -> Vec<Region<'a>> {
        let loops = self.flow.loops_in(outer).into_iter();
        let mut loops: Vec<(Role, Loop)> = loops.map(|it| (self.role(&it), it)).collect();
        if loops.iter().any(|(role, _)| *role == Role::WholeBlocks) {
            // The others are for the last, short block.
            loops.retain(|(role, _)| *role == Role::WholeBlocks);
        }
        let all_blocks = || (0..self.scope.definition.function.blocks.len()).collect();
        let mut unrolled: BTreeSet<BlockId> = outer.map_or_else(all_blocks, |it| it.blocks.clone());
        let mut regions = Vec::new();
        for (role, inner) in loops {
            if role == Role::Closure || !inner.blocks.iter().any(|&id| self.has_row_work(id)) {
                continue;
            }
            unrolled.retain(|id| !inner.blocks.contains(id));
            let blocks = inner.blocks.clone();
            if self.is_widened(&inner) {
                let step = self.counters(&inner).find_map(|counter| self.step(counter, &inner));
                regions.push(Region {
                    scope: self.scope,
                    blocks,
                    shape: Shape::Widened(inner, step),
                });
            } else if self.has_note(&inner, "isvectorized")
                || self.has_note(&inner, "unroll.disable")
            {
                // It finishes the rows that a vectorised or an unrolled loop leaves.
            } else if role == Role::Rows {
                regions.push(Region { scope: self.scope, blocks, shape: Shape::Scalar(inner) });
            } else {
                regions.extend(self.regions_in(Some(&inner)));
            }
        }
        if regions.is_empty() && unrolled.iter().any(|&id| self.has_row_work(id)) {
            regions.push(Region { scope: self.scope, blocks: unrolled, shape: Shape::Unrolled });
        }
        regions
    }

    fn has_row_work(&self, block: BlockId) -> bool {
        self.instructions(block).iter().any(|instruction| self.scope.is_row_work(instruction))
    }

    /// Which loop of the source this is, going by where its branches came from.
    fn role(&self, candidate: &Loop) -> Role {
        let blocks = &self.scope.definition.function.blocks;
        let is_exit =
            |id: &&BlockId| blocks[**id].successors.iter().any(|it| !candidate.blocks.contains(it));
        let branches = candidate.latches.iter().chain(candidate.blocks.iter().filter(is_exit));
        let mut role = Role::Outside;
        for branch in branches.map(|&id| blocks[id].terminator()) {
            match &self.scope.frames(branch)[..] {
                [] => {}
                // A panic in the closure leaves every loop around it, so look further.
                frames if self.origins.reach_closure(frames) => role = Role::Closure,
                frames => return library_role(frames),
            }
        }
        role
    }

    /// The vectoriser marks all that it makes. Only its main loop starts from the first row.
    fn is_widened(&self, candidate: &Loop) -> bool {
        let mut instructions = candidate.blocks.iter().flat_map(|&id| self.instructions(id));
        self.has_note(candidate, "isvectorized")
            && self.counters(candidate).next().is_some()
            // So does the scalar loop that runs if columns overlap, but that may still be unrolled.
            && (self.has_note(candidate, "unroll.runtime.disable")
                || instructions.any(|it| it.opcode == "load" && it.vector().is_some_and(|it| it.bits >= 128)))
    }

    /// The loop's integer variables that start at zero.
    fn counters(&self, of: &Loop) -> impl Iterator<Item = &'a Instruction<'a>> {
        let blocks = &self.scope.definition.function.blocks;
        let is_latch = move |label: &str| of.latches.iter().any(|&id| blocks[id].label == label);
        self.instructions(of.header).iter().filter(move |phi| {
            phi.opcode == "phi"
                && phi.incoming().all(|(value, from)| value == "0" || is_latch(from))
        })
    }

    /// The constant that each iteration adds to `counter`.
    fn step(&self, counter: &Instruction<'_>, of: &Loop) -> Option<usize> {
        let (next, _) = counter.incoming().find(|(value, _)| *value != "0")?;
        let mut instructions = of.blocks.iter().flat_map(|&id| self.instructions(id));
        let add =
            instructions.find(|it| it.opcode == "add" && it.result == next.strip_prefix('%'))?;
        add.last_operand().parse().ok()
    }

    fn has_note(&self, candidate: &Loop, note: &str) -> bool {
        let definition = self.scope.definition;
        let latches =
            candidate.latches.iter().map(|&id| definition.function.blocks[id].terminator());
        let mut notes = latches.filter_map(|latch| latch.loop_notes);
        notes.any(|notes| definition.module.debug_info.has_loop_note(notes, note))
    }

    fn instructions(&self, block: BlockId) -> &'a [Instruction<'a>] {
        &self.scope.definition.function.blocks[block].instructions
    }
}

fn library_role(frames: &[Frame<'_>]) -> Role {
    if landmarks::in_row_loop(frames) {
        Role::Rows
    } else if landmarks::is_loop_over_whole_blocks(&frames[0]) {
        Role::WholeBlocks
    } else {
        Role::Library
    }
}
