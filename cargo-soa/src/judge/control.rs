//! Control flow that LLVM cannot vectorise: ways out of the loop, and loops inside it.

use std::iter::successors;

use super::body::Body;
use super::cause::{Cause, Panic};
use super::verdict::Finding;
use crate::read::Origin;
use crate::read::ir::{BlockId, Callee, Instruction, Loop};
use crate::read::names::demangle;

/// How many blocks may lie between a failed check and its panic.
const BLOCKS_TO_PANIC: usize = 8;

pub(super) fn exits<'a>(body: &Body<'a>) -> Vec<Finding> {
    let blocks = &body.definition.function.blocks;
    let mut findings = Vec::new();
    for block in body.region.blocks.iter().map(|&id| &blocks[id]) {
        let branch = block.terminator();
        if block.successors.len() < 2 || !body.includes(branch) {
            continue;
        }
        for &target in &block.successors {
            if blocks[target].instructions[0].opcode == "unreachable" {
                // The arm that a `match` cannot take still counts as a way out.
                findings.push(body.finding(branch, jump(body, branch)));
            } else if let Some(call) = panic_at(body, target) {
                let blamed =
                    [call, branch].into_iter().find(|it| body.has_own_line(it)).unwrap_or(branch);
                // soa-core's own checks are outside its loops over rows, or optimised away.
                if body.is_in_closure(blamed) || body.is_in_closure(call) {
                    findings.push(body.finding(blamed, Cause::Panic(reason(body, call, blamed))));
                }
            }
        }
    }
    findings
}

fn jump(body: &Body<'_>, branch: &Instruction<'_>) -> Cause {
    let is_written = body.frames(branch).first().is_some_and(|frame| {
        body.code.origins.of(frame.subprogram) == Origin::Workspace
            && body.code.sources.outline(frame.file).may_match_at(frame.line)
    });
    if is_written {
        Cause::Match(body.owner(branch))
    } else {
        Cause::Jump(body.called_function(branch))
    }
}

/// The call that never returns, if `start` leads straight to one.
fn panic_at<'a>(body: &Body<'a>, start: BlockId) -> Option<&'a Instruction<'a>> {
    let blocks = &body.definition.function.blocks;
    let straight = successors(Some(&blocks[start]), |block| match block.successors[..] {
        [next] => Some(&blocks[next]),
        _ => None,
    });
    let path: Vec<_> = straight.take(BLOCKS_TO_PANIC).collect();
    path.last().filter(|block| block.terminator().opcode == "unreachable")?;
    let mut instructions = path.into_iter().flat_map(|block| &block.instructions);
    instructions
        .rfind(|it| matches!(it.callee(), Some(Callee::Symbol(_) | Callee::Intrinsic("trap"))))
}

fn reason(body: &Body<'_>, call: &Instruction<'_>, blamed: &Instruction<'_>) -> Panic {
    let name = call.globals().next().map(demangle).unwrap_or_default();
    let mentions = |words: &[&str]| words.iter().any(|word| name.contains(word));
    let in_clamp = body.frames(blamed).iter().any(|frame| {
        frame.subprogram.path.last() == Some(&"clamp")
            && body.code.origins.of(frame.subprogram) == Origin::Std
    });
    if in_clamp {
        Panic::Clamp(body.owner(blamed))
    } else if mentions(&["panic_bounds_check", "slice::index", "check_index"]) {
        Panic::Index
    } else if mentions(&["_by_zero", "div_overflow", "rem_overflow"]) {
        Panic::Division
    } else if mentions(&["_overflow"]) {
        Panic::Overflow
    } else {
        Panic::Other(body.called_function(blamed).filter(|name| !name.starts_with("panic")))
    }
}

pub(super) fn inner_loops(body: &Body<'_>, rows: &Loop) -> Vec<Finding> {
    let blocks = &body.definition.function.blocks;
    let inner = body.flow.loops_in(Some(rows)).into_iter();
    inner.map(|it| body.finding(blocks[it.latches[0]].terminator(), Cause::InnerLoop)).collect()
}
