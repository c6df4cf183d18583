//! `#[derive(SoaEnum)]`: lists the variants of an enum without data by name. It is all safe code.

use std::collections::HashSet;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::{Data, DeriveInput, Error, LitStr, Result, Variant};

use super::attributes::{self, Entry};
use super::{lints, serde_attributes};
use crate::tokens::generated_ident;

pub(crate) fn expand(input: TokenStream) -> TokenStream {
    super::with_errors(|errors| implement(input, errors))
}

fn implement(input: TokenStream, errors: &mut Vec<Error>) -> Result<TokenStream> {
    let input: DeriveInput = syn::parse2(input)?;
    let variants = match &input.data {
        Data::Enum(data) if input.generics.params.is_empty() && !data.variants.is_empty() => {
            &data.variants
        }
        _ => {
            let message = "`SoaEnum` needs an enum with variants and no generics: \
                           on a struct, derive `Soa` and list `Fields`";
            return Err(Error::new(input.ident.span(), message));
        }
    };
    if let Some(variant) = variants.iter().find(|it| !it.fields.is_empty()) {
        let message = "a name cannot store a variant's data: move it to a field of the row";
        return Err(Error::new_spanned(&variant.fields, message));
    }
    let options = attributes::of_struct(&input.attrs, errors);
    let mut case = None;
    for entry in serde_attributes::entries(&input.attrs).filter(|_| !options.ignore_serde) {
        match (entry.key.to_string().as_str(), entry.value::<LitStr>("")) {
            ("bound" | "crate" | "deny_unknown_fields" | "expecting" | "rename", _) => {}
            ("rename_all", Ok(name)) => case = Some(name.value()),
            _ => errors.push(refuse(&entry, "enum")),
        }
    }
    let names = Vec::from_iter(variants.iter().map(|it| names(it, case.as_deref(), errors)));
    let mut taken = HashSet::new();
    for (variant, names) in variants.iter().zip(&names) {
        for name in names.iter().filter(|&name| name.trim().is_empty() || !taken.insert(name)) {
            let message = format!("the name `{name}` is blank or taken: write another `rename`");
            errors.push(Error::new(variant.ident.span(), message));
        }
    }

    let library = options.library.map_or_else(|| quote!(::soa_core), ToTokens::into_token_stream);
    let (name, allowed) = (generated_ident(&input.ident), lints::allowed_in(&input));
    let variants = Vec::from_iter(variants.iter().map(|it| generated_ident(&it.ident)));
    let places = Vec::from_iter(0..variants.len());
    Ok(quote! {
        #allowed
        const _: () = {
            use #library::__private as __soa;
            impl<__Format> __soa::listing::Shaped<__Format> for #name {
                type Shape = __soa::listing::AsVariant;
            }

            impl __soa::listing::Variants for #name {
                const NAMES: &'static [&'static [&'static __soa::str]] = &[#(&[#(#names),*]),*];

                fn __place(&self) -> __soa::usize {
                    match *self { #(Self::#variants {} => #places,)* }
                }

                fn __at(__place: __soa::usize) -> ::core::option::Option<Self> {
                    match __place {
                        #(#places => ::core::option::Option::Some(Self::#variants {}),)*
                        _ => ::core::option::Option::None,
                    }
                }
            }
        };
    })
}

/// The name that is written, and then the others that are read.
fn names(variant: &Variant, case: Option<&str>, errors: &mut Vec<Error>) -> Vec<String> {
    let (rename, ignore_serde) = attributes::of_variant(&variant.attrs, errors);
    let own = variant.ident.unraw().to_string();
    let mut names = vec![if ignore_serde { own } else { in_case(&own, case) }];
    for entry in serde_attributes::entries(&variant.attrs).filter(|_| !ignore_serde) {
        match (entry.key.to_string().as_str(), entry.value::<LitStr>("")) {
            ("rename", Ok(name)) => names[0] = name.value(),
            ("alias", Ok(name)) => names.push(name.value()),
            _ => errors.push(refuse(&entry, "variant")),
        }
    }
    if let Some(name) = rename {
        names[0] = name.value();
    }
    let mut seen = HashSet::new();
    names.retain(|name| seen.insert(name.clone()));
    names
}

/// A variant's name under serde's `rename_all`.
fn in_case(name: &str, case: Option<&str>) -> String {
    let words = |separator: char| {
        let letters = name.char_indices().flat_map(|(place, letter)| {
            (place > 0 && letter.is_uppercase()).then_some(separator).into_iter().chain([letter])
        });
        String::from_iter(letters)
    };
    match case {
        Some("lowercase") => name.to_ascii_lowercase(),
        Some("UPPERCASE") => name.to_ascii_uppercase(),
        Some("camelCase") => {
            let mut letters = name.chars();
            letters.next().map(|it| it.to_ascii_lowercase()).into_iter().chain(letters).collect()
        }
        Some("snake_case") => words('_').to_ascii_lowercase(),
        Some("SCREAMING_SNAKE_CASE") => words('_').to_ascii_uppercase(),
        Some("kebab-case") => words('-').to_ascii_lowercase(),
        Some("SCREAMING-KEBAB-CASE") => words('-').to_ascii_uppercase(),
        _ => name.to_owned(),
    }
}

fn refuse(entry: &Entry, place: &str) -> Error {
    entry.error(&format!(
        "this form of serde's `{}` does not apply to a column of names: \
         write `#[soa(ignore_serde)]` on the {place} to store it without that",
        entry.key
    ))
}
