//! Builds the model from the derive's input.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::{
    Attribute, Data, DeriveInput, Error, Fields, GenericParam, Lifetime, Member, Meta, Result,
    Type, ext::IdentExt, parse_quote, spanned::Spanned,
};

use crate::derive::attributes::{self, FieldOptions};
use crate::derive::columns::{self, RowRules};
use crate::derive::model::{Field, Form, Row};
use crate::derive::{docs, flattening, grouping, lints};
use crate::tokens::{
    count_ident, generated_at, generated_ident, mentions, mentions_lifetime, replace_self, text,
};

/// Fails only on input that is no Rust item. Every other fault goes to `errors`.
pub(crate) fn row(tokens: TokenStream, errors: &mut Vec<Error>) -> Result<Row> {
    let tokens = grouping::make_visible(tokens);
    let mut input: DeriveInput = syn::parse2(tokens.clone())?;
    let name = generated_ident(&input.ident);
    lints::mark_parameters(&mut input.generics);
    let ty = {
        let (_, arguments, _) = input.generics.split_for_impl();
        quote!(#name #arguments)
    };
    let lifetime = unused_lifetime(&tokens);
    if mentions(&tokens, "Self") || count_ident(&tokens, &name) > 1 {
        input = syn::parse2(replace_self(tokens, &input.ident, &ty))?;
        lints::mark_parameters(&mut input.generics);
    }
    let allowed = lints::allowed_in(&input);

    let options = attributes::of_struct(&input.attrs, errors);
    for parameter in &mut input.generics.params {
        let attributes = match parameter {
            GenericParam::Lifetime(parameter) => &mut parameter.attrs,
            GenericParam::Type(parameter) => &mut parameter.attrs,
            GenericParam::Const(parameter) => &mut parameter.attrs,
        };
        attributes::forbid(&std::mem::take(attributes), errors);
    }
    let rules = RowRules::new(&input.attrs, &options, errors);
    let (form, mut fields) = fields(&input, rules.as_ref(), errors);
    if let Some(span) = options.listed.fields.filter(|_| form != Form::Rejected) {
        columns::check(&mut fields, span, errors);
    }
    // Only a last field can be unsized, and such a struct can be a row only where it is not.
    if let Some(Field { ty, .. }) = fields.last()
        && input.generics.type_params().any(|parameter| parameter.ident == text(ty.clone()))
    {
        input
            .generics
            .make_where_clause()
            .predicates
            .push(parse_quote!(#ty: ::core::marker::Sized));
    }
    let has = |name: &'static str| input.attrs.iter().filter(move |it| it.path().is_ident(name));
    let hidden = has("doc").any(|doc| is_hidden(&doc.meta)).then(|| quote!(#[doc(hidden)]));
    let mut row = Row {
        inherited: quote!(#allowed #hidden),
        prefix: options.prefix.unwrap_or_else(|| input.ident.unraw().to_string()),
        library: options.library.map_or_else(|| quote!(::soa_core), ToTokens::into_token_stream),
        checks: Vec::new(),
        listed: options.listed,
        denies_unknown_columns: rules.is_some_and(|it| it.denies_unknown),
        non_exhaustive: has("non_exhaustive").next().is_some(),
        packed: has("repr").any(|repr| mentions(&repr.to_token_stream(), "packed")),
        name,
        visibility: lints::mark_visibility(input.vis),
        generics: input.generics,
        ty,
        form,
        fields,
        lifetime,
    };
    flattening::add_checks(&mut row, errors);
    Ok(row)
}

fn fields(
    input: &DeriveInput,
    rules: Option<&RowRules>,
    errors: &mut Vec<Error>,
) -> (Form, Vec<Field>) {
    let (span, message) = match &input.data {
        Data::Struct(data) => {
            let form = match data.fields {
                Fields::Unnamed(_) => Form::Tuple,
                Fields::Named(_) | Fields::Unit => Form::Named,
            };
            let fields = data.fields.iter().zip(data.fields.members());
            let fields = fields.map(|(it, member)| field(it, member, input, rules, errors));
            return (form, fields.collect());
        }
        Data::Enum(data) => (
            data.enum_token.span,
            "`Soa` needs a struct, as an enum's variants have no columns in common: \
             make a struct of each variant, and keep a `SoaVec` for each",
        ),
        Data::Union(data) => (
            data.union_token.span,
            "`Soa` needs a struct, as a union's fields share their storage: \
             make the union a field of a struct, and derive `Soa` on that",
        ),
    };
    errors.push(Error::new(span, message));
    (Form::Rejected, Vec::new())
}

fn field(
    field: &syn::Field,
    member: Member,
    row: &DeriveInput,
    rules: Option<&RowRules>,
    errors: &mut Vec<Error>,
) -> Field {
    let docs = docs::for_views(&field.attrs, &row.ident.unraw());
    // A deprecated struct's fields are deprecated too.
    let deprecation = deprecation(&field.attrs).or_else(|| deprecation(&row.attrs));
    let FieldOptions { storage, mirror, constructor, column } =
        attributes::of_field(&field.attrs, errors);
    let stored = |mirror: Type| flattening::fill_in(mirror, &field.ty).into_token_stream();
    Field {
        column: columns::of_field(&field.attrs, &member, &column, rules, errors),
        member: lints::mark_member(member),
        visibility: lints::mark_visibility(field.vis.clone()),
        inherited: quote!(#docs #deprecation),
        ty: field.ty.to_token_stream(),
        span: generated_at(field.ty.span()),
        storage,
        constructor,
        stored: mirror
            .map_or_else(|| field.ty.to_token_stream(), |it| grouping::make_visible(stored(it))),
    }
}

fn deprecation(attributes: &[Attribute]) -> Option<&Attribute> {
    attributes.iter().find(|attribute| attribute.path().is_ident("deprecated"))
}

fn is_hidden(doc: &Meta) -> bool {
    matches!(doc, Meta::List(list) if mentions(&list.tokens, "hidden"))
}

fn unused_lifetime(tokens: &TokenStream) -> Lifetime {
    let mut name = String::from("a");
    while mentions_lifetime(tokens, &name) {
        name.push_str("_view");
    }
    Lifetime::new(&format!("'{name}"), Span::call_site())
}
