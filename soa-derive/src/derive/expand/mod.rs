//! Turns the model into code.
//!
//! Everything but the views stands in an unnamed `const`, where `__soa` is soa-core's `__private`.
//! Generated names start with two underscores, because a user's type or constant of the same name
//! would capture them. No call uses method syntax, which a user's trait could capture.

mod agreement;
pub(super) mod as_row;
mod checks;
mod listing;
mod pointers;
mod records;
mod traits;
mod view_impls;
mod views;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::Index;

use crate::derive::model::{Check, Field, Row};

pub(crate) fn row(row: &Row) -> TokenStream {
    let header = Header::new(row);
    let Row { library, inherited, .. } = row;
    let definitions = views::definitions(row, &header);
    let view_impls = view_impls::expand(row, &header);
    let pointers = pointers::expand(row, &header);
    let traits = traits::expand(row, &header);
    let as_row = as_row::expand(row, &header);
    let listing = listing::expand(row, &header);
    let (aliases, assertions) = (checks::aliases(row), checks::assertions(row));
    let agreement = agreement::expand(row, &header);
    quote! {
        #aliases
        #definitions
        #inherited
        const _: () = {
            use #library::__private as __soa;
            #assertions
            #agreement
            #pointers
            #view_impls
            #traits
            #as_row
            #listing
        };
    }
}

/// The pieces of the struct's generics. Each list ends in a comma unless it is empty.
struct Header {
    /// The parameters as a type declares them, with their defaults.
    declared: TokenStream,
    /// The parameters as an `impl` declares them.
    parameters: TokenStream,
    arguments: TokenStream,
    predicates: TokenStream,
}

impl Header {
    fn new(row: &Row) -> Self {
        let (parameters, arguments, clause) = row.generics.split_for_impl();
        let declared = row.generics.params.iter();
        let predicates = clause.into_iter().flat_map(|clause| &clause.predicates);
        let assumed = row.checks.iter().filter_map(|check| match check {
            Check::Assumed { predicate, .. } => Some(predicate),
            Check::Aliased { .. } => None,
        });
        Self {
            declared: quote!(#(#declared,)*),
            parameters: without_brackets(&parameters),
            arguments: without_brackets(&arguments),
            predicates: quote!(#(#predicates,)* #(#assumed,)*),
        }
    }
}

fn without_brackets(generics: &impl ToTokens) -> TokenStream {
    let tokens = Vec::from_iter(generics.to_token_stream());
    match tokens.as_slice() {
        [_, list @ .., last, _] if crate::tokens::is_punct(Some(last), ',') => quote!(#(#list)*,),
        [_, list @ .., _] => quote!(#(#list)*,),
        _ => TokenStream::new(),
    }
}

/// One piece of code for each field, given the field and its place among the row's pointers.
fn each_field(row: &Row, code: impl Fn(&Field, Index) -> TokenStream) -> Vec<TokenStream> {
    let fields = row.fields.iter().enumerate();
    fields.map(|(place, field)| code(field, Index::from(place))).collect()
}

/// The marker field of a hidden tuple struct, which uses the generics that its other fields may
/// not.
fn marker_type(row: &Row) -> Option<TokenStream> {
    let ty = &row.ty;
    (!row.generics.params.is_empty()).then(|| quote!(__soa::PhantomData<fn() -> #ty>))
}

/// A value of the row's pointers, from an expression for each field.
fn pointers_from(row: &Row, code: impl Fn(&Field, Index) -> TokenStream) -> TokenStream {
    let values = each_field(row, code);
    let marker = marker_type(row).map(|_| quote!(__soa::PhantomData));
    quote!(__SoaPointers(#(#values,)* #marker))
}
