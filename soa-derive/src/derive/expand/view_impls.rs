//! The traits of the views, and those that tie them to their row.

use proc_macro2::TokenStream;
use quote::quote;

use super::views::View;
use super::{Header, pointers_from};
use crate::derive::model::{Field, Row, Storage};

pub(super) fn expand(row: &Row, header: &Header) -> TokenStream {
    let Row { lifetime, ty, .. } = row;
    let Header { parameters, arguments, predicates, .. } = header;
    let aliases = View::ALL.map(View::alias);
    let types = View::ALL.map(|view| view.ty(row, header));
    let std_impls = View::ALL.map(|view| std_impls(view, row, header));

    let returns = quote!(-> __SoaPointers<#arguments>);
    let of_row = |nested: TokenStream, borrow: TokenStream, leaf: TokenStream| {
        pointers_from(row, |field @ Field { member, .. }, _| match field.is_flattened() {
            true => quote!(__soa::#nested(#borrow self.#member)),
            false => quote!(#leaf(self.#member)),
        })
    };
    let of_ref = of_row(quote!(RowRef::__pointers), quote!(&), quote!(__soa::address));
    let of_shared_mut = of_row(quote!(RowMut::__pointers), quote!(&), quote!(__soa::address));
    let of_mut = of_row(quote!(RowMut::__pointers_mut), quote!(&mut), TokenStream::new());
    let of_columns = |nested: TokenStream, leaf: TokenStream| {
        pointers_from(row, |field @ Field { member, .. }, _| match field.storage {
            Storage::Flattened | Storage::Mirrored => {
                quote!(__soa::#nested::__pointers(&mut self.#member, __lengths))
            }
            Storage::Column { .. } => quote!(__soa::#leaf(self.#member, __lengths)),
            // `from_columns`, the only caller, does not compile for a row with such a field.
            Storage::InRecord(_) => quote!(__soa::null_mut()),
        })
    };
    let of_shared_columns = of_columns(quote!(ColumnsView), quote!(start));
    let of_mut_columns = of_columns(quote!(ColumnsViewMut), quote!(start_mut));

    let tie = |name: TokenStream, view: View, methods: TokenStream| {
        let view = view.ty(row, header);
        quote! {
            unsafe impl<#lifetime, #parameters> __soa::#name<#lifetime> for #view
            where #predicates #ty: #lifetime {
                type Row = #ty;
                #methods
            }
        }
    };
    let columns_method = |body: TokenStream| {
        quote! {
            #[inline]
            fn __pointers(&mut self, __lengths: &mut __soa::Lengths) #returns { #body }
        }
    };
    let ties = [
        tie(quote!(RowRef), View::Ref, quote!(#[inline] fn __pointers(&self) #returns { #of_ref })),
        tie(
            quote!(RowMut),
            View::Mut,
            quote! {
                #[inline] fn __pointers(&self) #returns { #of_shared_mut }
                #[inline] fn __pointers_mut(&mut self) #returns { #of_mut }
            },
        ),
        tie(quote!(ColumnsView), View::Columns, columns_method(of_shared_columns)),
        tie(quote!(ColumnsViewMut), View::ColumnsMut, columns_method(of_mut_columns)),
    ];
    quote! {
        impl<#lifetime, #parameters> __soa::Views<#lifetime> for #ty where #predicates {
            #(type #aliases = #types;)*
        }
        #(#std_impls)*
        #(#ties)*
    }
}

/// `Send` and `Sync` are spelled out so that they follow the row, and not its fields.
fn std_impls(kind: View, row: &Row, header: &Header) -> TokenStream {
    let Row { lifetime, ty, .. } = row;
    let Header { parameters, predicates, .. } = header;
    let view = kind.ty(row, header);
    let (sendable, copy) = if kind.is_mutable() {
        (quote!(Send), None)
    } else {
        let copy = quote! {
            impl<#lifetime, #parameters> __soa::Copy for #view where #predicates {}
            #[automatically_derived]
            impl<#lifetime, #parameters> __soa::Clone for #view where #predicates {
                #[inline]
                fn clone(&self) -> Self { *self }
            }
        };
        (quote!(Sync), Some(copy))
    };
    // `for<'__any>` defers a bound that is false for a concrete struct, which else is an error.
    quote! {
        #copy
        unsafe impl<#lifetime, #parameters> __soa::Send for #view
        where #predicates for<'__any> #ty: __soa::#sendable {}
        unsafe impl<#lifetime, #parameters> __soa::Sync for #view
        where #predicates for<'__any> #ty: __soa::Sync {}
    }
}
