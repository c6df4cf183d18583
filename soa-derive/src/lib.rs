//! The derive macro of soa-core. Depend on soa-core, which re-exports and documents it.
//!
//! It works in stages: `attributes` and `parse` check the input and build a `model`, and `expand`,
//! which cannot fail, turns that into code.

mod attributes;
mod expand;
mod model;
mod parse;
mod tokens;

use proc_macro::TokenStream;

///
/// Use it through soa-core, at the same version.
#[proc_macro_derive(Soa, attributes(soa))]
pub fn derive_soa(input: TokenStream) -> TokenStream {
    let mut errors = Vec::new();
    // A faulty attribute is left out and the rest expands, so that no other errors follow from it.
    let mut output = match parse::row(input.into(), &mut errors) {
        Ok(row) => expand::row(&row),
        Err(error) => error.into_compile_error(),
    };
    output.extend(errors.into_iter().map(syn::Error::into_compile_error));
    output.into()
}
