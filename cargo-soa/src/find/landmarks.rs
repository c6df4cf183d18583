//! The functions of soa-core that are recognised by name. If one is renamed, the tests fail.

use clap::ValueEnum;
use serde::Serialize;

use crate::ir::{Frame, Subprogram};
use crate::origin::SOA_CORE;

/// A copy of a loop for one instruction set, from narrowest to widest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kernel {
    Baseline,
    Avx2,
    Avx512,
}

impl Kernel {
    pub(super) fn of(subprogram: &Subprogram<'_>) -> Option<Self> {
        match subprogram.path[..] {
            [SOA_CORE, .., "kernel", _, name] => Self::from_str(name, false).ok(),
            _ => None,
        }
    }
}

/// The functions that call the user's closure once for each row.
const ROW_LOOPS: [&str; 2] = ["each_row", "keep_where_by_blocks"];

pub(super) fn in_row_loop(frames: &[Frame<'_>]) -> bool {
    frames.iter().any(|frame| ROW_LOOPS.iter().any(|name| is_within(frame, name)))
}

/// Whether this is `retain`'s loop for rows with a destructor, which is scalar by design.
pub(super) fn stops_at_each_rejected_row(frame: &Frame<'_>) -> bool {
    is_within(frame, "next_rejected")
}

/// Whether this is the loop that gives a row loop a constant number of rows at a time.
pub(super) fn is_loop_over_whole_blocks(frame: &Frame<'_>) -> bool {
    is_within(frame, "for_each_block")
}

/// What the user wrote to call the function at `path`.
pub(super) fn method_name<'a>(path: &[&'a str]) -> &'a str {
    match path {
        [.., "into_iter", _, "next"] => "for",
        _ => path[path.len() - 1],
    }
}

fn is_within(frame: &Frame<'_>, function: &str) -> bool {
    matches!(&frame.subprogram.path[..], [SOA_CORE, rest @ ..] if rest.contains(&function))
}
