//! The six view structs, and the traits that tie them to their row.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::{GenericParam, Index, Member};

use super::{Header, each_field, pointers_from};
use crate::model::{Field, Form, Row, Storage};
use crate::tokens::{mentions, mentions_lifetime};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum View {
    Ref,
    Mut,
    Columns,
    ColumnsMut,
    HotRef,
    HotMut,
}

impl View {
    pub(super) const ALL: [Self; 6] =
        [Self::Ref, Self::Mut, Self::Columns, Self::ColumnsMut, Self::HotRef, Self::HotMut];

    /// The view's alias in soa-core, the `Pointers` method that builds it, and its summary.
    fn facts(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Ref => ("Ref", "row", "A shared view of one"),
            Self::Mut => ("Mut", "row_mut", "A mutable view of one"),
            Self::Columns => ("Columns", "columns", "The shared columns of a range of"),
            Self::ColumnsMut => ("ColumnsMut", "columns_mut", "The mutable columns of a range of"),
            Self::HotRef => ("HotRef", "hot", "A shared view of the hot fields of one"),
            Self::HotMut => ("HotMut", "hot_mut", "A mutable view of the hot fields of one"),
        }
    }

    fn alias(self) -> Ident {
        Ident::new(self.facts().0, Span::call_site())
    }

    pub(super) fn constructor(self) -> Ident {
        Ident::new(self.facts().1, Span::call_site())
    }

    pub(super) fn name(self, row: &Row) -> Ident {
        format_ident!("{}{}", row.prefix, self.facts().0, span = generated_at(row.name.span()))
    }

    pub(super) fn ty(self, row: &Row, header: &Header) -> TokenStream {
        let (name, lifetime, arguments) = (self.name(row), &row.lifetime, &header.arguments);
        quote!(#name<#lifetime, #arguments>)
    }

    pub(super) fn is_mutable(self) -> bool {
        matches!(self, Self::Mut | Self::ColumnsMut | Self::HotMut)
    }

    pub(super) fn is_columns(self) -> bool {
        matches!(self, Self::Columns | Self::ColumnsMut)
    }

    fn shows(self, field: &Field) -> bool {
        !(matches!(self, Self::HotRef | Self::HotMut) && field.is_cold())
    }

    /// The name of the hidden field that a view needs if the others leave a generic unused.
    fn marker(self, row: &Row) -> Option<Member> {
        let shown = Vec::from_iter(row.fields.iter().filter(|field| self.shows(field)));
        let is_used = |parameter: &GenericParam| {
            shown.iter().any(|field| match parameter {
                GenericParam::Type(it) => mentions(&field.ty, &it.ident.to_string()),
                GenericParam::Lifetime(it) => {
                    mentions_lifetime(&field.ty, &it.lifetime.ident.to_string())
                }
                GenericParam::Const(_) => true,
            })
        };
        let uses_all = shown.len() == row.fields.len() || row.generics.params.iter().all(is_used);
        (shown.is_empty() || !uses_all).then(|| match row.form {
            Form::Tuple => Member::from(row.fields.len()),
            Form::Named | Form::Rejected => Member::from(format_ident!("__marker")),
        })
    }

    /// A value of the view, from an expression for each field that it shows.
    pub(super) fn construct(
        self,
        row: &Row,
        value: impl Fn(&Field, Index) -> TokenStream,
    ) -> TokenStream {
        let fields = each_field(row, |field @ Field { member, .. }, place| {
            if self.shows(field) {
                let value = value(field, place);
                quote!(#member: #value,)
            } else if row.form == Form::Tuple {
                quote!(#member: (),)
            } else {
                TokenStream::new()
            }
        });
        let (name, marker) = (self.name(row), self.marker(row).into_iter());
        quote!(#name { #(#fields)* #(#marker: __soa::PhantomData)* })
    }

    fn field_type(self, row: &Row, field: &Field) -> TokenStream {
        let Row { library, lifetime, .. } = row;
        let mut ty = field.ty.clone();
        if mentions(&ty, "dyn") && ty.to_string().contains('*') {
            ty = quote!(#library::plumbing::Unchanged<#ty>);
        }
        match (&field.storage, self) {
            _ if !self.shows(field) => quote!(()),
            (Storage::Flattened, _) => {
                let alias = Ident::new(self.facts().0, field.span);
                let library = library.clone().into_iter().map(|mut token| {
                    token.set_span(token.span().located_at(field.span));
                    token
                });
                quote_spanned!(field.span=> #(#library)*::#alias<#lifetime, #ty>)
            }
            (_, Self::Ref | Self::HotRef) => quote!(&#lifetime #ty),
            (_, Self::Mut | Self::HotMut) => quote!(&#lifetime mut #ty),
            (Storage::Column { .. }, Self::Columns) => quote!(&#lifetime [#ty]),
            (Storage::Column { .. }, Self::ColumnsMut) => quote!(&#lifetime mut [#ty]),
            (Storage::Shared(_), Self::Columns) => quote!(#library::Strided<#lifetime, #ty>),
            (Storage::Shared(_), Self::ColumnsMut) => quote!(#library::StridedMut<#lifetime, #ty>),
        }
    }

    fn definition(self, row: &Row, header: &Header) -> TokenStream {
        let Row { visibility, lifetime, ty, .. } = row;
        let Header { declared, predicates, .. } = header;
        let fields = each_field(row, |field @ Field { docs, visibility, .. }, _| {
            let ty = self.field_type(row, field);
            match &field.member {
                Member::Unnamed(_) => quote!(#(#docs)* #visibility #ty,),
                Member::Named(_) if !self.shows(field) => TokenStream::new(),
                Member::Named(name) => {
                    let mut name = name.clone();
                    name.set_span(generated_at(name.span()));
                    quote!(#(#docs)* #visibility #name: #ty,)
                }
            }
        });
        let marker = self.marker(row).map(|member| {
            let marker = quote!(::core::marker::PhantomData<&#lifetime #ty>);
            match member {
                Member::Named(name) => quote!(#name: #marker),
                Member::Unnamed(_) => marker,
            }
        });
        let body = match row.form {
            Form::Tuple => quote!((#(#fields)* #marker) where #predicates;),
            Form::Named | Form::Rejected => quote!(where #predicates { #(#fields)* #marker }),
        };
        let summary = format!("{} `{}`, generated by `#[derive(Soa)]`.", self.facts().2, row.name);
        let non_exhaustive = row.non_exhaustive.then(|| quote!(#[non_exhaustive]));
        let name = self.name(row);
        quote! {
            #[doc = #summary]
            #[allow(dead_code)]
            #non_exhaustive
            #visibility struct #name<#lifetime, #declared> #body
        }
    }

    /// `Send` and `Sync` are spelled out so that they follow the row, and not its fields.
    fn std_impls(self, row: &Row, header: &Header) -> TokenStream {
        let Row { lifetime, ty, .. } = row;
        let Header { parameters, predicates, .. } = header;
        let view = self.ty(row, header);
        let (sendable, copy) = if self.is_mutable() {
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
}

/// Points at the user's token but counts as macro output, which most lints skip.
fn generated_at(span: Span) -> Span {
    Span::call_site().located_at(span)
}

pub(super) fn definitions(row: &Row, header: &Header) -> TokenStream {
    View::ALL.into_iter().map(|view| view.definition(row, header)).collect()
}

pub(super) fn impls(row: &Row, header: &Header) -> TokenStream {
    let Row { lifetime, ty, .. } = row;
    let Header { parameters, arguments, predicates, .. } = header;
    let aliases = View::ALL.map(View::alias);
    let types = View::ALL.map(|view| view.ty(row, header));
    let std_impls = View::ALL.map(|view| view.std_impls(row, header));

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
            Storage::Flattened => quote!(__soa::#nested::__pointers(self.#member, __lengths)),
            Storage::Column { .. } => quote!(__soa::#leaf(self.#member, __lengths)),
            // `from_columns`, the only caller, does not compile for a row with such a field.
            Storage::Shared(_) => quote!(__soa::null_mut()),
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
    let columns_method = |body: TokenStream| quote!(#[inline] fn __pointers(self, __lengths: &mut __soa::Lengths) #returns { #body });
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
