//! Builds the model from the derive's input.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::{
    Attribute, Data, DeriveInput, Error, Expr, Fields, GenericParam, Ident, Lifetime, Lit, LitStr,
    Member, Meta, MetaList, Result, ext::IdentExt, parse_quote, spanned::Spanned,
};

use crate::derive::attributes::{self, FieldOptions};
use crate::derive::flattening;
use crate::derive::model::{Field, Form, Row};
use crate::tokens::{mentions, mentions_lifetime, replace_self};

/// Fails only on input that is no Rust item. Every other fault goes to `errors`.
pub(crate) fn row(tokens: TokenStream, errors: &mut Vec<Error>) -> Result<Row> {
    let mut input: DeriveInput = syn::parse2(tokens.clone())?;
    let ty = {
        let (name, (_, arguments, _)) = (&input.ident, input.generics.split_for_impl());
        quote!(#name #arguments)
    };
    let lifetime = unused_lifetime(&tokens);
    let mut inherited = Vec::from_iter(allowed(&input.attrs));
    if mentions(&tokens, "deprecated") {
        inherited.push(parse_quote!(#[allow(deprecated)]));
    }
    if mentions(&tokens, "Self") {
        input = syn::parse2(replace_self(tokens, &ty))?;
    }

    let options = attributes::of_struct(&input.attrs, errors);
    for parameter in &mut input.generics.params {
        let attributes = match parameter {
            GenericParam::Lifetime(parameter) => &mut parameter.attrs,
            GenericParam::Type(parameter) => &mut parameter.attrs,
            GenericParam::Const(parameter) => &mut parameter.attrs,
        };
        attributes::forbid(&std::mem::take(attributes), errors);
    }
    let (form, fields) = fields(&input, errors);
    // Only a last field can be unsized, and such a struct can be a row only where it is not.
    if let Some(Field { ty, .. }) = fields.last()
        && input.generics.type_params().any(|parameter| parameter.ident == ty.to_string())
    {
        input
            .generics
            .make_where_clause()
            .predicates
            .push(parse_quote!(#ty: ::core::marker::Sized));
    }
    let has = |name: &'static str| input.attrs.iter().filter(move |it| it.path().is_ident(name));
    inherited.extend(has("doc").filter(|doc| mentions(&doc.to_token_stream(), "hidden")).cloned());
    let mut row = Row {
        inherited,
        prefix: options.prefix.unwrap_or_else(|| input.ident.unraw().to_string()),
        library: options.library.map_or_else(|| quote!(::soa_core), ToTokens::into_token_stream),
        checks: Vec::new(),
        listed: options.listed,
        non_exhaustive: has("non_exhaustive").next().is_some(),
        packed: has("repr").any(|repr| mentions(&repr.to_token_stream(), "packed")),
        name: input.ident,
        visibility: input.vis,
        generics: input.generics,
        ty,
        form,
        fields,
        lifetime,
    };
    flattening::add_checks(&mut row, errors);
    Ok(row)
}

fn fields(input: &DeriveInput, errors: &mut Vec<Error>) -> (Form, Vec<Field>) {
    let (span, message) = match &input.data {
        Data::Struct(data) => {
            let form = match data.fields {
                Fields::Unnamed(_) => Form::Tuple,
                Fields::Named(_) | Fields::Unit => Form::Named,
            };
            let fields = data.fields.iter().zip(data.fields.members());
            let fields = fields.map(|(it, member)| field(it, member, &input.ident, errors));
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

fn field(field: &syn::Field, member: Member, row: &Ident, errors: &mut Vec<Error>) -> Field {
    let docs = field.attrs.iter().filter(|attribute| attribute.path().is_ident("doc"));
    let FieldOptions { storage, mirror } = attributes::of_field(&field.attrs, errors);
    let stored = mirror.map_or_else(|| field.ty.clone(), |it| flattening::fill_in(it, &field.ty));
    Field {
        member,
        visibility: field.vis.clone(),
        inherited: docs.map(|doc| relink(doc.clone(), row)).chain(allowed(&field.attrs)).collect(),
        ty: field.ty.to_token_stream(),
        span: field.ty.span(),
        storage,
        stored: stored.into_token_stream(),
    }
}

/// An `expect` becomes an `allow`, because generated code may not raise the lint.
fn allowed(attributes: &[Attribute]) -> impl Iterator<Item = Attribute> {
    attributes.iter().filter_map(|attribute| match &attribute.meta {
        Meta::List(MetaList { path, tokens, .. })
            if path.is_ident("allow") || path.is_ident("expect") =>
        {
            Some(parse_quote!(#[allow(#tokens)]))
        }
        _ => None,
    })
}

/// Keeps a doc link to `Self::item` pointing at the row when it is copied to a view.
fn relink(mut doc: Attribute, row: &Ident) -> Attribute {
    if let Meta::NameValue(pair) = &mut doc.meta
        && let Expr::Lit(literal) = &mut pair.value
        && let Lit::Str(text) = &mut literal.lit
        && text.value().contains("Self::")
    {
        *text = LitStr::new(&text.value().replace("Self::", &format!("{row}::")), text.span());
    }
    doc
}

fn unused_lifetime(tokens: &TokenStream) -> Lifetime {
    let mut name = String::from("a");
    while mentions_lifetime(tokens, &name) {
        name.push_str("_view");
    }
    Lifetime::new(&format!("'{name}"), Span::call_site())
}
