//! A checked description of the struct that the derive is on.

use proc_macro2::{Span, TokenStream};
use syn::{ExprPath, Generics, Ident, Lifetime, Member, Visibility};

pub(crate) struct Row {
    pub(crate) name: Ident,
    pub(crate) visibility: Visibility,
    pub(crate) generics: Generics,
    /// The struct's type: its name and generic arguments.
    pub(crate) ty: TokenStream,
    pub(crate) form: Form,
    pub(crate) fields: Vec<Field>,
    /// What the views' names start with.
    pub(crate) prefix: String,
    /// The path to soa-core.
    pub(crate) library: TokenStream,
    /// The views' own lifetime, under a name that the struct does not use.
    pub(crate) lifetime: Lifetime,
    /// The struct's allowed lints and `#[doc(hidden)]`, which all generated items get.
    pub(crate) inherited: TokenStream,
    pub(crate) checks: Vec<Check>,
    pub(crate) listed: Listed,
    /// Whether a stored column that no field names is an error.
    pub(crate) denies_unknown_columns: bool,
    pub(crate) non_exhaustive: bool,
    pub(crate) packed: bool,
}

/// How a flattened field's type is checked, so that an unsuitable one gives a single error.
pub(crate) enum Check {
    /// Generated code names it by an alias of soa-core's `Checked`, which is explained there.
    Aliased { definition: TokenStream },
    /// `Checked` cannot take a type parameter. So generated code assumes `predicate`, and one
    /// function has the expression `check`, which compiles only if it holds.
    Assumed { predicate: TokenStream, check: TokenStream },
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Form {
    Named,
    Tuple,
    /// An enum or a union. It is an error, and expands to a stand-in with no fields.
    Rejected,
}

/// Where each trait stands in `#[soa(derive(..))]`, if it does.
#[derive(Default)]
pub(crate) struct Listed {
    pub(crate) as_row: Option<Span>,
    pub(crate) clone: Option<Span>,
    pub(crate) debug: Option<Span>,
    pub(crate) fields: Option<Span>,
    pub(crate) partial_eq: Option<Span>,
}

pub(crate) struct Field {
    pub(crate) member: Member,
    pub(crate) visibility: Visibility,
    /// The field's docs and deprecation, which it keeps in each view.
    pub(crate) inherited: TokenStream,
    pub(crate) ty: TokenStream,
    /// Where errors about the field's type should point. It counts as macro output.
    pub(crate) span: Span,
    pub(crate) storage: Storage,
    /// The type whose columns hold the field: its mirror, or its own type.
    pub(crate) stored: TokenStream,
    /// The function in `from = ..`, which builds the field from its mirror's components.
    pub(crate) constructor: Option<ExprPath>,
    pub(crate) column: NamedColumn,
}

/// What the formats that store columns by name do with a field.
pub(crate) struct NamedColumn {
    pub(crate) name: String,
    /// Other names under which it is read.
    pub(crate) aliases: Vec<String>,
    pub(crate) presence: Presence,
}

pub(crate) enum Presence {
    Required,
    Defaulted(Fallback),
    Skipped(Fallback),
    Retired(Fallback),
}

impl Presence {
    pub(crate) fn fallback(&self) -> Option<&Fallback> {
        match self {
            Self::Required => None,
            Self::Defaulted(it) | Self::Skipped(it) | Self::Retired(it) => Some(it),
        }
    }
}

/// The value of a field that is not read: what a function returns, or else `Default`.
#[derive(Clone)]
pub(crate) enum Fallback {
    Field(Option<ExprPath>),
    /// That field of a whole row.
    Row(Option<ExprPath>),
}

#[derive(Clone, PartialEq)]
pub(crate) enum Storage {
    /// A column of its own, which starts on a multiple of `align`.
    Column { align: u32 },
    /// A place, row by row, in a column of several fields.
    InRecord(Record),
    /// The columns of its own type.
    Flattened,
    /// The columns of another type.
    Mirrored,
}

/// A column that holds several fields.
#[derive(Clone, PartialEq)]
pub(crate) enum Record {
    Cold,
    Group(String),
}

impl Field {
    pub(crate) fn is_cold(&self) -> bool {
        self.storage == Storage::InRecord(Record::Cold)
    }

    /// Whether the field has the columns and views of another row, its own type or its mirror.
    pub(crate) fn is_flattened(&self) -> bool {
        matches!(self.storage, Storage::Flattened | Storage::Mirrored)
    }
}
