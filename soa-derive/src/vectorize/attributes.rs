//! Reads an item's other attributes. A macro among them must see the code as the user wrote it.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Attribute, Item, Meta, Path, Token};

use super::Options;

/// The compiler's own attributes that can stand on code. `test` is missing: it is a macro.
const BUILT_IN: [&str; 25] = [
    "allow",
    "automatically_derived",
    "cfg",
    "cold",
    "coverage",
    "deny",
    "deprecated",
    "doc",
    "expect",
    "export_name",
    "forbid",
    "ignore",
    "inline",
    "instruction_set",
    "link_section",
    "macro_use",
    "must_use",
    "naked",
    "no_implicit_prelude",
    "no_mangle",
    "path",
    "should_panic",
    "target_feature",
    "track_caller",
    "warn",
];
const TOOLS: [&str; 5] = ["clippy", "diagnostic", "miri", "rust_analyzer", "rustfmt"];

/// When an item is rewritten.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Turn {
    Now,
    /// When the item's own `#[vectorize]` expands.
    ByItsOwnAttribute,
    AfterOtherMacros,
}

pub(super) fn turn(attributes: &[Attribute], options: &Options) -> Turn {
    let is_ours = |path: &Path| path.segments.iter().any(|it| it.ident == "vectorize");
    if attributes.iter().any(|attribute| is_ours(attribute.path())) {
        Turn::ByItsOwnAttribute
    } else if options.may_wait() && any_path(attributes, &may_be_a_macro) {
        Turn::AfterOtherMacros
    } else {
        Turn::Now
    }
}

/// Whether `item` is a type or a constant with a macro on it. Functions inside those are left alone.
pub(super) fn is_data_with_a_macro(item: &Item) -> bool {
    if matches!(item, Item::Fn(_) | Item::Impl(_) | Item::Mod(_) | Item::Trait(_)) {
        return false;
    }
    let leading = |input: ParseStream<'_>| {
        let attributes = Attribute::parse_outer(input)?;
        input.parse::<TokenStream>().map(|_| attributes)
    };
    leading.parse2(item.to_token_stream()).is_ok_and(|it| any_path(&it, &may_be_a_macro))
}

pub(super) fn has_any(attributes: &[Attribute], names: &[&str]) -> bool {
    any_path(attributes, &|path| names.iter().any(|name| path.is_ident(name)))
}

fn may_be_a_macro(path: &Path) -> bool {
    let known: &[&str] = if path.segments.len() == 1 { &BUILT_IN } else { &TOOLS };
    !known.iter().any(|name| path.segments[0].ident == name)
}

/// Whether the name of any attribute passes `test`, inside `cfg_attr` and `unsafe` too.
fn any_path(attributes: &[Attribute], test: &impl Fn(&Path) -> bool) -> bool {
    attributes.iter().any(|attribute| any_path_in(&attribute.meta, test))
}

fn any_path_in(meta: &Meta, test: &impl Fn(&Path) -> bool) -> bool {
    let is_conditional = meta.path().is_ident("cfg_attr");
    let Meta::List(list) = meta else { return test(meta.path()) };
    if !is_conditional && !list.path.is_ident("unsafe") {
        return test(&list.path);
    }
    let mut tokens = list.tokens.clone().into_iter();
    if is_conditional {
        tokens.find(|token| crate::tokens::is_punct(Some(token), ','));
    }
    let parser = Punctuated::<Meta, Token![,]>::parse_terminated;
    parser
        .parse2(tokens.collect())
        .is_ok_and(|wrapped| wrapped.iter().any(|meta| any_path_in(meta, test)))
}
