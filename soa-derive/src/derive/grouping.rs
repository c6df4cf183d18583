//! Keeps the grouping of types and expressions that came from `macro_rules!`.
//!
//! Each such fragment arrives in an invisible group, which the compiler ignores in a macro's
//! output. So `&$t` would become `&dyn A + B`, and `$n * 2` would become `1 + 1 * 2`.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use syn::{Expr, Type};

use crate::tokens::{generated_at, is_punct};

/// Puts parentheses around each invisible group that needs them. Attributes are left as they are.
pub(crate) fn make_visible(tokens: TokenStream) -> TokenStream {
    let tokens = Vec::from_iter(tokens);
    let rewrite = |(place, token): (usize, &TokenTree)| {
        let (before, after) = (tokens[..place].last(), tokens.get(place + 1));
        let group = match token {
            TokenTree::Group(group) if !is_punct(before, '#') => group,
            _ => return token.clone(),
        };
        let contents = make_visible(group.stream());
        let (delimiter, span) = match group.delimiter() {
            Delimiter::None if needs_parentheses(&contents, after) => {
                (Delimiter::Parenthesis, generated_at(group.span()))
            }
            unchanged => (unchanged, group.span()),
        };
        let mut rewritten = Group::new(delimiter, contents);
        rewritten.set_span(span);
        rewritten.into()
    };
    tokens.iter().enumerate().map(rewrite).collect()
}

fn needs_parentheses(fragment: &TokenStream, after: Option<&TokenTree>) -> bool {
    match syn::parse2(fragment.clone()) {
        Ok(Type::TraitObject(object)) if object.bounds.len() > 1 => true,
        // A path may be a bound, where parentheses would add nothing.
        Ok(Type::Path(_)) => false,
        Ok(_) => is_punct(after, '+') || is_punct(after, '.'),
        Err(_) => match syn::parse2(fragment.clone()) {
            Ok(Expr::Binary(_) | Expr::Cast(_) | Expr::Closure(_) | Expr::Range(_)) => true,
            Ok(Expr::Unary(_) | Expr::Reference(_)) => is_punct(after, '.'),
            _ => false,
        },
    }
}
