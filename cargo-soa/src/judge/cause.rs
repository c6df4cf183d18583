//! Each reason that a loop is slow.

use crate::find::{Unchecked, Walk};

/// The code that an instruction is part of.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Owner {
    /// A function of the workspace, which can be given `#[vectorize]`.
    Own(String),
    /// One that only other crates call, so that with the attribute alone it would not be compiled.
    Exported(String),
    /// One that has the attribute already.
    Vectorized,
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
    /// A function that has `#[vectorize]`, and that the attribute does not force inline.
    NotForced(String),
    ClosureNotInlined,
    NeverInlined(String),
    Call(String),
    Allocation(Option<String>),
    IndirectCall,
    HashTable,
    Generator,
    SharedPointer,
    /// Assembly, or an atomic or volatile access.
    Barrier(&'static str),
    Panic(Panic),
    Match(Owner),
    /// The same jump where the user wrote no `match`, perhaps in this function.
    Jump(Option<String>),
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
    WideInteger,
    ScalarWork,
    OutsideKernel,
    OptLevel(String),
    UnoptimisedRow,
    NoLoop,
    Unchecked(Unchecked),
    Plain(Walk),
    MaskedStore {
        has_floats: bool,
    },
}
