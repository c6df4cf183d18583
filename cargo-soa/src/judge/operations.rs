//! Operations that have no vector form.

use super::body::Body;
use super::cause::Cause;
use super::verdict::Finding;
use crate::read::Origin;
use crate::read::ir::{Callee, Instruction};
use crate::read::names::short_name;
use crate::read::well_known::is_maths;

/// What runs once for each row, even where the IR has it as one vector operation.
pub(super) fn lane_by_lane(body: &Body<'_>) -> Vec<Finding> {
    let causes = body.instructions().filter_map(|it| Some(body.finding(it, lane_cause(body, it)?)));
    causes.collect()
}

fn lane_cause(body: &Body<'_>, instruction: &Instruction<'_>) -> Option<Cause> {
    let is_x86 =
        ["x86_64", "i686", "i586"].iter().any(|it| body.definition.module.triple.starts_with(it));
    let lacks = |feature| is_x86 && !body.definition.has_feature(feature);
    let maths = |name: &str| {
        let function = std_method(body, instruction).unwrap_or_else(|| name.to_owned());
        Some(Cause::Maths { function, owner: body.owner(instruction) })
    };
    let has_wide_integers = instruction.has_type("i64");
    match (instruction.opcode, instruction.callee()) {
        (_, Some(Callee::Symbol(name) | Callee::Intrinsic(name))) if is_maths(name) => maths(name),
        ("frem", _) => maths("%"),
        (_, Some(Callee::Intrinsic(name))) => match name {
            "powi" if instruction.last_operand().contains('%') => maths(name),
            "fma" if lacks("fma") => Some(Cause::NoInstruction("mul_add".to_owned())),
            "floor" | "ceil" | "trunc" | "round" | "roundeven" | "rint" if lacks("sse4.1") => {
                Some(Cause::NoInstruction(std_method(body, instruction).unwrap_or(name.to_owned())))
            }
            "fptosi" | "fptoui" if is_x86 => Some(Cause::SaturatingCast(body.owner(instruction))),
            "vector" if instruction.operands.contains("reduce.fadd") => Some(Cause::FloatSum),
            _ => None,
        },
        ("fptosi" | "fptoui" | "sitofp", _) if has_wide_integers && lacks("avx512dq") => {
            Some(Cause::WideConversion)
        }
        // A narrower division by a constant becomes a multiplication.
        ("udiv" | "sdiv" | "urem" | "srem", _)
            if instruction.last_operand().starts_with('%')
                || has_wide_integers && !divides_by_power_of_two(instruction) =>
        {
            Some(Cause::IntegerDivision)
        }
        ("mul", _) if instruction.has_type("i128") => Some(Cause::WideInteger),
        _ => None,
    }
}

fn divides_by_power_of_two(division: &Instruction<'_>) -> bool {
    let divisor = division.last_operand().trim_end_matches(')').rsplit(' ').next();
    divisor.and_then(|it| it.parse().ok()).is_some_and(u64::is_power_of_two)
}

/// The float method of std that `instruction` is part of, as the user would know it.
fn std_method(body: &Body<'_>, instruction: &Instruction<'_>) -> Option<String> {
    let frames = body.frames(instruction);
    let in_std = frames.iter().take_while(|it| body.code.origins.of(it.subprogram) == Origin::Std);
    let is_float_method = |path: &&Vec<&str>| matches!(path[..], [_, "f32" | "f64", ..]);
    in_std.map(|it| &it.subprogram.path).filter(is_float_method).last().map(|it| short_name(it))
}

/// The first use of a type that is a vector already, which LLVM cannot widen again.
pub(super) fn simd_type(body: &Body<'_>) -> Option<Finding> {
    let instruction = body.instructions().find(|instruction| {
        let frames = body.frames(instruction);
        let mut paths = frames.iter().map(|frame| &frame.subprogram.path[..]);
        instruction.vector().is_some()
            && paths.any(|path| matches!(path, ["core", "core_arch" | "core_simd", ..]))
    })?;
    let name = body.called_function(instruction).unwrap_or_else(|| "core::arch".to_owned());
    Some(body.finding(instruction, Cause::SimdType(name)))
}

/// Operations that LLVM may neither merge nor reorder.
pub(super) fn barriers(body: &Body<'_>) -> Vec<Finding> {
    let barriers = body.instructions().filter_map(|instruction| {
        let what = match (instruction.opcode, instruction.operands.split(' ').next()) {
            _ if instruction.callee() == Some(Callee::Assembly) => "`black_box` or inline assembly",
            ("atomicrmw" | "cmpxchg" | "fence", _) | (_, Some("atomic")) => "an atomic operation",
            (_, Some("volatile")) => "a volatile access",
            _ => return None,
        };
        Some(body.finding(instruction, Cause::Barrier(what)))
    });
    barriers.collect()
}
