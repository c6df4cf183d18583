//! Calls that stay in the loop.

use super::body::Body;
use super::cause::Cause;
use super::verdict::Finding;
use crate::read::Origin;
use crate::read::ir::{Callee, Instruction};
use crate::read::names::{demangle, is_closure, name_of, short_name};
use crate::read::well_known::{is_allocation, is_call_shim, is_generator, is_maths};

pub(super) fn calls<'a>(body: &Body<'a>) -> Vec<Finding> {
    let blocks = body.region.blocks.iter().map(|&id| &body.definition.function.blocks[id]);
    let returning = blocks.filter(|block| !block.is_for_a_panic());
    let candidates = returning.flat_map(|block| &block.instructions).filter(|it| body.includes(it));
    let findings = candidates.filter_map(|call| match call.callee()? {
        Callee::Pointer => Some(body.finding(call, Cause::IndirectCall)),
        Callee::Symbol(symbol) if !is_maths(symbol) => Some(direct_call(body, call, symbol)),
        _ => None,
    });
    findings.collect()
}

/// The first use of a hash table that was inlined.
pub(super) fn hash_table(body: &Body<'_>) -> Option<Finding> {
    let instruction = body.instructions().find(|instruction| {
        body.frames(instruction).iter().any(|it| it.subprogram.path.first() == Some(&"hashbrown"))
    })?;
    Some(body.finding(instruction, Cause::HashTable))
}

fn direct_call<'a>(body: &Body<'a>, call: &'a Instruction<'a>, symbol: &str) -> Finding {
    let module = body.definition.module;
    let subprogram =
        body.code.program.resolve(module, symbol).and_then(|callee| callee.subprogram());
    let demangled = demangle(symbol);
    let path: Vec<&str> =
        subprogram.map_or_else(|| demangled.split("::").collect(), |it| it.path.clone());
    let origin = subprogram
        .map_or_else(|| body.code.origins.of_crate(path[0]), |it| body.code.origins.of(it));
    let name = subprogram.map_or_else(|| short_name(&path), name_of);
    let stays_apart =
        module.attributes(symbol).split(' ').any(|it| it == "cold" || it == "noinline");
    let is_drop = name == "drop_in_place" || name == "drop_glue";
    let cause = match origin {
        _ if is_generator(&path) => Cause::Generator,
        _ if is_allocation(&path) => Cause::Allocation(body.called_function(call)),
        Origin::Workspace if is_closure(&path) => {
            let Some(closure) = subprogram else {
                return body.finding(call, Cause::ClosureNotInlined);
            };
            return Finding {
                place: body.code.origins.start_of(closure),
                cause: Cause::ClosureNotInlined,
            };
        }
        Origin::Workspace if stays_apart => Cause::NeverInlined(name),
        Origin::Workspace if subprogram.is_some_and(|it| body.code.has_vectorize(it)) => {
            Cause::NotForced(name)
        }
        Origin::Workspace => Cause::NotInlined(name),
        _ if is_drop => Cause::Call("drop".to_owned()),
        // The closure was inlined into a wrapper, and the wrapper is what stayed apart.
        Origin::Library | Origin::Std if is_call_shim(&path) => Cause::ClosureNotInlined,
        _ if path.ends_with(&["stdio", "_print"]) => Cause::Call("print!".to_owned()),
        _ if path.ends_with(&["stdio", "_eprint"]) => Cause::Call("eprint!".to_owned()),
        _ => Cause::Call(body.called_function(call).unwrap_or(name)),
    };
    body.finding(call, cause)
}
