//! What the report says of each cause, and its cure.

use crate::find::{Unchecked, Walk};
use crate::judge::{Cause, Owner, Panic, Verdict};

/// The float methods that `#[vectorize]` replaces.
const REPLACED: [&str; 23] = [
    "sin",
    "cos",
    "sin_cos",
    "tan",
    "asin",
    "acos",
    "atan",
    "atan2",
    "exp",
    "exp2",
    "exp_m1",
    "ln",
    "ln_1p",
    "log2",
    "log10",
    "powf",
    "powi",
    "cbrt",
    "sinh",
    "cosh",
    "tanh",
    "hypot",
    "rem_euclid",
];

const RARE_WORK: &str =
    "move it to a second loop, or to `update_then` or `for_each_then` if few rows need it";

pub(super) fn verdict(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Vectorised => "vectorised",
        Verdict::PartlyVectorised => "partly vectorised",
        Verdict::NotVectorised => "not vectorised",
        Verdict::Unknown => "unknown",
        Verdict::NotChecked => "not checked",
        Verdict::PlainLoop => "plain loop",
    }
}

/// What the code does, and what to do about it.
pub(super) fn wording(cause: &Cause) -> (String, String) {
    match cause {
        Cause::Maths { function, owner } => maths(function, owner),
        Cause::NoInstruction(name) => words(
            format!("calls `{name}` for each row, as this kernel has no instruction for it"),
            "avoid it, or build with a `target-cpu` that has one",
        ),
        Cause::SaturatingCast(owner) => words(
            format!("casts a float to an integer one row at a time{}", inside(owner)),
            annotate(owner, "use `soa_core::math::as_integers`"),
        ),
        Cause::WideConversion => words(
            "converts between floats and 64-bit integers one row at a time",
            "use a 32-bit integer",
        ),
        Cause::IntegerDivision => words(
            "divides integers one row at a time",
            "divide 32-bit integers by a constant, or use a shift, a mask or floats",
        ),
        Cause::NotInlined(name) => words(
            format!("calls `{name}`, which is not inlined"),
            format!("add #[vectorize] to `{name}`"),
        ),
        Cause::NotForced(name) => words(
            format!("calls `{name}`, which #[vectorize] does not inline"),
            format!("add #[inline(always)] to `{name}`"),
        ),
        Cause::ClosureNotInlined => {
            words("the closure is not inlined", "write #[inline(always)] before it")
        }
        Cause::NeverInlined(name) => words(
            format!("calls `{name}`, which is #[cold] or #[inline(never)]"),
            format!("remove the attribute, or {RARE_WORK}"),
        ),
        Cause::Call(name) => words(format!("calls `{name}`, which stays a call"), RARE_WORK),
        Cause::Allocation(name) => {
            words(format!("can allocate or free memory{}", within(name)), RARE_WORK)
        }
        Cause::IndirectCall => words(
            "calls through `dyn` or a function pointer",
            "use a generic parameter or an enum, or choose the function outside the loop",
        ),
        Cause::HashTable => words(
            "uses a hash table",
            format!(
                "for neighbours, use `update_near`. Otherwise keep the value in a column, or \
                 {RARE_WORK}"
            ),
        ),
        Cause::SharedPointer => words(
            "clones or drops an `Arc` or an `Rc`",
            format!("keep an index in its place, or {RARE_WORK}"),
        ),
        Cause::Generator => words(
            "draws random numbers one row at a time",
            "`zip` a `soa_core::Random`, and draw with its own `f32`, `range`, `chance` or \
             `normal`",
        ),
        Cause::Barrier(what) => words(format!("has {what}"), "move it out of the loop"),
        Cause::Panic(panic) => can_panic(panic),
        Cause::Match(owner) => words(
            format!("has a `match` that became a jump{}", inside(owner)),
            annotate(owner, "give its value a `let` of its own, outside any macro"),
        ),
        Cause::Jump(name) => words(
            format!("tests an enum with a jump{}", within(name)),
            "write the test as a `match` of your own, under #[vectorize]",
        ),
        Cause::InnerLoop => words(
            "has an inner loop",
            "use `update_near` to meet neighbours, or `update_against` to meet every row. \
                 Otherwise give it a small constant length",
        ),
        Cause::SimdType(name) => words(
            format!("uses a SIMD type in `{name}`, so one row fills a register"),
            "use plain floats, or glam's `scalar-math` feature, and flatten the field \
                 (for a `Quat`, use `soa_core::Quaternion`)",
        ),
        Cause::FloatSum => words(
            "adds floats, which must be done in row order",
            "use `sum` on a chain, or `sum_of`",
        ),
        Cause::BestSoFar => words(
            "keeps the least or greatest value so far",
            "use `min_of`, `max_of`, `argmin_by_key` or `argmax_by_key`",
        ),
        Cause::Carried => words(
            "needs a value from the row before, such as a shared random generator's state",
            format!("for random numbers, `zip` a `soa_core::Random`. Otherwise {RARE_WORK}"),
        ),
        Cause::CapturedWrite => words(
            "writes to a captured variable",
            "return the value through `count`, `sum_of` or `fold`, or use `update_then`",
        ),
        Cause::CapturedRead => words(
            "reads through a captured reference under a condition",
            "copy the value before the loop, and use a `move` closure",
        ),
        Cause::ComputedWrite => words(
            "writes to an address that depends on the row's data",
            "store the index in a column, and write in a second loop",
        ),
        Cause::ComputedRead => words(
            "reads from an address that depends on the row's data",
            "read the table with `gather`, or keep the value in a column",
        ),
        Cause::ConditionalAccess => words(
            "reads or writes memory under a condition, one row at a time",
            "read before the `if`, and write after it",
        ),
        Cause::ConditionalColumn => words(
            "reads a column under a condition",
            "start a chain with `rows()`, or read it before the `if`",
        ),
        Cause::CompoundColumn => words(
            "uses a column that holds several values for each row",
            "use #[soa(flatten)], or plain fields in place of a group or an `Option`",
        ),
        Cause::LargeCopy => words(
            "copies or fills a large value for each row",
            "use `for_each_mut`, which leaves large fields in place, or flatten the field",
        ),
        Cause::WideInteger => {
            words("uses 128-bit integers, which have no vector form", "use narrower ones")
        }
        Cause::ScalarWork => words(
            "computes this one row at a time",
            "keep to arithmetic on flattened fields, or move it to a second loop",
        ),
        Cause::OutsideKernel => words(
            "the loop was not inlined into its kernel, so it lacks the kernel's instructions",
            "build with a `target-cpu` that has them, and report it to soa-core",
        ),
        Cause::OptLevel(level) => words(
            format!("`opt-level = {level}` turns the vectoriser off"),
            "use `opt-level = 3` for this package",
        ),
        Cause::UnoptimisedRow => words(
            "has no kernel, as the crate that defines its row has `opt-level = 0`",
            "use `opt-level = 3` for that package, or for soa-core if the chain has no rows",
        ),
        Cause::NoLoop => words(
            "found no work on the rows in the compiler's output",
            "check that the loop has an effect",
        ),
        Cause::Unchecked(reason) => unchecked(reason),
        Cause::Plain(walk) => plain(*walk),
        Cause::MaskedStore { has_floats } => masked_store(*has_floats),
    }
}

fn words(message: impl Into<String>, cure: impl Into<String>) -> (String, String) {
    (message.into(), cure.into())
}

fn maths(function: &str, owner: &Owner) -> (String, String) {
    let cure = match function {
        "%" => "use `rem_euclid` under #[vectorize]".to_owned(),
        _ if REPLACED.contains(&function) => {
            annotate(owner, &format!("call `soa_core::math::{function}`"))
        }
        _ => "write it with the functions in `soa_core::math`".to_owned(),
    };
    words(format!("calls `{function}` for each row{}", inside(owner)), cure)
}

fn can_panic(panic: &Panic) -> (String, String) {
    match panic {
        Panic::Index => words(
            "can panic (index out of bounds)",
            "read a table with `gather`, or walk a slice with `zip` or `update_zip`",
        ),
        Panic::Division => {
            words("can panic (integer division)", "divide by a constant, or use floats")
        }
        Panic::Overflow => words(
            "can panic (overflow)",
            "use the `wrapping_` or `saturating_` methods, or turn `overflow-checks` off",
        ),
        Panic::Clamp(owner @ (Owner::Own(_) | Owner::Exported(_))) => words(
            "can panic in `clamp`",
            format!("{}, or use `max` and `min`", annotate(owner, "")),
        ),
        Panic::Clamp(owner) => {
            words(format!("can panic in `clamp`{}", inside(owner)), "use `max` and `min`")
        }
        Panic::Other(name) => words(
            format!("can panic{}", within(name)),
            "check before the loop, use `debug_assert!`, or fall back on a default value",
        ),
    }
}

fn unchecked(reason: &Unchecked) -> (String, String) {
    const SELECT: &str = "select a target that calls it, with `--bin`, `--example` or `--tests`";
    match reason {
        Unchecked::Generic(name) => words(
            format!("`{name}` is compiled only where it is used, and this build does not use it"),
            SELECT,
        ),
        Unchecked::Inline(name) => words(
            format!(
                "`{name}` is compiled only where it is inlined, and this build does not call it"
            ),
            format!("give `{name}` #[inline(never)], in place of any other #[inline], or {SELECT}"),
        ),
        Unchecked::Returned(name) => {
            words(format!("`{name}` returns a chain, and nothing in this build runs it"), SELECT)
        }
        Unchecked::NotLinked => words(
            "under LTO, a library is compiled when it is linked, and nothing in this build \
             calls this loop",
            SELECT,
        ),
        Unchecked::Unreached => words(
            "the compiler left it out, as this build never runs it or uses its result",
            format!("{SELECT}, or remove it or put it under a #[cfg]"),
        ),
    }
}

fn plain(walk: Walk) -> (String, String) {
    match walk {
        Walk::InOrder => words(
            "takes each row in turn, outside a fast loop",
            "use `update`, or a chain from `views()` or `views_mut()`",
        ),
        Walk::Chosen => words(
            "looks up rows one at a time",
            "for neighbours, use `update_near`. For a row that another names, `gather` from its \
             columns",
        ),
        Walk::Removal => words("removes rows one at a time", "use `retain` or `update_retain`"),
        Walk::AllPairs => words(
            "takes each row in turn for each other row",
            "use `update_against`, or `update_near` if only close rows matter",
        ),
        Walk::Pairs => words(
            "takes pairs of rows one at a time",
            "for close rows, use `update_near`, or `update_near_pairs` if each pair must see the \
             moves before it. For all pairs, use `update_against`",
        ),
    }
}

fn masked_store(has_floats: bool) -> (String, String) {
    let cure = if has_floats {
        "after the `if`, add `0.0` to the field, so that it is always written"
    } else {
        "before the loop, write `let zero = std::hint::black_box(0)`, and after the `if`, `|=` the \
         field with it"
    };
    words(
        "writes a field only under a condition, with a masked store, which is slow on AMD Zen 1 \
         to 3",
        cure,
    )
}

/// `otherwise` is the cure for code that `#[vectorize]` has left alone.
fn annotate(owner: &Owner, otherwise: &str) -> String {
    match owner {
        Owner::Vectorized => format!("#[vectorize] leaves this form alone, so {otherwise}"),
        Owner::Exported(name) => format!("add #[vectorize] and #[inline(never)] to `{name}`"),
        Owner::Own(name) => format!("add #[vectorize] to `{name}`"),
        Owner::Foreign(_) => "write that step in your own code, under #[vectorize]".to_owned(),
        Owner::Unknown => "do it in a function that has #[vectorize]".to_owned(),
    }
}

fn inside(owner: &Owner) -> String {
    match owner {
        Owner::Foreign(name) => format!(", in `{name}`"),
        _ => String::new(),
    }
}

fn within(function: &Option<String>) -> String {
    function.as_ref().map_or_else(String::new, |name| format!(" in `{name}`"))
}
