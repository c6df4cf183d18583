//! The code of one kernel.

use super::landmarks;
use crate::read::ir::{Definition, Frame, Instruction, MetadataId};

/// A function, or the part of it that is an inlined kernel.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub(crate) definition: Definition<'a>,
    pub(super) inlined_at: Option<MetadataId>,
}

impl<'a> Scope<'a> {
    pub(super) fn whole(definition: Definition<'a>) -> Self {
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
}
