//! Searches and rewrites on raw tokens, which also reach inside macros and expressions.

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::quote;
use syn::ext::IdentExt;

/// An identifier, with the tokens before and after it in its own group.
struct Occurrence<'a> {
    before: &'a [TokenTree],
    ident: &'a Ident,
    next: Option<&'a TokenTree>,
}

/// How many identifiers, at any depth, pass `test`.
fn count(tokens: &TokenStream, test: &impl Fn(Occurrence<'_>) -> bool) -> usize {
    let tokens = Vec::from_iter(tokens.clone());
    let count_in = |(place, token): (usize, &TokenTree)| match token {
        TokenTree::Ident(ident) => {
            test(Occurrence { before: &tokens[..place], ident, next: tokens.get(place + 1) }).into()
        }
        TokenTree::Group(group) => count(&group.stream(), test),
        _ => 0,
    };
    tokens.iter().enumerate().map(count_in).sum()
}

/// Whether `test` holds for any identifier, given the token after it.
pub(crate) fn any_ident(
    tokens: &TokenStream,
    test: &impl Fn(&Ident, Option<&TokenTree>) -> bool,
) -> bool {
    count(tokens, &|it| test(it.ident, it.next)) != 0
}

pub(crate) fn count_ident(tokens: &TokenStream, name: &Ident) -> usize {
    count(tokens, &|it| it.ident.unraw() == name.unraw())
}

pub(crate) fn count_words(tokens: &TokenStream) -> usize {
    count(tokens, &|_| true)
}

/// Whether `name` appears as an identifier, or as the name of a lifetime.
pub(crate) fn mentions(tokens: &TokenStream, name: &str) -> bool {
    any_ident(tokens, &|ident, _| ident == name)
}

/// Whether `name` appears other than after `::`, where it could not be a generic parameter.
pub(crate) fn starts_a_path(tokens: &TokenStream, name: &Ident) -> bool {
    let colons = |before: &[TokenTree]| {
        before.iter().rev().take_while(|token| is_punct(Some(token), ':')).count()
    };
    count(tokens, &|it| it.ident.unraw() == name.unraw() && colons(it.before) != 2) != 0
}

/// Whether the lifetime called `name`, without any `r#`, appears.
pub(crate) fn mentions_lifetime(tokens: &TokenStream, name: &str) -> bool {
    count(tokens, &|it| is_punct(it.before.last(), '\'') && it.ident.unraw() == name) != 0
}

/// `macro_rules!` wraps each fragment that it passes on in an invisible group.
pub(crate) fn without_invisible_groups(tokens: TokenStream) -> Vec<TokenTree> {
    let unwrap = |token| match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
            without_invisible_groups(group.stream())
        }
        other => vec![other],
    };
    tokens.into_iter().flat_map(unwrap).collect()
}

/// The tokens with no spaces or invisible groups, to compare with a name.
pub(crate) fn text(tokens: TokenStream) -> String {
    without_invisible_groups(tokens).iter().map(TokenTree::to_string).collect()
}

pub(crate) fn is_punct(token: Option<&TokenTree>, expected: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == expected)
}

/// Points at the user's token but counts as macro output, which most lints skip.
pub(crate) fn generated_at(span: Span) -> Span {
    Span::call_site().located_at(span)
}

/// The same name as macro output. That takes this crate's edition, which may have more keywords.
pub(crate) fn generated_ident(name: &Ident) -> Ident {
    let (text, mut name) = (name.to_string(), name.clone());
    name.set_span(generated_at(name.span()));
    match text.as_str() {
        "async" | "await" | "dyn" | "gen" | "try" => Ident::new_raw(&text, name.span()),
        _ => name,
    }
}

/// Writes `row` for each `Self`, which would mean something else inside a view. Marks each use of
/// the row's `name` as macro output, because only the struct may use that freely if it is deprecated.
pub(crate) fn replace_self(tokens: TokenStream, name: &Ident, row: &TokenStream) -> TokenStream {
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
            TokenTree::Ident(ident) if ident == *name => {
                output.extend([TokenTree::Ident(generated_ident(&ident))]);
            }
            TokenTree::Group(group) => {
                let contents = replace_self(group.stream(), name, row);
                let mut replaced = Group::new(group.delimiter(), contents);
                replaced.set_span(group.span());
                output.extend([TokenTree::Group(replaced)]);
            }
            other => output.extend([other]),
        }
    }
    output
}

/// The same tokens, but an error about them points at `span`.
pub(crate) fn located_at(tokens: &TokenStream, span: Span) -> TokenStream {
    let relocate = |mut token: TokenTree| {
        token.set_span(token.span().located_at(span));
        token
    };
    tokens.clone().into_iter().map(relocate).collect()
}

/// Whether a macro is called, or an attribute appears, which may be a macro too.
pub(crate) fn has_macro(tokens: &TokenStream) -> bool {
    let mut before = None;
    tokens.clone().into_iter().any(|token| {
        let is_call = is_punct(before.as_ref(), '!') || is_punct(before.as_ref(), '#');
        let found = matches!(&token, TokenTree::Group(it) if is_call || has_macro(&it.stream()));
        before = Some(token);
        found
    })
}
