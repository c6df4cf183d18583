//! Searches and rewrites on raw tokens, which also reach inside macros and expressions.

use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::quote;
use syn::ext::IdentExt;

/// Whether `test` holds for any identifier, given the token after it.
pub(crate) fn any_ident(
    tokens: &TokenStream,
    test: &impl Fn(&Ident, Option<&TokenTree>) -> bool,
) -> bool {
    let mut tokens = tokens.clone().into_iter().peekable();
    while let Some(token) = tokens.next() {
        let found = match &token {
            TokenTree::Ident(ident) => test(ident, tokens.peek()),
            TokenTree::Group(group) => any_ident(&group.stream(), test),
            _ => false,
        };
        if found {
            return true;
        }
    }
    false
}

/// Whether `name` appears as an identifier, or as the name of a lifetime.
pub(crate) fn mentions(tokens: &TokenStream, name: &str) -> bool {
    any_ident(tokens, &|ident, _| ident == name)
}

/// Whether `name` appears other than after `::`, where it could not be a generic parameter.
pub(crate) fn starts_a_path(tokens: &TokenStream, name: &Ident) -> bool {
    let mut colons = 0;
    tokens.clone().into_iter().any(|token| {
        let found = match &token {
            TokenTree::Ident(ident) => colons != 2 && ident == name,
            TokenTree::Group(group) => starts_a_path(&group.stream(), name),
            _ => false,
        };
        colons = if is_punct(Some(&token), ':') { colons + 1 } else { 0 };
        found
    })
}

/// Whether the lifetime called `name`, without any `r#`, appears.
pub(crate) fn mentions_lifetime(tokens: &TokenStream, name: &str) -> bool {
    let mut after_quote = false;
    tokens.clone().into_iter().any(|token| {
        let found = match &token {
            TokenTree::Ident(ident) => after_quote && ident.unraw() == name,
            TokenTree::Group(group) => mentions_lifetime(&group.stream(), name),
            _ => false,
        };
        after_quote = is_punct(Some(&token), '\'');
        found
    })
}

pub(crate) fn is_punct(token: Option<&TokenTree>, expected: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == expected)
}

/// Writes `row` for each `Self`, which would mean something else inside a view.
pub(crate) fn replace_self(tokens: TokenStream, row: &TokenStream) -> TokenStream {
    let mut output = TokenStream::new();
    let mut tokens = tokens.into_iter().peekable();
    while let Some(token) = tokens.next() {
        match token {
            TokenTree::Ident(ident) if ident == "Self" => {
                let starts_path = matches!(
                    tokens.peek(),
                    Some(TokenTree::Punct(next))
                        if next.as_char() == ':' && next.spacing() == proc_macro2::Spacing::Joint
                );
                output.extend(if starts_path { quote!(<#row>) } else { row.clone() });
            }
            TokenTree::Group(group) => {
                let mut replaced = Group::new(group.delimiter(), replace_self(group.stream(), row));
                replaced.set_span(group.span());
                output.extend([TokenTree::Group(replaced)]);
            }
            other => output.extend([other]),
        }
    }
    output
}
