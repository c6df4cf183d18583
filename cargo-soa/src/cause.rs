//! Each reason that a loop is not vectorised, with its wording and its cure.

use serde::ser::{Serialize, SerializeMap, Serializer};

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

/// The code that an instruction is part of.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Owner {
    /// A function of the workspace, which can be given `#[vectorize]`.
    Own(String),
    /// A function of another crate, which cannot.
    Foreign(String),
    Unknown,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Panic {
    Index,
    Division,
    Overflow,
    Clamp(Owner),
    /// In this function, or in the user's own `assert!` or `panic!`.
    Other(Option<String>),
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Cause {
    Maths {
        function: String,
        owner: Owner,
    },
    /// An operation that this kernel's instruction set lacks.
    NoInstruction(String),
    SaturatingCast(Owner),
    WideConversion,
    IntegerDivision,
    NotInlined(String),
    ClosureNotInlined,
    NeverInlined(String),
    Call(String),
    Allocation(Option<String>),
    IndirectCall,
    HashTable,
    /// Assembly, or an atomic or volatile access.
    Barrier(&'static str),
    Panic(Panic),
    Match(Owner),
    InnerLoop,
    SimdType(String),
    FloatSum,
    BestSoFar,
    Carried,
    CapturedWrite,
    CapturedRead,
    ComputedWrite,
    ComputedRead,
    ConditionalAccess,
    ConditionalColumn,
    CompoundColumn,
    LargeCopy,
    DropsRows,
    WideInteger,
    ScalarWork,
    OutsideKernel,
    OptLevel(String),
    NoLoop,
}

impl Cause {
    /// The name that scripts see.
    fn kind(&self) -> &'static str {
        match self {
            Self::Maths { .. } => "maths-call",
            Self::NoInstruction(_) | Self::WideConversion | Self::WideInteger => "no-instruction",
            Self::SaturatingCast(_) => "saturating-cast",
            Self::IntegerDivision => "integer-division",
            Self::NotInlined(_) | Self::ClosureNotInlined | Self::NeverInlined(_) => "not-inlined",
            Self::Call(_) => "call",
            Self::Allocation(_) => "allocation",
            Self::IndirectCall => "indirect-call",
            Self::HashTable => "hash-table",
            Self::Barrier(_) => "barrier",
            Self::Panic(_) => "panic",
            Self::Match(_) => "match",
            Self::InnerLoop => "inner-loop",
            Self::SimdType(_) => "simd-type",
            Self::FloatSum => "float-sum",
            Self::BestSoFar => "best-so-far",
            Self::Carried => "carried-value",
            Self::CapturedWrite => "captured-write",
            Self::CapturedRead => "captured-read",
            Self::ComputedWrite => "computed-write",
            Self::ComputedRead => "computed-read",
            Self::ConditionalAccess | Self::ConditionalColumn => "conditional-access",
            Self::CompoundColumn => "compound-column",
            Self::LargeCopy => "large-copy",
            Self::DropsRows => "drops-rows",
            Self::ScalarWork => "scalar-work",
            Self::OutsideKernel => "outside-kernel",
            Self::OptLevel(_) => "opt-level",
            Self::NoLoop => "no-loop",
        }
    }

    /// What the code does, and what to do about it.
    pub(crate) fn wording(&self) -> (String, String) {
        match self {
            Self::Maths { function, owner } => maths(function, owner),
            Self::NoInstruction(name) => words(
                format!("calls `{name}` for each row, as this kernel has no instruction for it"),
                "avoid it, or build with a `target-cpu` that has one",
            ),
            Self::SaturatingCast(owner) => words(
                format!("casts a float to an integer one row at a time{}", inside(owner)),
                annotate(owner),
            ),
            Self::WideConversion => words(
                "converts between floats and 64-bit integers one row at a time",
                "use a 32-bit integer",
            ),
            Self::IntegerDivision => words(
                "divides integers one row at a time",
                "divide 32-bit integers by a constant, or use a shift, a mask or floats",
            ),
            Self::NotInlined(name) => words(
                format!("calls `{name}`, which is not inlined"),
                format!("add #[vectorize] to `{name}`"),
            ),
            Self::ClosureNotInlined => {
                words("the closure is not inlined", "write #[inline(always)] before it")
            }
            Self::NeverInlined(name) => words(
                format!("calls `{name}`, which is #[cold] or #[inline(never)]"),
                format!("remove the attribute, or {RARE_WORK}"),
            ),
            Self::Call(name) => words(format!("calls `{name}`, which stays a call"), RARE_WORK),
            Self::Allocation(name) => {
                words(format!("can allocate or free memory{}", within(name)), RARE_WORK)
            }
            Self::IndirectCall => words(
                "calls through `dyn` or a function pointer",
                "use a generic parameter or an enum, or choose the function outside the loop",
            ),
            Self::HashTable => {
                words("uses a hash table", format!("keep the value in a column, or {RARE_WORK}"))
            }
            Self::Barrier(what) => words(format!("has {what}"), "move it out of the loop"),
            Self::Panic(panic) => can_panic(panic),
            Self::Match(owner) => {
                words(format!("has a `match` that became a jump{}", inside(owner)), annotate(owner))
            }
            Self::InnerLoop => words(
                "has an inner loop",
                "give it a small constant length, or use `update_against` to meet other rows",
            ),
            Self::SimdType(name) => words(
                format!("uses a SIMD type in `{name}`, so one row fills a register"),
                "use plain floats, or glam's `scalar-math` feature, and flatten the field \
                 (for a `Quat`, use `soa_core::Quaternion`)",
            ),
            Self::FloatSum => words(
                "adds floats, which must be done in row order",
                "use `sum` on a chain, or `sum_of`",
            ),
            Self::BestSoFar => words(
                "keeps the least or greatest value so far",
                "use `min_of`, `max_of`, `argmin_by_key` or `argmax_by_key`",
            ),
            Self::Carried => words(
                "needs a value from the row before, such as a shared random generator's state",
                format!("for random numbers, `zip` a `soa_core::Random`. Otherwise {RARE_WORK}"),
            ),
            Self::CapturedWrite => words(
                "writes to a captured variable",
                "return the value through `count`, `sum_of` or `fold`, or use `update_then`",
            ),
            Self::CapturedRead => words(
                "reads through a captured reference under a condition",
                "copy the value before the loop, and use a `move` closure",
            ),
            Self::ComputedWrite => words(
                "writes to an address that depends on the row's data",
                "store the index in a column, and write in a second loop",
            ),
            Self::ComputedRead => words(
                "reads from an address that depends on the row's data",
                "read the table with `gather`, or keep the value in a column",
            ),
            Self::ConditionalAccess => words(
                "reads or writes memory under a condition, one row at a time",
                "read before the `if`, and write after it",
            ),
            Self::ConditionalColumn => words(
                "reads a column under a condition",
                "start a chain with `rows()`, or read it before the `if`",
            ),
            Self::CompoundColumn => words(
                "uses a column that holds several values for each row",
                "use #[soa(flatten)], or plain fields in place of a group or an `Option`",
            ),
            Self::LargeCopy => words(
                "copies or fills a large value for each row",
                "use `for_each_mut`, which leaves large fields in place, or flatten the field",
            ),
            Self::DropsRows => words(
                "drops each rejected row before it tests the next, as the row has a destructor",
                "do the arithmetic in an `update` first, or keep owned data out of the row",
            ),
            Self::WideInteger => {
                words("uses 128-bit integers, which have no vector form", "use narrower ones")
            }
            Self::ScalarWork => words(
                "computes this one row at a time",
                "keep to arithmetic on flattened fields, or move it to a second loop",
            ),
            Self::OutsideKernel => words(
                "the loop was not inlined into its kernel, so it lacks the kernel's instructions",
                "build with a `target-cpu` that has them, and report it to soa-core",
            ),
            Self::OptLevel(level) => words(
                format!("`opt-level = {level}` turns the vectoriser off"),
                "use `opt-level = 3` for this package",
            ),
            Self::NoLoop => words(
                "found no work on the rows in the compiler's output",
                "check that the loop has an effect, and that cargo-soa is as new as soa-core",
            ),
        }
    }
}

impl Serialize for Cause {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (message, cure) = self.wording();
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("kind", self.kind())?;
        map.serialize_entry("message", &message)?;
        map.serialize_entry("cure", &cure)?;
        map.end()
    }
}

fn words(message: impl Into<String>, cure: impl Into<String>) -> (String, String) {
    (message.into(), cure.into())
}

fn maths(function: &str, owner: &Owner) -> (String, String) {
    let cure = match function {
        "%" => "use `rem_euclid` under #[vectorize]".to_owned(),
        _ if REPLACED.contains(&function) => annotate(owner),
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
        Panic::Clamp(Owner::Own(name)) => words(
            "can panic in `clamp`",
            format!("add #[vectorize] to `{name}`, or use `max` and `min`"),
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

fn annotate(owner: &Owner) -> String {
    match owner {
        Owner::Own(name) => format!("add #[vectorize] to `{name}`"),
        Owner::Foreign(_) => "write that step in your own code, under #[vectorize]".to_owned(),
        Owner::Unknown => "do it in a function that has #[vectorize]".to_owned(),
    }
}

fn inside(owner: &Owner) -> String {
    match owner {
        Owner::Foreign(name) => format!(", in `{name}`"),
        Owner::Own(_) | Owner::Unknown => String::new(),
    }
}

fn within(function: &Option<String>) -> String {
    function.as_ref().map_or_else(String::new, |name| format!(" in `{name}`"))
}
