//! The loops in a function's control flow.

use std::collections::BTreeSet;

use petgraph::algo::dominators::{Dominators, simple_fast};
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use super::function::{BlockId, Function};

pub(crate) struct Flow<'a> {
    function: &'a Function<'a>,
    dominators: Dominators<NodeIndex>,
}

#[derive(Clone)]
pub(crate) struct Loop {
    pub(crate) header: BlockId,
    /// With those of the loops inside it.
    pub(crate) blocks: BTreeSet<BlockId>,
    /// The blocks that jump back to the header.
    pub(crate) latches: Vec<BlockId>,
}

impl<'a> Flow<'a> {
    pub(crate) fn new(function: &'a Function<'a>) -> Self {
        Self { function, dominators: simple_fast(&graph(function, |_| true), NodeIndex::new(0)) }
    }

    /// The loops that are directly inside `outer`, or else the function's outermost ones.
    pub(crate) fn loops_in(&self, outer: Option<&Loop>) -> Vec<Loop> {
        let is_inside = |id| outer.is_none_or(|it| id != it.header && it.blocks.contains(&id));
        let components = kosaraju_scc(&graph(self.function, is_inside));
        let loops = components.into_iter().rev().filter_map(|component| {
            let blocks: BTreeSet<BlockId> = component.iter().map(|node| node.index()).collect();
            let header = blocks.iter().copied().min_by_key(|&id| self.dominators_of(id).count())?;
            let jumps_back = |id: &BlockId| self.function.blocks[*id].successors.contains(&header);
            let latches: Vec<BlockId> = blocks.iter().copied().filter(jumps_back).collect();
            (is_inside(header) && !latches.is_empty()).then_some(Loop { header, blocks, latches })
        });
        loops.collect()
    }

    /// Whether an iteration can finish without passing through `block`.
    pub(crate) fn is_conditional(&self, block: BlockId, within: &Loop) -> bool {
        within.latches.iter().any(|&latch| !self.dominators_of(latch).any(|id| id == block))
    }

    fn dominators_of(&self, block: BlockId) -> impl Iterator<Item = BlockId> {
        self.dominators
            .dominators(NodeIndex::new(block))
            .into_iter()
            .flatten()
            .map(NodeIndex::index)
    }
}

/// A node for each block, and the edges between those that are `kept`.
fn graph(function: &Function<'_>, kept: impl Fn(BlockId) -> bool) -> DiGraph<(), ()> {
    let mut graph = DiGraph::new();
    let nodes: Vec<NodeIndex> = function.blocks.iter().map(|_| graph.add_node(())).collect();
    for (from, block) in function.blocks.iter().enumerate().filter(|&(id, _)| kept(id)) {
        for &to in block.successors.iter().filter(|&&id| kept(id)) {
            graph.add_edge(nodes[from], nodes[to], ());
        }
    }
    graph
}
