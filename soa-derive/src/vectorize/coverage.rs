//! Keeps generated branches from showing as missed under `-C instrument-coverage`.
//!
//! A piece of source takes its count from the statement with the narrowest span on it, and from the
//! last of several such. So a statement that does nothing, at a place that always runs, sets it.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Expr, ExprMatch, parse_quote, parse_quote_spanned};

/// Statements that count each word of `code` as run.
pub(super) fn count_as_run(code: TokenStream) -> TokenStream {
    let statements = code.into_iter().map(|token| match token {
        TokenTree::Group(group) => count_as_run(group.stream()),
        TokenTree::Punct(_) => TokenStream::new(),
        word => {
            let unit = quote_spanned!(word.span()=> ());
            quote!(let __soa_counted = #unit;)
        }
    });
    statements.collect()
}

/// Each guard of a `match` reads the scrutinee again, so the last one would give it its count.
/// This puts a guard first that counts it instead.
pub(super) fn count_scrutinee(it: &mut ExprMatch) {
    let counted = count_as_run(it.expr.to_token_stream());
    it.arms.insert(0, parse_quote!(_ if { #counted false } => loop {},));

    // No span is narrower than one word, so the scrutinee's must become wider.
    let Expr::Path(path) = &*it.expr else { return };
    let Some(word) = path.path.get_ident() else { return };
    let (brace, arms) = (it.brace_token.span.open(), it.brace_token.span.join());
    *it.expr = if word == "self" {
        parse_quote_spanned!(word.span().located_at(arms)=> self)
    } else {
        // An empty list of generic arguments. The name stays where an editor expects it.
        parse_quote_spanned!(word.span().located_at(brace)=> #word::<>)
    };
}
