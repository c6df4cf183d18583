//! How a value changes from one iteration of a function's loops to the next.

use std::collections::{HashMap, HashSet};

use crate::read::ir::{BlockId, Flow, Function, Instruction, Loop};

pub(super) struct Indices<'a> {
    /// Each comes before those inside it.
    pub(super) loops: Vec<Loop>,
    values: HashMap<&'a str, (BlockId, &'a Instruction<'a>)>,
}

impl<'a> Indices<'a> {
    pub(super) fn new(function: &'a Function<'a>) -> Self {
        let flow = Flow::new(function);
        let (mut loops, mut done) = (flow.loops_in(None), 0);
        while let Some(outer) = loops.get(done) {
            loops.extend(flow.loops_in(Some(outer)));
            done += 1;
        }
        let blocks = function.blocks.iter().enumerate();
        let values = blocks.flat_map(|(id, block)| {
            block.instructions.iter().filter_map(move |it| Some((it.result?, (id, it))))
        });
        Self { loops, values: values.collect() }
    }

    /// The place in `loops` of the innermost one around `block` in which `name` changes.
    pub(super) fn changes_in(&self, name: &'a str, block: BlockId) -> Option<usize> {
        let (mut pending, mut seen, mut headers) = (vec![name], HashSet::new(), HashSet::new());
        while let Some(name) = pending.pop() {
            if let Some(&(home, value)) = self.values.get(name).filter(|_| seen.insert(name)) {
                if value.opcode == "phi" {
                    headers.insert(home);
                }
                pending.extend(value.inputs());
            }
        }
        self.loops.iter().rposition(|it| it.blocks.contains(&block) && headers.contains(&it.header))
    }

    /// Whether `name` is a loop's variable that takes equal steps, or is a constant away from one.
    pub(super) fn is_counter(&self, name: &'a str) -> bool {
        let variable = self.without_offsets(name);
        self.values.get(variable).is_some_and(|(_, phi)| {
            let mut next = phi.incoming().filter_map(|(value, _)| value.strip_prefix('%'));
            phi.opcode == "phi"
                && next.any(|it| it != variable && self.without_offsets(it) == variable)
        })
    }

    /// Whether a loop around the one at `inner` steps through the allocation that has `pointer`.
    pub(super) fn is_walked_around(&self, inner: usize, pointer: &'a str) -> bool {
        let (header, allocation) = (self.loops[inner].header, self.allocation(pointer));
        self.values.values().any(|&(block, value)| {
            value.base().is_some_and(|base| self.allocation(base) == allocation)
                && value.index().is_some_and(|index| {
                    let is_around =
                        |it: usize| it != inner && self.loops[it].blocks.contains(&header);
                    self.is_counter(index) && self.changes_in(index, block).is_some_and(is_around)
                })
        })
    }

    fn allocation(&self, mut pointer: &'a str) -> &'a str {
        while let Some((_, value)) = self.values.get(pointer)
            && let Some(base) = value.base().filter(|_| value.opcode == "getelementptr")
            && base != pointer
        {
            pointer = base;
        }
        pointer
    }

    pub(super) fn is_parameter(&self, name: &'a str) -> bool {
        !self.values.contains_key(self.without_offsets(name))
    }

    fn without_offsets(&self, mut name: &'a str) -> &'a str {
        while let Some((_, value)) = self.values.get(name)
            && matches!(value.opcode, "add" | "or" | "zext" | "sext" | "trunc" | "freeze")
            && let [input] = value.inputs().collect::<Vec<_>>()[..]
            && input != name
        {
            name = input;
        }
        name
    }
}
