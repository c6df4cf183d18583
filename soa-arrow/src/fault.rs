//! The errors of an import. Each names its column by its path, such as `pos.x`.

use std::fmt::Display;

use arrow_array::Array;
use arrow_schema::ArrowError;

/// One value that its field cannot hold.
pub struct Fault(String);

impl Fault {
    #[cold]
    pub(crate) fn new(path: &str, found: impl Display) -> Self {
        Self(format!("column `{path}` has {found}"))
    }

    pub(crate) fn in_row(self, index: usize) -> ArrowError {
        ArrowError::InvalidArgumentError(format!("{} in row {index}", self.0))
    }
}

pub(crate) fn bad_column(path: &str, why: impl Display) -> ArrowError {
    ArrowError::SchemaError(format!("column `{path}` {why}"))
}

pub(crate) fn wrong_type(path: &str, array: &dyn Array, wanted: impl Display) -> ArrowError {
    bad_column(path, format_args!("is {}, but its field needs {wanted}", array.data_type()))
}
