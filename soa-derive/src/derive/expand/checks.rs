//! Items that fail to compile where a field breaks a rule.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use crate::derive::model::{Check, Field, Row, Storage};

/// The aliases that the views name, so they stand beside those.
pub(super) fn aliases(row: &Row) -> TokenStream {
    let inherited = &row.inherited;
    let aliases = row.checks.iter().filter_map(|check| match check {
        Check::Aliased { definition } => Some(quote!(#inherited #definition)),
        Check::Assumed { .. } => None,
    });
    aliases.collect()
}

pub(super) fn assertions(row: &Row) -> TokenStream {
    let mirrored = row.fields.iter().filter(|field| field.storage == Storage::Mirrored);
    let sizes = mirrored.map(|Field { stored, span, .. }| {
        let message = "a zero-sized field needs a zero-sized mirror: remove `flatten`";
        quote_spanned! {*span=>
            const _: () = __soa::assert!(__soa::mirror_fits::<#stored>(), #message);
        }
    });
    let (ty, (parameters, _, clause)) = (&row.ty, row.generics.split_for_impl());
    let assumptions = row.checks.iter().filter_map(|check| match check {
        Check::Assumed { check, .. } => {
            // Not a generic function, whose bounds Clippy holds to other rules than a struct's.
            Some(quote! {
                const _: () = {
                    trait __Check { fn check(); }
                    impl #parameters __Check for #ty #clause { fn check() { let _ = #check; } }
                };
            })
        }
        Check::Aliased { .. } => None,
    });
    sizes.chain(assumptions).collect()
}
