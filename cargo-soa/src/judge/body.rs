//! A region's data flow, and the user's line for each of its instructions.

use std::collections::{HashMap, HashSet, VecDeque};

use crate::cause::{Cause, Owner};
use crate::find::{Region, Shape};
use crate::ir::{Definition, Flow, Frame, Instruction, Program};
use crate::origin::{Origin, Origins, name_of};
use crate::report::{Finding, Place};

/// How many neighbours of an instruction are searched for a line of the user's.
const NEIGHBOURS: usize = 64;

pub(super) struct Body<'a> {
    pub(super) program: &'a Program<'a>,
    pub(super) origins: &'a Origins<'a>,
    pub(super) region: &'a Region<'a>,
    pub(super) definition: Definition<'a>,
    pub(super) flow: Flow<'a>,
    site: &'a Place,
    values: HashMap<&'a str, &'a Instruction<'a>>,
    users: HashMap<&'a str, Vec<&'a Instruction<'a>>>,
}

impl<'a> Body<'a> {
    pub(super) fn new(
        program: &'a Program<'a>,
        origins: &'a Origins<'a>,
        region: &'a Region<'a>,
        site: &'a Place,
    ) -> Self {
        let definition = region.scope.definition;
        let values = region.instructions().filter_map(|it| Some((it.result?, it))).collect();
        let mut users: HashMap<_, Vec<_>> = HashMap::new();
        for instruction in region.instructions() {
            instruction.inputs().for_each(|name| users.entry(name).or_default().push(instruction));
        }
        let flow = Flow::new(definition.function);
        Self { program, origins, region, definition, flow, site, values, users }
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
        self.origins.reach_closure(&self.frames(instruction))
    }

    /// The innermost frame of the user's.
    fn own_frame(&self, instruction: &Instruction<'_>) -> Option<Frame<'a>> {
        let frames = self.frames(instruction);
        Some(frames[self.origins.innermost_own(&frames)?])
    }

    /// Whether `instruction` comes from a line of the user's that the optimiser has not lost.
    pub(super) fn has_own_line(&self, instruction: &Instruction<'_>) -> bool {
        self.own_frame(instruction).is_some_and(|frame| frame.line != 0)
    }

    /// The function that the user's code calls, and that `instruction` is part of.
    pub(super) fn called_function(&self, instruction: &Instruction<'_>) -> Option<String> {
        let frames = self.frames(instruction);
        let called = self.origins.innermost_own(&frames)?.checked_sub(1)?;
        Some(name_of(frames[called].subprogram))
    }

    pub(super) fn owner(&self, instruction: &Instruction<'_>) -> Owner {
        let frames = self.frames(instruction);
        let Some(own) = self.origins.innermost_own(&frames) else { return Owner::Unknown };
        let is_foreign =
            |frame: &&Frame<'_>| self.origins.of(frame.subprogram) == Origin::Dependency;
        match frames[..own].iter().rfind(is_foreign) {
            Some(foreign) => Owner::Foreign(name_of(foreign.subprogram)),
            None => Owner::Own(name_of(frames[own].subprogram)),
        }
    }

    /// Puts `cause` on the user's line for `instruction`. A column's load or store has none, and
    /// takes that of the nearest instruction that shares a value with it.
    pub(super) fn finding(&self, instruction: &'a Instruction<'a>, cause: Cause) -> Finding {
        let nearby = self.reach(instruction, |it| [self.users(it), self.inputs(it)].concat());
        let frames: Vec<_> = nearby.take(NEIGHBOURS).filter_map(|it| self.own_frame(it)).collect();
        let frame = frames.iter().find(|frame| frame.line != 0).or(frames.first());
        Finding {
            place: frame.map_or_else(|| self.site.clone(), |it| self.origins.place(it)),
            cause,
        }
    }
}
