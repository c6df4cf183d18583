//! The list of a row's fields, for a row that lists `Fields`. It is all safe code.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::GenericParam;
use syn::ext::IdentExt;

use super::{Header, each_field};
use crate::derive::model::{Fallback, Field, Presence, Row, Storage};
use crate::tokens::{located_at, starts_a_path};

pub(super) fn expand(row: &Row, header: &Header) -> TokenStream {
    let (skipped, listed): (Vec<_>, Vec<_>) = row.fields.iter().partition(|it| is_skipped(it));
    if row.listed.fields.is_none() || listed.is_empty() {
        return TokenStream::new();
    }
    let Row { name, ty, lifetime, .. } = row;
    let Header { parameters, arguments, predicates, .. } = header;
    let bounds = each_field(row, |field, _| {
        let (flattened, default) = (flattened_bound(row, field), default_bound(row, field));
        quote!(#flattened #default)
    });
    let list = tree(&Vec::from_iter(listed.iter().map(|field| kind(field))));
    let container = format!("{}Vec", name.unraw());
    let names = listed.iter().map(|field| &field.column.name);
    let aliases = listed.iter().map(|field| {
        let aliases = &field.column.aliases;
        quote!(&[#(#aliases),*])
    });
    let skipped = skipped.iter().map(|field| &field.column.name);
    let only_ignores = match row.denies_unknown_columns {
        true => quote!(::core::option::Option::Some(&[#(#skipped),*])),
        false => quote!(::core::option::Option::None),
    };
    let columns = tree(&Vec::from_iter(listed.iter().map(|field| column(field))));
    let places = (0..row.fields.len()).filter(|&place| !is_skipped(&row.fields[place]));
    let pattern = tree(&Vec::from_iter(places.map(variable)));
    let values = each_field(row, |field @ Field { member, .. }, place| {
        let value = value(row, field, &variable(place.index as usize));
        quote!(#member: #value)
    });
    quote! {
        struct __SoaListing<__Row>(__soa::PhantomData<__Row>);

        impl<#parameters> __soa::listing::Listing for __SoaListing<#ty>
        where #predicates #(#bounds)* {
            type Row = #ty;
            type List = #list;
            const CONTAINER: &'static __soa::str = #container;
            const NAMES: &'static [&'static __soa::str] = &[#(#names),*];
            const ALIASES: &'static [&'static [&'static __soa::str]] = &[#(#aliases),*];
            const ONLY_IGNORES: ::core::option::Option<&'static [&'static __soa::str]> = #only_ignores;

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

        impl<#parameters __Format> __soa::listing::Shaped<__Format> for #name<#arguments>
        where #predicates {
            type Shape = __soa::listing::AsStruct;
        }
    }
}

fn is_skipped(field: &Field) -> bool {
    matches!(field.column.presence, Presence::Skipped(_))
}

fn kind(field @ Field { stored, span, .. }: &Field) -> TokenStream {
    let kind = match field.is_flattened() {
        true => quote_spanned!(*span=> <#stored as __soa::listing::Flattened>::Field),
        false => quote!(__soa::listing::Leaf<#stored>),
    };
    let kind = match field.column.presence {
        Presence::Defaulted(_) => quote!(__soa::listing::Defaulted<#kind>),
        Presence::Retired(_) => quote!(__soa::listing::Retired<#kind>),
        Presence::Required | Presence::Skipped(_) => kind,
    };
    quote!(__soa::listing::One<#kind>)
}

/// What `build` calls the value that was read for the field at `place`.
fn variable(place: usize) -> TokenStream {
    format_ident!("__value{place}").into_token_stream()
}

fn value(row: &Row, field: &Field, variable: &TokenStream) -> TokenStream {
    let read = match field.storage {
        Storage::Mirrored => quote!(__soa::Mirror::join(#variable)),
        _ => variable.clone(),
    };
    match &field.column.presence {
        Presence::Required => read,
        Presence::Defaulted(fallback) => {
            let fallback = fall_back(row, field, fallback);
            quote! {
                match #variable {
                    ::core::option::Option::Some(#variable) => #read,
                    ::core::option::Option::None => #fallback,
                }
            }
        }
        Presence::Skipped(fallback) | Presence::Retired(fallback) => {
            fall_back(row, field, fallback)
        }
    }
}

fn fall_back(
    row: &Row,
    Field { member, ty, span, .. }: &Field,
    fallback: &Fallback,
) -> TokenStream {
    let default = |ty| quote_spanned!(*span=> <#ty as ::core::default::Default>::default());
    match fallback {
        Fallback::Field(None) => default(ty),
        Fallback::Field(Some(function)) => quote!(#function()),
        Fallback::Row(None) => {
            let row = default(&row.ty);
            quote!(#row.#member)
        }
        Fallback::Row(Some(function)) => quote!(#function().#member),
    }
}

/// A type that is not generic gets its error where the default is made.
fn default_bound(row: &Row, field: &Field) -> TokenStream {
    let ty = match field.column.presence.fallback() {
        Some(Fallback::Field(None)) => &field.ty,
        Some(Fallback::Row(None)) => &row.ty,
        _ => return TokenStream::new(),
    };
    let is_generic = row.generics.params.iter().any(|parameter| match parameter {
        GenericParam::Type(it) => starts_a_path(ty, &it.ident),
        GenericParam::Const(it) => starts_a_path(ty, &it.ident),
        GenericParam::Lifetime(_) => false,
    });
    if is_generic { quote!(#ty: ::core::default::Default,) } else { TokenStream::new() }
}

/// A generic field needs this, and it gives any other a single error if its type lists no fields.
fn flattened_bound(row: &Row, field @ Field { stored, span, .. }: &Field) -> TokenStream {
    let is_generic = row.generics.type_params().any(|it| starts_a_path(stored, &it.ident));
    // Two bounds that differ only in a lifetime are ambiguous.
    let may_be_ambiguous = row.generics.lifetimes().count() > 0 && !is_generic;
    let stored = located_at(stored, *span);
    match field.is_flattened() && !is_skipped(field) && !may_be_ambiguous {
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
