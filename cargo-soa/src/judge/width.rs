//! Measures how many rows a region's instructions work on at once.
//!
//! A vector type alone proves nothing, since it may hold the `x` and `y` of one row. So this counts
//! the copies of each operation in the source: one that takes 32 rows in 4 copies takes 8 at a time.

use std::collections::BTreeMap;

use super::body::Body;
use super::operations;
use crate::find::Shape;
use crate::read::ir::{Callee, Instruction};

/// The narrowest vector register of any processor.
const REGISTER_BITS: usize = 128;
/// In an unrolled block, an operation with this many copies is done for each row. One with fewer
/// belongs to the block as a whole.
const COPIES_IN_A_BLOCK: usize = 8;

pub(super) enum Width<'a> {
    Rows {
        rows: usize,
        /// An operation that is still done for each row.
        scalar_work: Option<&'a Instruction<'a>>,
    },
    OneRow,
    NoWork,
}

/// The copies of one operation in the source.
struct Operation<'a> {
    first: &'a Instruction<'a>,
    copies: usize,
    lanes: usize,
    /// Without a line, an instruction cannot be matched with its copies.
    has_line: bool,
}

pub(super) fn measure<'a>(body: &Body<'a>) -> Width<'a> {
    match body.region.shape {
        Shape::Scalar(_) => Width::OneRow,
        Shape::Widened(_, step) => measure_loop(body, step),
        Shape::Unrolled => measure_block(body),
    }
}

fn measure_loop<'a>(body: &Body<'a>, step: Option<usize>) -> Width<'a> {
    let (vector, scalar) = operations(body, 0);
    // Several operations can start at one place, as in `a * b * c`, so the fewest copies count.
    let copies = vector.iter().filter(|it| it.has_line).map(|it| it.copies).min().unwrap_or(1);
    match commonest_lanes(&vector).map(|lanes| step.map_or(lanes, |step| lanes.min(step / copies)))
    {
        Some(rows @ 2..) => {
            let for_each_row = scalar.iter().find(|it| it.copies >= step.unwrap_or(rows));
            Width::Rows { rows, scalar_work: for_each_row.map(|it| it.first) }
        }
        _ => Width::OneRow,
    }
}

fn measure_block<'a>(body: &Body<'a>) -> Width<'a> {
    let (vector, mut scalar) = operations(body, REGISTER_BITS);
    let makes_calls =
        body.instructions().any(|it| !matches!(it.callee(), None | Some(Callee::Intrinsic(_))));
    if vector.is_empty() && scalar.is_empty() && !makes_calls {
        let moves_data = body.instructions().any(|it| it.opcode == "store");
        return if moves_data { Width::OneRow } else { Width::NoWork };
    }
    let rows = commonest_lanes(&vector);
    // Masks and bytes can have a lane for each row, and still not fill a register.
    scalar.retain(|it| it.copies >= COPIES_IN_A_BLOCK && rows.is_none_or(|rows| it.lanes < rows));
    let work = |all: &[Operation<'_>]| all.iter().map(|it| it.copies * it.lanes).sum::<usize>();
    match rows {
        Some(rows) if work(&vector) >= work(&scalar) && operations::simd_type(body).is_none() => {
            Width::Rows { rows, scalar_work: scalar.first().map(|it| it.first) }
        }
        _ => Width::OneRow,
    }
}

/// The vector operations of at least `bits`, and the rest of the arithmetic on the rows.
fn operations<'a>(body: &Body<'a>, bits: usize) -> (Vec<Operation<'a>>, Vec<Operation<'a>>) {
    let (mut vector, mut scalar) = (BTreeMap::new(), BTreeMap::new());
    for (index, instruction) in body.instructions().enumerate() {
        let is_access = matches!(instruction.opcode, "load" | "store");
        let (group, lanes) = match instruction.vector() {
            _ if !is_access && !is_arithmetic(instruction) => continue,
            Some(shape) if shape.bits >= bits => (&mut vector, shape.lanes),
            _ if is_access => continue,
            // What else is scalar finds addresses, and counts the rows.
            shape if instruction.has_floats() || body.is_in_closure(instruction) => {
                (&mut scalar, shape.map_or(1, |it| it.lanes))
            }
            _ => continue,
        };
        let has_line = body.frames(instruction).first().is_some_and(|frame| frame.line != 0);
        let key = (instruction.location, instruction.opcode, if has_line { 0 } else { index });
        group
            .entry(key)
            .or_insert(Operation { first: instruction, copies: 0, lanes, has_line })
            .copies += 1;
    }
    (vector.into_values().collect(), scalar.into_values().collect())
}

fn is_arithmetic(instruction: &Instruction<'_>) -> bool {
    match instruction.callee() {
        Some(Callee::Intrinsic(name)) => {
            !["assume", "lifetime", "experimental"].contains(&name)
                && !instruction.is_fill_or_copy()
        }
        Some(_) => false,
        None => !matches!(
            instruction.opcode,
            "phi"
                | "br"
                | "switch"
                | "ret"
                | "getelementptr"
                | "freeze"
                | "bitcast"
                | "load"
                | "store"
                | "insertelement"
                | "extractelement"
                | "shufflevector"
                | "extractvalue"
                | "insertvalue"
        ),
    }
}

/// The greater, if two numbers tie. A load may be wider than the rest, to be split by shuffles.
fn commonest_lanes(all: &[Operation<'_>]) -> Option<usize> {
    let mut counts: BTreeMap<usize, (usize, usize)> = BTreeMap::new();
    for operation in all {
        let (arithmetic, accesses) = counts.entry(operation.lanes).or_default();
        *if is_arithmetic(operation.first) { arithmetic } else { accesses } += 1;
    }
    counts.into_iter().max_by_key(|&(_, count)| count).map(|(lanes, _)| lanes)
}
