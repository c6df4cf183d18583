//! Operations that have no vector form.

use super::body::Body;
use crate::cause::Cause;
use crate::ir::{Callee, Instruction};
use crate::origin::{Origin, short_name};
use crate::report::Finding;

/// The functions of the C maths library, by their names for `f64`.
const MATHS: [&str; 29] = [
    "sin", "cos", "sincos", "tan", "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh",
    "asinh", "acosh", "atanh", "exp", "exp2", "exp10", "expm1", "log", "log2", "log10", "log1p",
    "pow", "cbrt", "hypot", "fmod", "fdim", "ldexp", "erf",
];

/// What runs once for each row, even where the IR has it as one vector operation.
pub(super) fn lane_by_lane(body: &Body<'_>) -> Vec<Finding> {
    let causes = body.instructions().filter_map(|it| Some(body.finding(it, lane_cause(body, it)?)));
    causes.collect()
}

pub(super) fn is_maths(symbol: &str) -> bool {
    let name = symbol.trim_start_matches('_');
    MATHS.contains(&name) || name.strip_suffix('f').is_some_and(|it| MATHS.contains(&it))
}

fn lane_cause(body: &Body<'_>, instruction: &Instruction<'_>) -> Option<Cause> {
    let is_x86 =
        ["x86_64", "i686", "i586"].iter().any(|it| body.definition.module.triple.starts_with(it));
    let lacks = |feature| is_x86 && !has_feature(body, feature);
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

/// Whether the function is compiled for this x86 feature.
fn has_feature(body: &Body<'_>, feature: &str) -> bool {
    let is_listed = body
        .definition
        .target_features()
        .split(',')
        .any(|it| it.strip_prefix('+') == Some(feature));
    // A named processor implies features that are not listed. Only the levels are known here.
    let cpu = body.definition.target_cpu();
    is_listed
        || match cpu {
            "x86-64" | "pentium4" | "pentium" => false,
            "x86-64-v2" | "penryn" | "nehalem" => feature == "sse4.1",
            "x86-64-v4" => true,
            _ => feature != "avx512dq",
        }
}

/// The float method of std that `instruction` is part of, as the user would know it.
fn std_method(body: &Body<'_>, instruction: &Instruction<'_>) -> Option<String> {
    let frames = body.frames(instruction);
    let in_std = frames.iter().take_while(|it| body.origins.of(it.subprogram) == Origin::Std);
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
