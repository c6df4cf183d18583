//! Stands in for `#[vectorize]`, so that the benchmarks can compile one file in several ways.

use proc_macro::TokenStream;

/// Leaves the item exactly as it is.
#[proc_macro_attribute]
pub fn unchanged(_arguments: TokenStream, item: TokenStream) -> TokenStream {
    item
}

/// Writes `#[vectorize(approx)]`.
#[proc_macro_attribute]
pub fn approx(_arguments: TokenStream, item: TokenStream) -> TokenStream {
    let attribute: TokenStream = "#[::soa_core::vectorize(approx)]".parse().expect("valid tokens");
    TokenStream::from_iter([attribute, item])
}
