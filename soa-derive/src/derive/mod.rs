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

pub(crate) fn expand(input: TokenStream) -> TokenStream {
    let mut errors = Vec::new();
    // A faulty attribute is left out and the rest expands, so that no other errors follow from it.
    let mut output = match parse::row(input, &mut errors) {
        Ok(row) => expand::row(&row),
        Err(error) => error.into_compile_error(),
    };
    output.extend(errors.into_iter().map(syn::Error::into_compile_error));
    output
}
