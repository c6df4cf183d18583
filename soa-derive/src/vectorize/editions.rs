//! Keeps rewritten code in the user's edition.
//!
//! The compiler takes an expression's edition from its first and last tokens, and ours are from
//! 2024. That would change what a closure captures before 2021, and so when values are dropped.

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Attribute, Expr, ExprClosure, parse_quote_spanned};

/// A `match` that starts and ends with tokens of the user's, such as the one at `span`.
pub(super) fn match_in_place_of(
    span: Span,
    attributes: &[Attribute],
    scrutinee: TokenStream,
    arms: TokenStream,
) -> Expr {
    parse_quote_spanned!(span=> #(#attributes)* match #scrutinee { #arms })
}

/// Puts the user's braces around a body that ends in a macro's fragment, as syn may put its own
/// parentheses around that.
pub(super) fn protect_captures(closure: &mut ExprClosure) {
    let body = &closure.body;
    if let Some(TokenTree::Group(last)) = body.to_token_stream().into_iter().last()
        && last.delimiter() == proc_macro2::Delimiter::None
        && !matches!(**body, Expr::Group(_))
    {
        *closure.body = parse_quote_spanned!(closure.inputs_end.span=> { #body });
    }
}
