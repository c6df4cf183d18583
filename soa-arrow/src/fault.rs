//! The errors of an import. Each starts at a value, and gains its column's path, such as `pos.x`,
//! and its row on the way out.

use std::fmt::Display;

use arrow::array::Array;
use arrow::compute::cast;
use arrow::datatypes::{DataType, Fields};
use arrow::error::ArrowError;
use arrow::util::display::{ArrayFormatter, FormatOptions};

/// The most characters of a value that an error quotes.
const LONGEST_QUOTE: usize = 80;

pub struct Fault {
    /// Each name in it has a dot before it.
    path: String,
    cause: Cause,
}

enum Cause {
    Missing,
    Column(String),
    Value { found: String, row: usize, needed: Option<String> },
}

impl Fault {
    fn new(cause: Cause) -> Self {
        Self { path: String::new(), cause }
    }

    pub(crate) fn missing(name: &str) -> Self {
        Self::new(Cause::Missing).in_column(name)
    }

    /// `why` follows the column's name.
    pub(crate) fn bad_column(why: impl Display) -> Self {
        Self::new(Cause::Column(why.to_string()))
    }

    pub(crate) fn wrong_type(array: &dyn Array, needed: impl Display) -> Self {
        Self::bad_column(format_args!("is {}, but its field needs {needed}", array.data_type()))
    }

    pub(crate) fn in_row(row: usize, found: impl Display) -> Self {
        Self::new(Cause::Value { found: found.to_string(), row, needed: None })
    }

    pub(crate) fn bad_value(array: &dyn Array, row: usize, needed: impl Display) -> Self {
        let value = shown(&array.slice(row, 1)).unwrap_or_else(|_| "a value".into());
        let mut found = String::from_iter(value.chars().take(LONGEST_QUOTE));
        if found.len() < value.len() {
            found.push('…');
        }
        if !array.data_type().is_primitive() {
            found = format!("{found:?}");
        }
        Self::new(Cause::Value { found, row, needed: Some(needed.to_string()) })
    }

    pub(crate) fn in_column(mut self, name: &str) -> Self {
        self.path = format!(".{name}{}", self.path);
        self
    }

    pub(crate) fn in_list(mut self) -> Self {
        self.path.insert_str(0, "[]");
        self
    }

    /// Counts the row in the array that the faulty one was taken from.
    pub(crate) fn map_row(mut self, outer_row: impl FnOnce(usize) -> usize) -> Self {
        if let Cause::Value { row, .. } = &mut self.cause {
            *row = outer_row(*row);
        }
        self
    }

    pub(crate) fn into_error(self, columns: &Fields) -> ArrowError {
        let column = format!("column `{}`", self.path.strip_prefix('.').unwrap_or_default());
        match self.cause {
            Cause::Missing => {
                let there = if columns.is_empty() { "none".into() } else { listed(columns, "") };
                ArrowError::SchemaError(format!("{column} is missing. The columns are {there}"))
            }
            Cause::Column(why) => ArrowError::SchemaError(format!("{column} {why}")),
            Cause::Value { found, row, needed } => {
                let needed = needed.map(|it| format!(", but its field needs {it}"));
                let needed = needed.unwrap_or_default();
                ArrowError::InvalidArgumentError(format!(
                    "{column} has {found} in row {row}{needed}"
                ))
            }
        }
    }
}

/// For the errors of Arrow's kernels.
impl From<ArrowError> for Fault {
    fn from(error: ArrowError) -> Self {
        Self::bad_column(format_args!("cannot be read: {error}"))
    }
}

/// A time that Arrow cannot print, for its size or its zone, is shown as its count.
fn shown(value: &dyn Array) -> Result<String, ArrowError> {
    let print = |it: &dyn Array| {
        ArrayFormatter::try_new(it, &FormatOptions::new())?.value(0).try_to_string()
    };
    print(value).or_else(|_| print(&cast(value, &DataType::Int64)?))
}

fn listed(columns: &Fields, prefix: &str) -> String {
    let paths = columns
        .iter()
        .map(|column| described(column.data_type(), &format!("{prefix}{}", column.name())));
    Vec::from_iter(paths).join(", ")
}

fn described(ty: &DataType, path: &str) -> String {
    match ty {
        DataType::Struct(parts) if !parts.is_empty() => listed(parts, &format!("{path}.")),
        _ => format!("`{path}`"),
    }
}
