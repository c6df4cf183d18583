//! A function's basic blocks.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};

use super::debug_info::MetadataId;
use super::instruction::{Instruction, attachment};

/// A block's place in its function.
pub(crate) type BlockId = usize;

pub(crate) struct Function<'a> {
    pub(crate) symbol: &'a str,
    pub(super) subprogram: Option<MetadataId>,
    /// The entry comes first.
    pub(crate) blocks: Vec<Block<'a>>,
}

pub(crate) struct Block<'a> {
    pub(crate) label: &'a str,
    /// Never empty.
    pub(crate) instructions: Vec<Instruction<'a>>,
    /// Where control goes next, unless it unwinds.
    pub(crate) successors: Vec<BlockId>,
}

impl<'a> Block<'a> {
    pub(crate) fn terminator(&self) -> &Instruction<'a> {
        &self.instructions[self.instructions.len() - 1]
    }

    /// Whether it starts a panic, or cleans up after one.
    pub(crate) fn is_for_a_panic(&self) -> bool {
        self.terminator().opcode == "unreachable"
            || self.instructions.iter().any(|it| matches!(it.opcode, "landingpad" | "cleanuppad"))
    }
}

impl<'a> Function<'a> {
    pub(super) fn parse(symbol: &'a str, header: &'a str, body: &'a str) -> Result<Self> {
        let mut blocks: Vec<Block<'a>> = body.split("\n\n").map(parse_block).collect();
        ensure!(
            blocks.iter().all(|it| !it.instructions.is_empty()),
            "`{symbol}` has an empty block"
        );
        let ids: HashMap<&str, BlockId> =
            blocks.iter().enumerate().map(|(id, block)| (block.label, id)).collect();
        for block in &mut blocks {
            let targets = block.terminator().targets().map(|label| ids.get(label).copied());
            block.successors = targets
                .collect::<Option<_>>()
                .with_context(|| format!("`{symbol}` jumps to a missing block"))?;
        }
        Ok(Self { symbol, subprogram: attachment(header, "!dbg !"), blocks })
    }

    pub(crate) fn instructions(&self) -> impl Iterator<Item = &Instruction<'a>> {
        self.blocks.iter().flat_map(|block| &block.instructions)
    }
}

fn parse_block(text: &str) -> Block<'_> {
    let (mut label, mut spans, mut start) = ("", Vec::new(), 0);
    for line in text.split_inclusive('\n') {
        let end = start + line.len();
        match line.strip_prefix("  ") {
            None => label = line.split(';').next().unwrap_or(line).trim().trim_end_matches(':'),
            Some(rest) if rest.trim_start().starts_with(['#', ';']) => {}
            // A `switch` or an `invoke` takes several lines.
            Some(rest) if rest.starts_with([' ', ']']) => {
                if let Some((_, last_end)) = spans.last_mut() {
                    *last_end = end;
                }
            }
            Some(_) => spans.push((start, end)),
        }
        start = end;
    }
    let instructions =
        spans.iter().map(|&(start, end)| Instruction::parse(text[start..end].trim()));
    Block {
        label: label.trim_matches('"'),
        instructions: instructions.collect(),
        successors: Vec::new(),
    }
}
