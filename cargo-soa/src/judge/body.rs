//! A region's data flow, and the user's line for each of its instructions.

use std::collections::{HashMap, HashSet, VecDeque};

use super::cause::{Cause, Owner};
use super::verdict::Finding;
use crate::find::{FastLoop, Region, Shape};
use crate::read::ir::{Definition, Flow, Frame, Instruction};
use crate::read::names::{name_of, without_closures};
use crate::read::well_known::{counts_references, is_call_shim, is_generator};
use crate::read::{Code, Origin};

/// How many neighbours of an instruction are searched for a line of the user's.
const NEIGHBOURS: usize = 64;

pub(super) struct Body<'a> {
    pub(super) code: &'a Code<'a>,
    pub(super) region: &'a Region<'a>,
    pub(super) definition: Definition<'a>,
    pub(super) flow: Flow<'a>,
    fast_loop: &'a FastLoop<'a>,
    values: HashMap<&'a str, &'a Instruction<'a>>,
    users: HashMap<&'a str, Vec<&'a Instruction<'a>>>,
}

impl<'a> Body<'a> {
    pub(super) fn new(
        code: &'a Code<'a>,
        region: &'a Region<'a>,
        fast_loop: &'a FastLoop<'a>,
    ) -> Self {
        let definition = region.scope.definition;
        let values = region.instructions().filter_map(|it| Some((it.result?, it))).collect();
        let mut users: HashMap<_, Vec<_>> = HashMap::new();
        for instruction in region.instructions() {
            instruction.inputs().for_each(|name| users.entry(name).or_default().push(instruction));
        }
        let flow = Flow::new(definition.function);
        Self { code, region, definition, flow, fast_loop, values, users }
    }

    pub(super) fn instructions(&self) -> impl Iterator<Item = &'a Instruction<'a>> {
        self.region.instructions().filter(|instruction| self.includes(instruction))
    }

    /// With no loop to bound it, a region's blocks have other code too.
    pub(super) fn includes(&self, instruction: &Instruction<'_>) -> bool {
        !matches!(self.region.shape, Shape::Unrolled) || self.region.scope.is_row_work(instruction)
    }

    /// The instructions that some iterations skip.
    pub(super) fn conditional_instructions(&self) -> Vec<&'a Instruction<'a>> {
        let (Shape::Scalar(rows) | Shape::Widened(rows, _)) = &self.region.shape else {
            return Vec::new();
        };
        let blocks = rows.blocks.iter().filter(|&&id| self.flow.is_conditional(id, rows));
        blocks.flat_map(|&id| &self.definition.function.blocks[id].instructions).collect()
    }

    /// The instruction in the region that defines `name`.
    pub(super) fn value(&self, name: &str) -> Option<&'a Instruction<'a>> {
        self.values.get(name).copied()
    }

    pub(super) fn inputs(&self, of: &Instruction<'a>) -> Vec<&'a Instruction<'a>> {
        of.inputs().filter_map(|name| self.value(name)).collect()
    }

    pub(super) fn users(&self, of: &Instruction<'a>) -> Vec<&'a Instruction<'a>> {
        of.result.and_then(|name| self.users.get(name)).cloned().unwrap_or_default()
    }

    /// `start` and all that `next` leads to from it, nearest first.
    pub(super) fn reach(
        &self,
        start: &'a Instruction<'a>,
        next: impl Fn(&'a Instruction<'a>) -> Vec<&'a Instruction<'a>>,
    ) -> impl Iterator<Item = &'a Instruction<'a>> {
        let mut seen = HashSet::from([std::ptr::from_ref(start)]);
        let mut pending = VecDeque::from([start]);
        std::iter::from_fn(move || {
            let current = pending.pop_front()?;
            pending.extend(next(current).into_iter().filter(|&it| seen.insert(it)));
            Some(current)
        })
    }

    /// Whether the value `name` can differ from one row to the next.
    pub(super) fn varies(&self, name: &str) -> bool {
        self.sources(name).any(|source| source.opcode == "phi")
    }

    /// The instructions in the region that the value `name` is computed from.
    pub(super) fn sources(&self, name: &str) -> impl Iterator<Item = &'a Instruction<'a>> {
        self.value(name).into_iter().flat_map(|value| self.reach(value, |it| self.inputs(it)))
    }

    pub(super) fn frames(&self, instruction: &Instruction<'_>) -> Vec<Frame<'a>> {
        self.region.scope.frames(instruction)
    }

    pub(super) fn is_in_closure(&self, instruction: &Instruction<'_>) -> bool {
        self.code.origins.reach_closure(&self.frames(instruction))
    }

    /// The innermost frame of the user's.
    fn own_frame(&self, instruction: &Instruction<'_>) -> Option<Frame<'a>> {
        let frames = self.frames(instruction);
        Some(frames[self.code.origins.innermost_own(&frames)?])
    }

    /// Whether `instruction` comes from a line of the user's that the optimiser has not lost.
    pub(super) fn has_own_line(&self, instruction: &Instruction<'_>) -> bool {
        self.own_frame(instruction).is_some_and(|frame| frame.line != 0)
    }

    /// The function that the user's code calls, and that `instruction` is part of.
    pub(super) fn called_function(&self, instruction: &Instruction<'_>) -> Option<String> {
        let frames = self.frames(instruction);
        let inner = frames[..self.code.origins.innermost_own(&frames)?].iter();
        inner.map(|it| it.subprogram).rfind(|it| !is_call_shim(&it.path)).map(name_of)
    }

    pub(super) fn owner(&self, instruction: &Instruction<'_>) -> Owner {
        let frames = self.frames(instruction);
        let Some(own) = self.code.origins.innermost_own(&frames) else { return Owner::Unknown };
        let is_foreign =
            |frame: &&Frame<'_>| self.code.origins.of(frame.subprogram) == Origin::Dependency;
        let function = frames[own].subprogram;
        let is_exported = self.fast_loop.export == Some(without_closures(&function.path));
        match frames[..own].iter().rfind(is_foreign) {
            Some(foreign) => Owner::Foreign(name_of(foreign.subprogram)),
            None if self.code.has_vectorize(function) => Owner::Vectorized,
            None if is_exported => Owner::Exported(self.code.name_around(function)),
            None => Owner::Own(self.code.name_around(function)),
        }
    }

    /// Puts `cause` on the user's line for `instruction`. A column's load or store has none, and
    /// takes that of the nearest instruction that shares a value with it.
    pub(super) fn finding(&self, instruction: &'a Instruction<'a>, cause: Cause) -> Finding {
        // These come with several obstacles each, and one cure for all.
        let frames = self.frames(instruction);
        let is_in = |test: fn(&[&str]) -> bool| frames.iter().any(|it| test(&it.subprogram.path));
        let cause = match cause {
            _ if is_in(is_generator) => Cause::Generator,
            _ if is_in(counts_references) => Cause::SharedPointer,
            cause => cause,
        };
        let nearby = self.reach(instruction, |it| [self.users(it), self.inputs(it)].concat());
        let frames: Vec<_> = nearby.take(NEIGHBOURS).filter_map(|it| self.own_frame(it)).collect();
        let frame = frames.iter().find(|frame| frame.line != 0).or(frames.first());
        Finding {
            place: frame.map_or_else(
                || self.fast_loop.site.place.clone(),
                |it| self.code.origins.place(it),
            ),
            cause,
        }
    }
}
