//! A function that is never called, and compiles only if the types are what `unsafe` code takes
//! them for.
//!
//! The derive sees tokens. An attribute macro after it may still change the struct, and a macro in
//! a type may expand differently in each copy. `Pointers::read_into` ties the type of each pointer
//! to that of the struct's field. This ties the records and the views to the pointers. `read_into`
//! also names this function, so that a macro in a bound cannot make it check some other case.

use proc_macro2::TokenStream;
use quote::quote;

use super::records::Records;
use super::views::View;
use super::{Header, as_row, each_field};
use crate::derive::model::{Form, Row};
use crate::tokens::has_macro;

pub(super) fn expand(row: &Row, header: &Header) -> TokenStream {
    let Row { ty, lifetime, .. } = row;
    let Header { parameters, arguments, predicates, .. } = header;
    let (shape, records) = (shape(row), Records::new(row, header).agreements());
    let views = View::ALL.map(|view| view_fields(view, row, header));
    let as_row = as_row::checks(row);
    // With a reference as `Self`, the impl counts as used, and so do the row and its views.
    quote! {
        impl<#lifetime, #parameters> __soa::Agreement for &#lifetime mut __SoaPointers<#arguments>
        where #predicates #ty: #lifetime {
            fn check(__pointers: Self) {
                #shape
                #records
                #(#views)*
                #as_row
            }
        }
    }
}

/// The first pattern refuses a union, and the second a field that the derive did not see.
fn shape(row: &Row) -> TokenStream {
    let Row { name, ty, .. } = row;
    let members = row.fields.iter().map(|field| &field.member);
    match row.form {
        Form::Rejected => TokenStream::new(),
        Form::Named | Form::Tuple => quote! {
            let _ = |#name { .. }: &#ty, #name { #(#members: _),* }: &#ty| ();
        },
    }
}

/// Building a view is no check, because a reference coerces. Only a macro can make the types
/// differ, so other fields are spared the compile time.
fn view_fields(view: View, row: &Row, header: &Header) -> TokenStream {
    let Header { parameters, predicates, .. } = header;
    // A bound decides what `T::Item` means.
    let bounds_vary = has_macro(parameters) || has_macro(predicates);
    let (lifetime, this) = (&row.lifetime, view.ty(row, header));
    let checks = each_field(row, |field, place| {
        if !view.shows(field) || !(bounds_vary || has_macro(&field.stored)) {
            return TokenStream::new();
        }
        let (bound, pointer, stored) = match field.is_flattened() {
            true => (quote!(__soa::Pointers<Row: #lifetime>), quote!(__F), quote!(__F::Row)),
            false => (quote!(#lifetime), quote!(*mut __F), quote!(__F)),
        };
        let (member, borrow) = (&field.member, view.borrow_of(row, field, &stored));
        quote! {
            let _ = |__view: &mut #this| {
                fn __borrows<#lifetime, __F: #bound>(_: *mut #pointer, _: *mut #borrow) {}
                __borrows(&raw mut __pointers.#place, &raw mut __view.#member);
            };
        }
    });
    quote!(#(#checks)*)
}
