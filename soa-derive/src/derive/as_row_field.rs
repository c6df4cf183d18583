//! `#[derive(AsRowField)]`: vouches for a type whose own fields can all be read from a bitwise copy.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Data, DeriveInput, Error, Field, Fields, Result};

use super::expand::as_row::evidence;
use super::{attributes, grouping, lints};
use crate::tokens::{generated_at, generated_ident};

pub(crate) fn expand(input: TokenStream) -> TokenStream {
    super::with_errors(|errors| implement(input, errors))
}

fn implement(input: TokenStream, errors: &mut Vec<Error>) -> Result<TokenStream> {
    let mut input: DeriveInput = syn::parse2(grouping::make_visible(input))?;
    lints::mark_parameters(&mut input.generics);
    let library = attributes::of_struct(&input.attrs, errors).library;
    let library = library.map_or_else(|| quote!(::soa_core), ToTokens::into_token_stream);
    let checks = checks(&input.data)?;
    let (name, allowed) = (generated_ident(&input.ident), lints::allowed_in(&input));
    let (parameters, arguments, clause) = input.generics.split_for_impl();
    Ok(quote! {
        #allowed
        const _: () = {
            use #library::__private as __soa;
            #[automatically_derived]
            unsafe impl #parameters __soa::aliasable::Aliasable for #name #arguments #clause {
                fn __check(&self) {
                    use __soa::aliasable::probes::*;
                    #checks
                }
            }
        };
    })
}

/// A later attribute macro may change the type. The patterns are exhaustive, so that is an error.
fn checks(data: &Data) -> Result<TokenStream> {
    match data {
        Data::Struct(data) => {
            let members = Vec::from_iter(data.fields.members().map(lints::mark_member));
            // A packed field cannot be borrowed.
            let checks = data
                .fields
                .iter()
                .zip(&members)
                .map(|(field, member)| require(field, &quote!(&raw const self.#member)));
            Ok(quote! {
                let (Self { .. }, Self { #(#members: _),* }) = (self, self);
                #(#checks)*
            })
        }
        Data::Enum(data) => {
            let arms = data.variants.iter().map(|it| arm(&generated_ident(&it.ident), &it.fields));
            Ok(quote!(match *self { #(#arms)* }))
        }
        Data::Union(data) => {
            let message = "`AsRowField` goes on an enum or a struct: make the union `Copy` instead";
            Err(Error::new(data.union_token.span, message))
        }
    }
}

fn arm(variant: &syn::Ident, fields: &Fields) -> TokenStream {
    let members = fields.members().map(lints::mark_member);
    let names = Vec::from_iter((0..fields.len()).map(|place| format_ident!("__field{place}")));
    let checks = fields.iter().zip(&names).map(|(field, name)| require(field, &quote!(#name)));
    quote!(Self::#variant { #(#members: ref #names),* } => { #(#checks)* })
}

fn require(field: &Field, pointer: &TokenStream) -> TokenStream {
    let span = generated_at(field.ty.span());
    let evidence = evidence(&field.ty, span);
    quote_spanned!(span=> __soa::aliasable::require(#pointer, #evidence);)
}
