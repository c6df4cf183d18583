//! Masked stores, which AMD's processors before Zen 4 run in microcode.

use super::body::Body;
use super::cause::Cause;
use super::verdict::Finding;
use crate::read::ir::{Callee, Instruction};

/// From this version, LLVM's back end makes a masked store of one that puts old values back.
const FOLDING_LLVM: u32 = 22;

pub(super) fn masked_stores(body: &Body<'_>) -> Vec<Finding> {
    let definition = body.definition;
    // Without AVX there are none, and those of AVX-512 are fast.
    if !definition.has_feature("avx") || definition.has_feature("avx512f") {
        return Vec::new();
    }
    let mut findings = Vec::new();
    for &id in &body.region.blocks {
        let instructions = &definition.function.blocks[id].instructions;
        for (index, store) in instructions.iter().enumerate() {
            // AVX has no mask for narrower lanes.
            if store.stored_lane_bits().is_none_or(|bits| bits < 32) {
                continue;
            }
            let blamed = match store.callee() {
                Some(Callee::Intrinsic("masked")) => Some(store),
                _ if definition.module.codegen.llvm_major < FOLDING_LLVM => None,
                _ => folded_choice(body, store, &instructions[..index]),
            };
            let cause = Cause::MaskedStore { has_floats: store.has_floats() };
            let own = blamed.filter(|it| body.is_in_closure(it));
            findings.extend(own.map(|it| body.finding(it, cause)));
        }
    }
    findings
}

/// The `select` between a new value and the one that `store` overwrites. The back end folds the two
/// only if no other column is written in between.
fn folded_choice<'a>(
    body: &Body<'a>,
    store: &Instruction<'a>,
    earlier: &[Instruction<'a>],
) -> Option<&'a Instruction<'a>> {
    let address = store.address()?;
    let stored = store.inputs().next().and_then(|name| body.value(name));
    let choice = stored.filter(|it| it.opcode == "select" && it.operands.starts_with('<'))?;
    let last_write = earlier.iter().rposition(|it| it.opcode == "store").map_or(0, |it| it + 1);
    let mut loads = earlier[last_write..].iter().filter(|it| it.address() == Some(address));
    loads.any(|load| choice.inputs().any(|it| Some(it) == load.result)).then_some(choice)
}
