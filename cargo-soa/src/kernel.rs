//! The instruction sets that soa-core compiles each loop for.

use clap::ValueEnum;
use serde::Serialize;

/// A copy of a loop for one instruction set, from narrowest to widest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kernel {
    Baseline,
    Avx2,
    Avx512,
}
