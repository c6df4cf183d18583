//! Loads and stores that are not a plain walk along a column.

use super::body::Body;
use super::cause::Cause;
use super::verdict::Finding;
use crate::find::Shape;
use crate::read::ir::Instruction;

#[derive(PartialEq)]
enum Address {
    /// The same for every row.
    Fixed,
    /// Computed from the row's index.
    Column,
    /// Computed from the row's data.
    Computed,
}

fn address(body: &Body<'_>, access: &Instruction<'_>) -> Address {
    let Some(pointer) = access.address().filter(|it| body.varies(it)) else {
        return Address::Fixed;
    };
    let is_row_data = |it: &Instruction<'_>| {
        it.opcode == "load" && it.address().is_some_and(|it| body.varies(it))
    };
    if body.sources(pointer).any(is_row_data) { Address::Computed } else { Address::Column }
}

/// The closure's stores to places that two rows might share.
pub(super) fn writes(body: &Body<'_>) -> Vec<Finding> {
    let stores = body.instructions().filter(|it| it.opcode == "store" && body.is_in_closure(it));
    let findings = stores.filter_map(|store| match address(body, store) {
        Address::Fixed if !is_on_stack(body, store) => {
            Some(body.finding(store, Cause::CapturedWrite))
        }
        Address::Computed => Some(body.finding(store, Cause::ComputedWrite)),
        Address::Fixed | Address::Column => None,
    });
    findings.collect()
}

fn is_on_stack(body: &Body<'_>, access: &Instruction<'_>) -> bool {
    let mut pointer = access.address();
    while let Some(name) = pointer {
        match body.definition.function.instructions().find(|it| it.result == Some(name)) {
            Some(it) if it.opcode == "alloca" => return true,
            Some(it) if it.opcode == "getelementptr" => pointer = it.base(),
            _ => break,
        }
    }
    false
}

/// In a vector loop, a branch is there only to give one lane its turn.
pub(super) fn conditional_lanes(body: &Body<'_>) -> Vec<Finding> {
    let conditional = body.conditional_instructions().into_iter();
    let accesses =
        conditional.filter(|it| matches!(it.opcode, "load" | "store") && it.vector().is_none());
    accesses.map(|it| body.finding(it, Cause::ConditionalAccess)).collect()
}

/// What can make LLVM judge that vector code would be slower.
pub(super) fn expensive_accesses(body: &Body<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for load in body.conditional_instructions().into_iter().filter(|it| it.opcode == "load") {
        if address(body, load) == Address::Fixed && !is_on_stack(body, load) {
            findings.push(body.finding(load, Cause::CapturedRead));
        }
    }
    let is_loop = !matches!(body.region.shape, Shape::Unrolled);
    for instruction in body.instructions() {
        if instruction.is_fill_or_copy() {
            findings.push(body.finding(instruction, Cause::LargeCopy));
        } else if is_loop
            && instruction.opcode == "load"
            && address(body, instruction) == Address::Computed
        {
            findings.push(body.finding(instruction, Cause::ComputedRead));
        }
    }
    let compound = body.instructions().find(|it| is_part_of_element(body, it));
    findings.extend(compound.map(|it| body.finding(it, Cause::CompoundColumn)));
    findings
}

/// The first column that only some rows read. Without a masked load of its size, that is a branch.
pub(super) fn conditional_column(body: &Body<'_>) -> Option<Finding> {
    let mut conditional = body.conditional_instructions().into_iter();
    let load =
        conditional.find(|it| it.opcode == "load" && address(body, it) == Address::Column)?;
    Some(body.finding(load, Cause::ConditionalColumn))
}

/// The reads from a table that a vector loop makes one lane at a time.
pub(super) fn table_lanes(body: &Body<'_>) -> Vec<Finding> {
    let loads = body.instructions().filter(|it| it.opcode == "load" && it.vector().is_none());
    let lookups = loads.filter(|it| address(body, it) == Address::Computed);
    lookups.map(|it| body.finding(it, Cause::ComputedRead)).collect()
}

/// Whether this reaches one of several values in an element of a column.
fn is_part_of_element(body: &Body<'_>, access: &Instruction<'_>) -> bool {
    let module = body.definition.module;
    let Some(mut pointer) = access.address().and_then(|it| body.value(it)) else { return false };
    // Look past the offset of a field, for the step along the column.
    while pointer.opcode == "getelementptr" && !pointer.last_operand().contains('%') {
        let Some(base) = pointer.base().and_then(|it| body.value(it)) else { return false };
        pointer = base;
    }
    let stride = module.size_of(pointer.element_type());
    let size = access.vector().map(|it| it.bits / it.lanes / 8).or(module.size_of(access.operands));
    pointer.opcode == "getelementptr"
        && stride.zip(size).is_some_and(|(stride, size)| stride > size)
        && address(body, access) == Address::Column
}
