//! The impl that gives a row `as_row`, and the check of each field that makes it sound.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::{GenericArgument, PathArguments, Type};

use super::{Header, each_field};
use crate::derive::model::{Field, Form, Row, Storage};
use crate::tokens::generated_at;

pub(super) fn is_listed(row: &Row) -> bool {
    row.listed.as_row.is_some() && row.form != Form::Rejected
}

pub(super) fn expand(row: &Row, header: &Header) -> TokenStream {
    let (ty, Header { parameters, predicates, .. }) = (&row.ty, header);
    match is_listed(row) {
        true => quote! {
            unsafe impl<#parameters> __soa::AliasRow for #ty where #predicates {}
            unsafe impl<#parameters> __soa::aliasable::Aliasable for #ty where #predicates {}
        },
        false => quote! {
            unsafe impl<#parameters> __soa::AliasRow for #ty
            where #predicates for<'__any> #ty: __soa::Copy {}
        },
    }
}

/// Statements that compile only if each field can be read from a bitwise copy.
pub(super) fn checks(row: &Row) -> TokenStream {
    if !is_listed(row) {
        return TokenStream::new();
    }
    let checks = each_field(row, |Field { member, ty, storage, span, .. }, _| {
        let (span, ty): (Span, Type) = (generated_at(*span), syn::parse_quote!(#ty));
        let field = quote_spanned!(span=> &raw const __row.#member);
        if *storage == Storage::Flattened && !matches!(unwrapped(&ty), Type::Array(_)) {
            quote_spanned!(span=> __soa::aliasable::require_row(#field);)
        } else {
            let evidence = evidence(&ty, span);
            quote_spanned!(span=> __soa::aliasable::require(#field, #evidence);)
        }
    });
    let ty = &row.ty;
    quote! {
        let _ = |__row: &#ty| {
            use __soa::aliasable::probes::*;
            #(#checks)*
        };
    }
}

/// Takes an `Option`, an array or a tuple apart, as some parts may be `Copy` and others not.
pub(crate) fn evidence(ty: &Type, span: Span) -> TokenStream {
    match unwrapped(ty) {
        Type::Array(array) => {
            let element = evidence(&array.elem, span);
            quote_spanned!(span=> __soa::aliasable::InArray(#element))
        }
        Type::Tuple(tuple) if (1..=12).contains(&tuple.elems.len()) => {
            let elements = tuple.elems.iter().map(|element| evidence(element, span));
            quote_spanned!(span=> (#(#elements,)*))
        }
        ty => match inside_option(ty).map(|inner| evidence(inner, span)) {
            Some(inner) => quote_spanned!(span=> __soa::aliasable::InOption(#inner)),
            None => quote_spanned! {span=>
                __soa::aliasable::Probe::<#ty>(__soa::PhantomData).__soa_evidence()
            },
        },
    }
}

fn unwrapped(ty: &Type) -> &Type {
    match ty {
        Type::Group(group) => unwrapped(&group.elem),
        Type::Paren(paren) => unwrapped(&paren.elem),
        _ => ty,
    }
}

fn inside_option(ty: &Type) -> Option<&Type> {
    let Type::Path(path) = ty else { return None };
    let last = path.path.segments.last().filter(|it| it.ident == "Option")?;
    match &last.arguments {
        PathArguments::AngleBracketed(list) => match list.args.first()? {
            GenericArgument::Type(inner) => Some(inner),
            _ => None,
        },
        _ => None,
    }
}
