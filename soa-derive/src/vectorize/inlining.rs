//! Inlines a function, so that a loop which calls it has no call left.

use quote::ToTokens;
use syn::{Attribute, parse_quote};

use crate::tokens::any_ident;

/// The user has chosen already, or `#[inline(always)]` would be an error or a warning.
const CONFLICTING: [&str; 7] =
    ["inline", "cold", "link_section", "target_feature", "no_mangle", "export_name", "naked"];

pub(super) fn force(attributes: &mut Vec<Attribute>) {
    if !attributes.iter().any(|attribute| names_any(attribute, &CONFLICTING)) {
        attributes.push(parse_quote!(#[inline(always)]));
    }
}

/// Whether `attribute` is one of `names`, or wraps one in `cfg_attr` or `unsafe`.
pub(super) fn names_any(attribute: &Attribute, names: &[&str]) -> bool {
    let path = attribute.path();
    let wraps = path.is_ident("cfg_attr") || path.is_ident("unsafe");
    let tokens = if wraps { attribute.meta.to_token_stream() } else { path.to_token_stream() };
    any_ident(&tokens, &|ident, _| names.iter().any(|name| ident == name))
}
