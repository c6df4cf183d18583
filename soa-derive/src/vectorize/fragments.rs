//! Keeps the grouping of what `macro_rules!` put in the item.
//!
//! Each `$fragment` arrives in an invisible group. syn looks through some of those, and the compiler
//! ignores any that a macro has rebuilt.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Expr, Type, TypeParen};

use crate::tokens::{generated_at, is_punct, without_invisible_groups};

/// Spells out the fragments that syn would misread. `None` if there are none: tokens that are not
/// rebuilt keep their groups.
pub(super) fn clarify(tokens: TokenStream) -> Option<TokenStream> {
    let tokens = Vec::from_iter(tokens);
    let clarified = Vec::from_iter(tokens.iter().enumerate().map(|(place, token)| match token {
        TokenTree::Group(it) => clarify_group(&tokens[..place], it, tokens.get(place + 1)),
        _ => None,
    }));
    clarified.iter().any(Option::is_some).then(|| {
        let pairs = clarified.into_iter().zip(tokens);
        pairs.map(|(new, old)| new.unwrap_or_else(|| old.into())).collect()
    })
}

fn clarify_group(
    before: &[TokenTree],
    group: &Group,
    next: Option<&TokenTree>,
) -> Option<TokenStream> {
    let inner = clarify(group.stream());
    if group.delimiter() != Delimiter::None {
        let inner = inner.filter(|_| !is_read_by_a_macro(before))?;
        return Some(regroup(group, inner));
    }
    let tokens = inner.clone().unwrap_or_else(|| group.stream());
    match without_invisible_groups(tokens.clone()).as_slice() {
        // As a statement, `$block *x = 1` is no product.
        [TokenTree::Group(block)] if block.delimiter() == Delimiter::Brace => {
            Some(bare_block(block))
        }
        [TokenTree::Ident(first), .., last] if first == "let" => {
            let is_ended = is_punct(Some(last), ';') || is_punct(next, ';');
            Some(if is_ended { tokens } else { quote!(#tokens;) })
        }
        pattern if binds_tightly(before) && is_loose(pattern) => {
            Some(quote_spanned!(generated_at(group.span())=> (#tokens)))
        }
        _ => inner.map(|inner| regroup(group, inner)),
    }
}

fn regroup(group: &Group, tokens: TokenStream) -> TokenStream {
    let mut regrouped = Group::new(group.delimiter(), tokens);
    regrouped.set_span(group.span());
    regrouped.into_token_stream()
}

/// With a statement in them, the braces do not look unused. `{ N }` may be a const argument, which
/// can have none, and an inner attribute must come first.
fn bare_block(block: &Group) -> TokenStream {
    let tokens = block.stream();
    match without_invisible_groups(tokens.clone()).as_slice() {
        [TokenTree::Ident(name)] if name.to_string().starts_with(char::is_uppercase) => {}
        [first, ..] if !is_punct(Some(first), '#') => {
            return regroup(block, quote!(let () = (); #tokens));
        }
        _ => {}
    }
    block.to_token_stream()
}

/// Whether a group that follows `before` is an attribute, or a macro's arguments or rules.
fn is_read_by_a_macro(before: &[TokenTree]) -> bool {
    let defines = matches!(before, [.., TokenTree::Ident(it), _, _] if it == "macro_rules");
    defines || is_punct(before.last(), '!') || is_punct(before.last(), '#')
}

/// Whether `before` ends in `@`, `&` or `&mut`.
fn binds_tightly(before: &[TokenTree]) -> bool {
    match before {
        [.., previous, TokenTree::Ident(it)] => it == "mut" && is_punct(Some(previous), '&'),
        _ => is_punct(before.last(), '@') || is_punct(before.last(), '&'),
    }
}

/// Whether `pattern` is like `A | B`, `1..=3` or `mut x`.
fn is_loose(pattern: &[TokenTree]) -> bool {
    let is_range = |it: &[TokenTree]| it.iter().all(|token| is_punct(Some(token), '.'));
    matches!(pattern, [TokenTree::Ident(first), ..] if first == "mut")
        || pattern.iter().any(|token| is_punct(Some(token), '|'))
        || pattern.len() > 2 && pattern.windows(2).any(is_range)
}

/// Without the group, syn prints parentheses where precedence needs them.
pub(super) fn ungroup_expression(expr: &mut Expr) {
    while let Expr::Group(group) = expr
        && group.attrs.is_empty()
    {
        *expr = std::mem::replace(&mut group.expr, Expr::PLACEHOLDER);
    }
}

/// `&$ty` must not become `&dyn A + B`.
pub(super) fn ungroup_type(ty: &mut Type) {
    if let Type::Group(group) = ty
        && matches!(*group.elem, Type::TraitObject(_) | Type::ImplTrait(_))
        && group.elem.to_token_stream().into_iter().any(|it| is_punct(Some(&it), '+'))
    {
        let (attrs, elem) = (group.attrs.clone(), group.elem.clone());
        *ty = Type::Paren(TypeParen { attrs, paren_token: Default::default(), elem });
    }
}
