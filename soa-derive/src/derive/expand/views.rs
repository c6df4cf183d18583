//! The six view structs.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::{GenericParam, Index, Member};

use super::{Header, each_field};
use crate::derive::model::{Field, Form, Row, Storage};
use crate::tokens::{has_macro, located_at, mentions, mentions_lifetime, starts_a_path, text};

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

    pub(super) fn alias(self) -> Ident {
        Ident::new(self.facts().0, Span::call_site())
    }

    pub(super) fn constructor(self) -> Ident {
        Ident::new(self.facts().1, Span::call_site())
    }

    pub(super) fn name(self, row: &Row) -> Ident {
        format_ident!("{}{}", row.prefix, self.facts().0, span = row.name.span())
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

    pub(super) fn shows(self, field: &Field) -> bool {
        !(matches!(self, Self::HotRef | Self::HotMut) && field.is_cold())
    }

    /// The name of the hidden field that a view needs if the others leave a generic unused.
    fn marker(self, row: &Row) -> Option<Member> {
        let shown = Vec::from_iter(row.fields.iter().filter(|field| self.shows(field)));
        let is_used = |parameter: &GenericParam| {
            shown.iter().any(|field| match parameter {
                GenericParam::Type(it) => starts_a_path(&field.ty, &it.ident),
                GenericParam::Lifetime(it) => {
                    mentions_lifetime(&field.ty, &it.lifetime.ident.unraw().to_string())
                }
                GenericParam::Const(_) => true,
            })
        };
        let uses_all = shown.len() == row.fields.len() || row.generics.params.iter().all(is_used);
        (shown.is_empty() || !uses_all).then(|| match row.form {
            Form::Tuple => Member::from(row.fields.len()),
            Form::Named | Form::Rejected => Member::from(format_ident!("__soa_marker")),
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
        let library = &row.library;
        let mut ty = field.stored.clone();
        // Clippy objects to an `&Option<&T>`, even in macro output.
        let upsets_clippy =
            matches!(self, Self::Ref | Self::HotRef) && text(ty.clone()).contains("Option<&");
        if upsets_clippy
            || has_macro(&ty)
            || mentions(&ty, "dyn") && (mentions(&ty, "as") || ty.to_string().contains('*'))
        {
            ty = quote!(#library::__private::Unchanged<#ty>);
        }
        self.borrow_of(row, field, &ty)
    }

    /// The type that the view has for `field`, if that is stored as a `ty`.
    pub(super) fn borrow_of(self, row: &Row, field: &Field, ty: &TokenStream) -> TokenStream {
        let Row { library, lifetime, .. } = row;
        match (&field.storage, self) {
            _ if !self.shows(field) => quote!(()),
            (Storage::Flattened | Storage::Mirrored, _) => {
                let alias = Ident::new(self.facts().0, field.span);
                let library = located_at(library, field.span);
                quote_spanned!(field.span=> #library::#alias<#lifetime, #ty>)
            }
            (_, Self::Ref | Self::HotRef) => quote!(&#lifetime #ty),
            (_, Self::Mut | Self::HotMut) => quote!(&#lifetime mut #ty),
            (Storage::Column { .. }, Self::Columns) => quote!(&#lifetime [#ty]),
            (Storage::Column { .. }, Self::ColumnsMut) => quote!(&#lifetime mut [#ty]),
            (Storage::InRecord(_), Self::Columns) => quote!(#library::Strided<#lifetime, #ty>),
            (Storage::InRecord(_), Self::ColumnsMut) => {
                quote!(#library::StridedMut<#lifetime, #ty>)
            }
        }
    }

    fn definition(self, row: &Row, header: &Header) -> TokenStream {
        let Row { visibility, lifetime, ty, inherited, .. } = row;
        let Header { declared, predicates, .. } = header;
        // The compiler infers this from most fields, but not from one such as `fn(T::View<'_>)`.
        let outlives = (!declared.is_empty()).then(|| quote!(#ty: #lifetime));
        let fields = each_field(row, |field @ Field { inherited, visibility, .. }, _| {
            let ty = self.field_type(row, field);
            match &field.member {
                Member::Unnamed(_) => quote!(#inherited #visibility #ty,),
                Member::Named(_) if !self.shows(field) => TokenStream::new(),
                Member::Named(name) => quote!(#inherited #visibility #name: #ty,),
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
            Form::Tuple => quote!((#(#fields)* #marker) where #predicates #outlives;),
            Form::Named | Form::Rejected => {
                quote!(where #predicates #outlives { #(#fields)* #marker })
            }
        };
        let summary =
            format!("{} `{}`, generated by `#[derive(Soa)]`.", self.facts().2, row.name.unraw());
        let non_exhaustive = row.non_exhaustive.then(|| quote!(#[non_exhaustive]));
        let name = self.name(row);
        quote! {
            #[doc = #summary]
            #inherited
            #non_exhaustive
            #visibility struct #name<#lifetime, #declared> #body
        }
    }
}

pub(super) fn definitions(row: &Row, header: &Header) -> TokenStream {
    View::ALL.into_iter().map(|view| view.definition(row, header)).collect()
}
