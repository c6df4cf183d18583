//! The list of a row's fields, for a row that lists `Fields`. It is all safe code.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::Member;
use syn::ext::IdentExt;

use super::{Header, each_field};
use crate::derive::model::{Field, Row, Storage};
use crate::tokens::{located_at, starts_a_path};

pub(super) fn expand(row: &Row, header: &Header) -> TokenStream {
    if row.listed.fields.is_none() || row.fields.is_empty() {
        return TokenStream::new();
    }
    let Row { name, ty, lifetime, .. } = row;
    let Header { parameters, arguments, predicates, .. } = header;
    let bounds = each_field(row, |field, _| bound(row, field));
    let list = tree(&each_field(row, |field @ Field { stored, span, .. }, _| {
        let kind = match field.is_flattened() {
            true => quote_spanned!(*span=> <#stored as __soa::listing::Flattened>::Field),
            false => quote!(__soa::listing::Leaf<#stored>),
        };
        quote!(__soa::listing::One<#kind>)
    }));
    let container = format!("{}Vec", name.unraw());
    let names = row.fields.iter().map(|field| match &field.member {
        Member::Named(name) => name.unraw().to_string(),
        Member::Unnamed(place) => place.index.to_string(),
    });
    let columns = tree(&each_field(row, |field, _| column(field)));
    let variables = each_field(row, |_, place| {
        let variable = format_ident!("__value{}", place.index);
        quote!(#variable)
    });
    let values =
        row.fields.iter().zip(&variables).map(
            |(Field { member, storage, .. }, value)| match storage {
                Storage::Mirrored => quote!(#member: __soa::Mirror::join(#value)),
                _ => quote!(#member: #value),
            },
        );
    let pattern = tree(&variables);
    quote! {
        struct __SoaListing<__Row>(__soa::PhantomData<__Row>);

        impl<#parameters> __soa::listing::Listing for __SoaListing<#ty>
        where #predicates #(#bounds)* {
            type Row = #ty;
            type List = #list;
            const CONTAINER: &'static __soa::str = #container;
            const NAMES: &'static [&'static __soa::str] = &[#(#names),*];

            fn columns<#lifetime>(
                __columns: __soa::Columns<#lifetime, Self::Row>,
            ) -> <Self::List as __soa::listing::FieldList>::Columns<#lifetime> {
                #columns
            }

            fn build(#pattern: <Self::List as __soa::listing::FieldList>::Values) -> #ty {
                #name { #(#values,)* }
            }
        }

        impl<#parameters __Listing> __soa::listing::ListedRow for #name<#arguments>
        where
            #predicates
            __SoaListing<Self>: __soa::listing::Identity<Itself = __Listing>,
            __Listing: __soa::listing::Listing<Row = Self>,
        {
            type __Listing = __Listing;
        }
    }
}

/// A generic field needs this, and it gives any other a single error if its type lists no fields.
fn bound(row: &Row, field @ Field { stored, span, .. }: &Field) -> TokenStream {
    let is_generic = row.generics.type_params().any(|it| starts_a_path(stored, &it.ident));
    // Two bounds that differ only in a lifetime are ambiguous.
    let may_be_ambiguous = row.generics.lifetimes().count() > 0 && !is_generic;
    let stored = located_at(stored, *span);
    match field.is_flattened() && !may_be_ambiguous {
        true => quote_spanned!(*span=> #stored: __soa::listing::Flattened,),
        false => TokenStream::new(),
    }
}

fn column(Field { member, stored, storage, span, .. }: &Field) -> TokenStream {
    let wrap = match storage {
        Storage::Column { .. } => quote!(__soa::listing::LeafColumn::Alone),
        Storage::InRecord(_) => quote!(__soa::listing::LeafColumn::InRecord),
        Storage::Flattened | Storage::Mirrored => {
            quote_spanned!(*span=> <#stored as __soa::listing::Flattened>::columns)
        }
    };
    quote!(#wrap(__columns.#member))
}

/// Nests one or more types, values or patterns in pairs, as a `FieldList` does.
fn tree(leaves: &[TokenStream]) -> TokenStream {
    if let [only] = leaves {
        return only.clone();
    }
    let (left, right) = leaves.split_at(leaves.len() / 2);
    let (left, right) = (tree(left), tree(right));
    quote!((#left, #right))
}
