//! Stands in for `#[vectorize]`, so that the benchmarks can compile one file with and without it.

use proc_macro::TokenStream;

/// Leaves the item exactly as it is.
#[proc_macro_attribute]
pub fn unchanged(_arguments: TokenStream, item: TokenStream) -> TokenStream {
    item
}
