//! The macros of soa-core. Depend on soa-core, which re-exports and documents them.

mod derive;
mod opt_level;
mod tokens;
mod vectorize;

use proc_macro::TokenStream;

///
/// Use it through soa-core, at the same version.
#[proc_macro_derive(Soa, attributes(soa))]
pub fn derive_soa(input: TokenStream) -> TokenStream {
    derive::expand(input.into()).into()
}

///
/// Use it through soa-core, at the same version.
#[proc_macro_derive(AsRowField, attributes(soa))]
pub fn derive_as_row_field(input: TokenStream) -> TokenStream {
    derive::as_row_field::expand(input.into()).into()
}

///
/// Use it through soa-core, at the same version.
#[proc_macro_derive(SoaEnum, attributes(soa))]
pub fn derive_soa_enum(input: TokenStream) -> TokenStream {
    derive::soa_enum::expand(input.into()).into()
}

///
/// Use it through soa-core, at the same version.
#[proc_macro_attribute]
pub fn vectorize(arguments: TokenStream, item: TokenStream) -> TokenStream {
    vectorize::expand(arguments.into(), item.into()).into()
}

/// Gives the item back.
#[doc(hidden)]
#[proc_macro_attribute]
pub fn unchanged(_: TokenStream, item: TokenStream) -> TokenStream {
    item
}
