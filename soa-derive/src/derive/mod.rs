//! `#[derive(Soa)]`. It works in stages: `attributes` and `parse` check the input and build a
//! `model`, and `expand`, which cannot fail, turns that into code.

pub(crate) mod as_row_field;
mod attributes;
mod columns;
mod docs;
mod expand;
mod flattening;
mod grouping;
mod lints;
mod model;
mod parse;
mod serde_attributes;
pub(crate) mod soa_enum;

use proc_macro2::TokenStream;
use syn::{Error, Result};

pub(crate) fn expand(input: TokenStream) -> TokenStream {
    with_errors(|errors| Ok(expand::row(&parse::row(input, errors)?)))
}

/// A faulty attribute is left out and the rest expands, so that no other errors follow from it.
fn with_errors(expand: impl FnOnce(&mut Vec<Error>) -> Result<TokenStream>) -> TokenStream {
    let mut errors = Vec::new();
    let mut output = expand(&mut errors).unwrap_or_else(Error::into_compile_error);
    output.extend(errors.into_iter().map(Error::into_compile_error));
    output
}
