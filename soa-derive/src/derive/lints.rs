//! Keeps generated code from raising a lint that the struct itself does not.
//!
//! The derive never allows a lint of its own accord, because the crate may forbid it. It has two
//! other means. Tokens marked as macro output are skipped by most lints. Types and bounds cannot be
//! marked, as they would then be read in this crate's edition, so they get the user's own `allow`s.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::punctuated::Punctuated;
use syn::visit::Visit;
use syn::{Attribute, DeriveInput, GenericParam, Generics, Member, Meta, Token, Visibility};

use crate::tokens::{generated_at, generated_ident, text};

/// An `allow` of each lint that is relaxed anywhere in the struct. An `expect` counts, because
/// generated code may not raise the lint, and so does a `warn`, because the struct has warned.
pub(crate) fn allowed_in(input: &DeriveInput) -> TokenStream {
    struct Relaxed(Vec<String>);

    impl Visit<'_> for Relaxed {
        fn visit_attribute(&mut self, attribute: &Attribute) {
            if ["allow", "expect", "warn"].iter().any(|level| attribute.path().is_ident(level))
                && let Ok(list) =
                    attribute.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated)
            {
                let lints = list.iter().filter(|it| matches!(it, Meta::Path(_)));
                self.0.extend(lints.map(|lint| text(lint.to_token_stream())));
            }
        }
    }

    let mut relaxed = Relaxed(Vec::new());
    relaxed.visit_derive_input(input);
    relaxed.0.sort();
    relaxed.0.dedup();
    let lints = relaxed.0.iter().filter_map(|lint| lint.parse::<TokenStream>().ok());
    if relaxed.0.is_empty() { TokenStream::new() } else { quote!(#[allow(#(#lints),*)]) }
}

pub(crate) fn mark_visibility(mut visibility: Visibility) -> Visibility {
    match &mut visibility {
        Visibility::Public(keyword) => keyword.span = generated_at(keyword.span),
        Visibility::Restricted(it) => it.pub_token.span = generated_at(it.pub_token.span),
        Visibility::Inherited => {}
    }
    visibility
}

pub(crate) fn mark_member(member: Member) -> Member {
    match member {
        Member::Named(name) => Member::Named(generated_ident(&name)),
        Member::Unnamed(mut index) => {
            index.span = generated_at(index.span);
            Member::Unnamed(index)
        }
    }
}

pub(crate) fn mark_parameters(generics: &mut Generics) {
    for parameter in &mut generics.params {
        let name = match parameter {
            GenericParam::Lifetime(it) => {
                it.lifetime.apostrophe = generated_at(it.lifetime.apostrophe);
                &mut it.lifetime.ident
            }
            GenericParam::Type(it) => &mut it.ident,
            GenericParam::Const(it) => &mut it.ident,
        };
        *name = generated_ident(name);
    }
}
