//! Cloning, formatting and comparing a row that lies in columns.
//!
//! A row that lists `AsRow` always goes through its own impls, whatever else it lists.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::{Ident, Member, ext::IdentExt};

use super::views::View;
use super::{Header, as_row, each_field};
use crate::derive::model::{Field, Form, Row, Storage};
use crate::tokens::{any_ident, generated_at, is_punct};

pub(super) fn expand(row: &Row, header: &Header) -> TokenStream {
    let on_views = [View::Ref, View::Mut].map(|view| on_view(row, header, view));
    let on_row =
        [clone(row, header), whole(row, header), debug(row, header), partial_eq(row, header)];
    quote!(#(#on_row)* #(#on_views)*)
}

/// An impl of the hidden trait `name` for the row.
fn implement(
    row: &Row,
    header: &Header,
    name: &TokenStream,
    bounds: &TokenStream,
    items: &TokenStream,
) -> TokenStream {
    let (ty, Header { parameters, predicates, .. }) = (&row.ty, header);
    quote! {
        unsafe impl<#parameters> __soa::#name for #ty where #predicates #bounds { #items }
    }
}

fn clone(row: &Row, header: &Header) -> TokenStream {
    let Row { name, ty, .. } = row;
    let Header { parameters, predicates, .. } = header;
    let implement = |bounds, items| implement(row, header, &quote!(CloneRow), &bounds, &items);
    let signature = quote!(#[inline] unsafe fn __clone(__row: &Self::__Pointers) -> Self);
    if as_row::is_listed(row) {
        let body = quote!(<Self as __soa::Clone>::clone(&*__soa::alias::<Self>(__row)));
        return implement(
            quote!(for<'__any> #ty: __soa::Clone),
            quote! {
                const __BITWISE: __soa::bool = false;
                #signature { unsafe { #body } }
            },
        );
    }
    let Some(listed_at) = row.listed.clone.filter(|_| row.form != Form::Rejected) else {
        return implement(
            quote!(for<'__any> #ty: __soa::Copy),
            quote! {
                const __BITWISE: __soa::bool = true;
                #signature { unsafe { __soa::Pointers::read(__row) } }
            },
        );
    };
    let fields = each_field(row, |Field { member, stored, storage, span, .. }, place| {
        let (clone, argument) = match storage {
            Storage::Flattened => {
                (quote_spanned!(*span=> <#stored as __soa::CloneRow>::__clone), quote!(&))
            }
            Storage::Mirrored => (quote!(__soa::read_mirrored), quote!(&)),
            _ => (quote_spanned!(*span=> <#stored as __soa::Clone>::clone), quote!(&*)),
        };
        quote!(#member: #clone(#argument __row.#place))
    });
    let cloning = implement(
        derived_bounds(row, &quote!(__soa::Clone), &quote!(__soa::CloneRow)),
        quote! {
            const __BITWISE: __soa::bool = false;
            #signature { unsafe { #name { #(#fields,)* } } }
        },
    );
    let arguments = &header.arguments;
    let mut name = name.clone();
    name.set_span(name.span().located_at(listed_at));
    let no_drop = quote_spanned! {generated_at(listed_at)=>
        impl<#parameters> __soa::RowImplementsDropSoRemoveCloneFromThisList for #name<#arguments>
        where #predicates {}
    };
    quote!(#cloning #no_drop)
}

/// The bounds under which the row can be put together, and what to write before `(pointers)` for it.
fn whole_row(row: &Row) -> (TokenStream, TokenStream) {
    let ty = &row.ty;
    match as_row::is_listed(row) {
        true => (TokenStream::new(), quote!(*__soa::alias::<Self>)),
        false => {
            (quote!(for<'__any> #ty: __soa::CloneRow), quote!(<Self as __soa::CloneRow>::__clone))
        }
    }
}

fn whole(row: &Row, header: &Header) -> TokenStream {
    let (bounds, whole) = whole_row(row);
    let cloner = match as_row::is_listed(row) {
        true => quote!(__soa::None),
        false => quote!(__soa::Some(#whole)),
    };
    let constant = quote!(const __CLONER: __soa::Cloner<Self> = #cloner;);
    implement(row, header, &quote!(WholeRow), &bounds, &constant)
}

fn debug(row: &Row, header: &Header) -> TokenStream {
    let (bounds, body) = if row.listed.debug.is_some() && !as_row::is_listed(row) {
        let (builder, start) = match row.form {
            Form::Tuple => (quote!(DebugTuple), quote!(debug_tuple)),
            Form::Named | Form::Rejected => (quote!(DebugStruct), quote!(debug_struct)),
        };
        let fields = each_field(row, |Field { member, stored, storage, span, .. }, place| {
            let value = match storage {
                Storage::Flattened => quote_spanned!(*span=> __soa::debug_flattened::<#stored>),
                Storage::Mirrored => quote_spanned!(*span=> __soa::debug_mirrored::<#stored>),
                _ => quote_spanned!(*span=> __soa::debug_field::<#stored>),
            };
            let label = match member {
                Member::Named(name) => Some(name.unraw().to_string()).into_iter(),
                Member::Unnamed(_) => None.into_iter(),
            };
            quote!(__soa::#builder::field(&mut __builder, #(#label,)* &#value(&__row.#place));)
        });
        let name = row.name.unraw().to_string();
        (
            derived_bounds(row, &quote!(__soa::Debug), &quote!(__soa::SoaDebug + __soa::Debug)),
            quote! {
                let mut __builder = __soa::Formatter::#start(__out, #name);
                #(#fields)*
                __soa::#builder::finish(&mut __builder)
            },
        )
    } else {
        let (bounds, whole) = whole_row(row);
        (bounds, quote!(<Self as __soa::Debug>::fmt(&#whole(__row), __out)))
    };
    let method = quote! {
        unsafe fn __fmt(
            __row: &Self::__Pointers, __out: &mut __soa::Formatter<'_>
        ) -> __soa::FmtResult
        where for<'__any> Self: __soa::Debug {
            unsafe { #body }
        }
    };
    implement(row, header, &quote!(FormatRow), &bounds, &method)
}

fn partial_eq(row: &Row, header: &Header) -> TokenStream {
    let is_by_field = row.listed.partial_eq.is_some() && !as_row::is_listed(row);
    let (bounds, with_row, with_value) = if is_by_field {
        let borrow = |field: &Field, pointer: TokenStream| match field.storage {
            Storage::Mirrored => quote!(&__soa::read_mirrored(&#pointer)),
            _ => quote!(&*#pointer),
        };
        let with_row = each_field(row, |field @ Field { ty, stored, span, .. }, place| {
            if field.storage == Storage::Flattened {
                let equal = quote_spanned!(*span=> <#stored as __soa::CompareRow>::__eq);
                quote!(#equal(&__row.#place, &__other.#place))
            } else {
                let equal = quote_spanned!(*span=> __soa::equal::<#ty>);
                let sides =
                    [quote!(__row.#place), quote!(__other.#place)].map(|it| borrow(field, it));
                quote!(#equal(#(#sides),*))
            }
        });
        let with_value =
            each_field(row, |field @ Field { member, ty, stored, span, .. }, place| {
                // A packed field cannot be borrowed, so it is copied, as the built-in derive does.
                let other = if row.packed {
                    quote!(&{ __other.#member })
                } else {
                    quote!(&__other.#member)
                };
                if field.storage == Storage::Flattened {
                    let equal = quote_spanned!(*span=> <#stored as __soa::CompareRow>::__eq_value);
                    quote!(#equal(&__row.#place, #other))
                } else {
                    let equal = quote_spanned!(*span=> __soa::equal::<#ty>);
                    let this = borrow(field, quote!(__row.#place));
                    quote!(#equal(#this, #other))
                }
            });
        let plain = match row.packed {
            true => quote!(__soa::PartialEq + __soa::Copy),
            false => quote!(__soa::PartialEq),
        };
        (
            derived_bounds(row, &plain, &quote!(__soa::SoaPartialEq + #plain)),
            quote!(true #(&& #with_row)*),
            quote!(true #(&& #with_value)*),
        )
    } else {
        let (bounds, whole) = whole_row(row);
        (bounds, quote!(#whole(__row) == #whole(__other)), quote!(#whole(__row) == *__other))
    };
    let methods = quote! {
        #[inline]
        unsafe fn __eq(__row: &Self::__Pointers, __other: &Self::__Pointers) -> __soa::bool
        where for<'__any> Self: __soa::PartialEq {
            unsafe { #with_row }
        }
        #[inline]
        unsafe fn __eq_value(__row: &Self::__Pointers, __other: &Self) -> __soa::bool
        where for<'__any> Self: __soa::PartialEq {
            unsafe { #with_value }
        }
    };
    implement(row, header, &quote!(CompareRow), &bounds, &methods)
}

/// Bounds the type parameters, as the built-in derives do: a bound on each field's type would be
/// circular for a row that holds a container of itself.
fn derived_bounds(row: &Row, plain: &TokenStream, flattened: &TokenStream) -> TokenStream {
    let parameters = Vec::from_iter(row.generics.type_params().map(|it| &it.ident));
    let is_parameter = |name: &Ident| parameters.iter().any(|it| it.unraw() == name.unraw());
    let fields = each_field(row, |field @ Field { ty, .. }, _| {
        let projects = |next: Option<&proc_macro2::TokenTree>| {
            is_punct(next, ':') || next.is_some_and(|next| next.to_string() == "as")
        };
        if field.is_flattened() && any_ident(ty, &|name, _| is_parameter(name)) {
            quote!(#ty: #flattened,)
        } else if any_ident(ty, &|name, next| is_parameter(name) && projects(next)) {
            quote!(#ty: #plain,)
        } else {
            TokenStream::new()
        }
    });
    quote!(#(#parameters: #plain,)* #(#fields)*)
}

fn on_view(row: &Row, header: &Header, view: View) -> TokenStream {
    let Row { ty, lifetime, .. } = row;
    let Header { parameters, arguments, predicates, .. } = header;
    let (name, this) = (view.name(row), view.ty(row, header));
    let pointers = match view {
        View::Mut => quote!(__soa::RowMut::__pointers),
        _ => quote!(__soa::RowRef::__pointers),
    };
    quote! {
        impl<#lifetime, #parameters> __soa::Debug for #this
        where #predicates #ty: #lifetime, for<'__any> #ty: __soa::SoaDebug + __soa::Debug {
            fn fmt(&self, __out: &mut __soa::Formatter<'_>) -> __soa::FmtResult {
                unsafe { <#ty as __soa::FormatRow>::__fmt(&#pointers(self), __out) }
            }
        }

        impl<#lifetime, '__other, #parameters> __soa::PartialEq<#name<'__other, #arguments>> for #this
        where
            #predicates #ty: #lifetime + '__other,
            for<'__any> #ty: __soa::SoaPartialEq + __soa::PartialEq,
        {
            #[inline]
            fn eq(&self, __other: &#name<'__other, #arguments>) -> __soa::bool {
                unsafe { <#ty as __soa::CompareRow>::__eq(&#pointers(self), &#pointers(__other)) }
            }
        }
    }
}
