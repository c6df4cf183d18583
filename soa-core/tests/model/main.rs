//! Runs random sequences of every operation on a `SoaVec` and on a `Vec` of the rows' keys, with
//! panics and failed allocations injected.
//!
//! `SOA_MODEL_CASES` sets how many sequences each row type gets. Each has 40 operations.

mod chains;
mod cloning;
mod flattened_rows;
mod harness;
#[cfg(feature = "slotmap")]
mod map;
mod reading;
mod resizing;
mod rewriting;
mod rows;
#[path = "../support/mod.rs"]
mod support;

use flattened_rows::{Arrays, Mirrored, Unstored};
use harness::{Operation, run};
use rows::{Aliased, Aligned, Cloned, Dropping, Empty, Mixed, Owning, Plain, Specimen};

fn operations<T: Specimen>() -> Vec<Operation<T>> {
    [resizing::operations(), rewriting::operations(), reading::operations(), chains::operations()]
        .into_iter()
        .flatten()
        .collect()
}

fn with_cloning<T: Cloned>() -> Vec<Operation<T>> {
    operations().into_iter().chain(cloning::operations()).collect()
}

#[test]
fn plain_rows() {
    run(&with_cloning::<Plain>());
}

#[test]
fn owning_rows() {
    run(&with_cloning::<Owning>());
}

#[test]
fn cold_grouped_and_flattened_rows() {
    run(&with_cloning::<Mixed>());
}

#[test]
fn rows_with_flattened_arrays() {
    run(&with_cloning::<Arrays>());
}

#[test]
fn rows_with_mirrors() {
    run(&with_cloning::<Mirrored>());
}

#[test]
fn rows_with_a_size_but_no_column() {
    run(&with_cloning::<Unstored>());
}

#[test]
fn rows_read_through_as_row() {
    run(&with_cloning::<Aliased>());
}

#[test]
fn over_aligned_rows() {
    run(&with_cloning::<Aligned>());
}

#[test]
fn zero_sized_rows() {
    run(&with_cloning::<Empty>());
}

#[test]
fn rows_with_drop() {
    run(&operations::<Dropping>());
}
