//! Works out which type's columns hold a flattened field, and checks that type in one place.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{Error, ExprPath, Generics, Ident, Lifetime, Type, Visibility};

use crate::derive::model::{Check, Row, Storage};
use crate::tokens::{has_macro, located_at, mentions_lifetime, starts_a_path};

/// Writes the field's type for each `_` in its mirror.
pub(crate) fn fill_in(mut mirror: Type, field: &Type) -> Type {
    struct FillIn<'a>(&'a Type);

    impl VisitMut for FillIn<'_> {
        fn visit_type_mut(&mut self, ty: &mut Type) {
            match ty {
                Type::Infer(_) => ty.clone_from(self.0),
                _ => visit_mut::visit_type_mut(self, ty),
            }
        }
    }

    FillIn(field).visit_type_mut(&mut mirror);
    mirror
}

pub(crate) fn add_checks(row: &mut Row, errors: &mut Vec<Error>) {
    for (place, field) in row.fields.iter_mut().enumerate().filter(|(_, it)| it.is_flattened()) {
        let (ty, stored, span) = (&field.ty, &field.stored, &field.span);
        let Uses { parameter, lifetime, unknown } = Uses::of(&quote!(#ty, #stored), &row.generics);
        let library = located_at(&row.library, *span);
        let check = if field.storage == Storage::Mirrored {
            // `SoaVec` is covariant, and another `F` may have another mirror. The alias below has
            // no generics, so it also refuses a parameter that a macro hides.
            if parameter || lifetime {
                let message = "a mirrored field cannot use the struct's generic parameters: \
                               give it a concrete type, or remove `flatten`";
                errors.push(Error::new(stored.span(), message));
                (field.storage, field.stored) = (Storage::Column { align: 1 }, ty.clone());
                continue;
            }
            if let Some(function) = &field.constructor {
                let marker = format_ident!("__Soa{}Field{place}From", row.prefix);
                let items = constructor(&marker, &row.visibility, function, stored, &library);
                row.checks.extend(items.map(|definition| Check::Aliased { definition }));
                field.stored =
                    quote!(<#stored as #library::__private::Components>::BuiltBy<#marker>);
            }
            let stored = &field.stored;
            quote_spanned!(*span=> #library::__private::can_mirror::<#stored, #ty>())
        } else if unknown || parameter && lifetime {
            // Left to the many errors: two bounds that differ only in a lifetime are ambiguous.
            continue;
        } else {
            let ty = with_static_lifetimes(ty, &row.generics);
            quote_spanned!(*span=> #library::__private::can_flatten::<#ty>())
        };
        if parameter {
            row.checks.push(Check::Assumed { predicate: quote!(#ty: #library::Soa), check });
        } else {
            let mut name = format_ident!("__Soa{}Field{place}", row.prefix);
            // A type parameter of that name would take the alias's place, unchecked.
            while row.generics.type_params().any(|it| it.ident.unraw() == name) {
                name = format_ident!("{name}_");
            }
            let lifetimes = row.generics.lifetimes().filter(|_| lifetime).map(|it| &it.lifetime);
            let alias = quote!(#name<#(#lifetimes),*>);
            let stored = &field.stored;
            let checked = quote!(#library::__private::Checked<#stored, { #check }>);
            row.checks.push(Check::Aliased { definition: quote!(type #alias = #checked;) });
            field.stored = alias;
        }
    }
}

/// A type called `marker`, through which `mirror` calls `function`. The row's views name it.
fn constructor(
    marker: &Ident,
    visibility: &Visibility,
    function: &ExprPath,
    mirror: &TokenStream,
    library: &TokenStream,
) -> [TokenStream; 2] {
    let components = quote!(<#mirror as #library::__private::Components>);
    let definition = quote! {
        #[doc(hidden)]
        #[derive(::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug)]
        #visibility struct #marker;
    };
    let call = quote! {
        impl #library::__private::Constructor<#mirror> for #marker {
            #[inline(always)]
            fn build(__soa_components: #components::Array) -> #components::Vector {
                #function(__soa_components)
            }
        }
    };
    [definition, call]
}

/// Which of the struct's generics a type uses.
struct Uses {
    /// A type or a constant.
    parameter: bool,
    lifetime: bool,
    /// A macro may hide either.
    unknown: bool,
}

impl Uses {
    fn of(ty: &TokenStream, generics: &Generics) -> Self {
        let types = generics.type_params().map(|it| &it.ident);
        let mut parameters = types.chain(generics.const_params().map(|it| &it.ident));
        let mut lifetimes = generics.lifetimes().map(|it| it.lifetime.ident.unraw().to_string());
        Self {
            parameter: parameters.any(|name| starts_a_path(ty, name)),
            lifetime: lifetimes.any(|name| mentions_lifetime(ty, &name)),
            unknown: has_macro(ty) && !generics.params.is_empty(),
        }
    }
}

/// A constant cannot name the struct's lifetimes.
fn with_static_lifetimes(ty: &TokenStream, generics: &Generics) -> TokenStream {
    struct MakeStatic<'a>(&'a Generics);

    impl VisitMut for MakeStatic<'_> {
        fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
            if self.0.lifetimes().any(|it| it.lifetime.ident.unraw() == lifetime.ident.unraw()) {
                *lifetime = Lifetime::new("'static", Span::call_site());
            }
        }
    }

    let mut ty: Type = syn::parse_quote!(#ty);
    MakeStatic(generics).visit_type_mut(&mut ty);
    ty.into_token_stream()
}
