//! Functions of other libraries that are recognised by name.

/// The functions of the C maths library, by their names for `f64`.
const MATHS: [&str; 29] = [
    "sin", "cos", "sincos", "tan", "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh",
    "asinh", "acosh", "atanh", "exp", "exp2", "exp10", "expm1", "log", "log2", "log10", "log1p",
    "pow", "cbrt", "hypot", "fmod", "fdim", "ldexp", "erf",
];

/// The crates of random generators.
const GENERATORS: [&str; 6] = ["rand", "chacha20", "fastrand", "nanorand", "oorandom", "turborand"];

pub(crate) fn is_maths(symbol: &str) -> bool {
    let name = symbol.trim_start_matches('_');
    MATHS.contains(&name) || name.strip_suffix('f').is_some_and(|it| MATHS.contains(&it))
}

pub(crate) fn is_allocation(path: &[&str]) -> bool {
    matches!(path, ["alloc", "raw_vec" | "alloc", ..])
        || path.last().is_some_and(|name| name.starts_with("__rust_") && name.contains("alloc"))
}

pub(crate) fn is_generator(path: &[&str]) -> bool {
    path.first().is_some_and(|name| GENERATORS.contains(name) || name.starts_with("rand_"))
}

/// Whether this is `clone` or `drop` of an `Arc` or an `Rc`.
pub(crate) fn counts_references(path: &[&str]) -> bool {
    matches!(path, ["alloc", "sync" | "rc", .., "clone" | "drop"])
}

/// Whether this only passes a call on to a closure or a function.
pub(crate) fn is_call_shim(path: &[&str]) -> bool {
    matches!(path, [.., "call" | "call_mut" | "call_once"])
}
