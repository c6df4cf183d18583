//! Sorts serde's attributes by what they mean for columns. One that is not known here is refused, so
//! that no attribute that serde gains can be bypassed in silence. serde reports bad syntax itself.

use proc_macro2::TokenTree;
use quote::ToTokens;
use syn::{Attribute, Error, ExprPath, LitStr, Meta};

use crate::derive::attributes::{Entry, split_at_commas};
use crate::derive::model::Fallback;
use crate::tokens::mentions;

/// What one attribute asks of the columns. Those that ask nothing are left out.
pub(crate) enum Request {
    Default(Fallback),
    Alias(String),
    DenyUnknown,
    /// Other names. The error is for a column whose name the user has not settled.
    Rename(Error),
    Refused(Error),
}

pub(crate) fn of_struct(attributes: &[Attribute]) -> Vec<Request> {
    let requests = entries(attributes).filter_map(|entry| {
        let key = entry.key.to_string();
        Some(match key.as_str() {
            // These concern the row as a value of its own, which columns never hold.
            "bound" | "crate" | "expecting" | "rename" | "transparent" => return None,
            // For a field's name, serde takes these to change nothing.
            "rename_all" if ["snake_case", "lowercase"].contains(&text(&entry).as_str()) => {
                return None;
            }
            "default" => Request::Default(Fallback::Row(function(&entry))),
            "deny_unknown_fields" => Request::DenyUnknown,
            "rename_all" => Request::Rename(entry.error(
                "serde's `rename_all` does not name columns: write `#[soa(ignore_serde)]` on the \
                 struct to keep the fields' own names, or `#[soa(rename = \"name\")]` on each field",
            )),
            _ => Request::Refused(entry.error(&on_struct(&format!("serde's `{key}`")))),
        })
    });
    // Below the derive, this macro has not yet put its attributes on the fields.
    let applied = named(attributes, "apply").filter(|attribute| {
        ["serde", "serde_as"].iter().any(|it| mentions(&attribute.to_token_stream(), it))
    });
    let message = "serde_with's `apply` hides serde attributes from the columns: \
                   move it above `#[derive(Soa)]`, or write `#[soa(ignore_serde)]` on the struct";
    requests.chain(applied.map(|it| Request::Refused(Error::new_spanned(it, message)))).collect()
}

pub(crate) fn of_field(attributes: &[Attribute]) -> Vec<Request> {
    let requests = entries(attributes).filter_map(|entry| {
        let key = entry.key.to_string();
        Some(match key.as_str() {
            "borrow" | "bound" => return None,
            // A column has a value for each row, and an empty one gives nothing away.
            "skip_serializing_if" if tests_for_empty(&entry) => return None,
            "default" => Request::Default(Fallback::Field(function(&entry))),
            "alias" => Request::Alias(text(&entry)),
            "rename" => Request::Rename(entry.error(
                "serde's `rename` does not name a column: write `#[soa(rename = \"name\")]` too, \
                 or `#[soa(ignore_serde)]` to keep the field's own name",
            )),
            "skip" | "skip_serializing" | "skip_deserializing" | "skip_serializing_if" => {
                Request::Refused(entry.error(&format!(
                    "serde's `{key}` does not apply to a column: write `#[soa(skip)]` to leave it \
                     out, `#[soa(retired)]` if files in a format without names, such as postcard, \
                     already hold it, or `#[soa(ignore_serde)]` to store it"
                )))
            }
            "flatten" => Request::Refused(entry.error(
                "serde's `flatten` does not apply to a column: write `#[soa(ignore_serde)]` to \
                 store the field under its own name, or `#[soa(skip)]` to leave it out",
            )),
            _ => Request::Refused(entry.error(&on_field(&format!("serde's `{key}`")))),
        })
    });
    // Above the derive, that macro has added a `#[serde(..)]`, and one error is enough.
    let is_expanded = entries(attributes).any(|entry| entry.key.to_string().ends_with("with"));
    let converted = named(attributes, "serde_as").filter(|_| !is_expanded);
    let refuse = |it| Request::Refused(Error::new_spanned(it, on_field("`serde_as`")));
    requests.chain(converted.map(refuse)).collect()
}

fn on_struct(attribute: &str) -> String {
    format!(
        "{attribute} does not apply to columns, which are stored field by field: write \
         `#[soa(ignore_serde)]` on the struct to store them without it, or remove `Fields`"
    )
}

fn on_field(attribute: &str) -> String {
    format!(
        "{attribute} does not run on a column: give the field a type whose own serde impls do \
         that, or write `#[soa(ignore_serde)]` to store the field without it"
    )
}

fn named<'a>(attributes: &'a [Attribute], name: &'a str) -> impl Iterator<Item = &'a Attribute> {
    attributes.iter().filter(move |it| it.path().segments.last().is_some_and(|it| it.ident == name))
}

pub(crate) fn entries(attributes: &[Attribute]) -> impl Iterator<Item = Entry> {
    let items = named(attributes, "serde").flat_map(|attribute| match &attribute.meta {
        Meta::List(list) => split_at_commas(list.tokens.clone()),
        _ => Vec::new(),
    });
    items.filter_map(|tokens| match tokens.split_first()? {
        (TokenTree::Ident(key), rest) => Some(Entry { key: key.clone(), rest: rest.to_vec() }),
        _ => None,
    })
}

fn text(entry: &Entry) -> String {
    entry.value::<LitStr>("").map(|it| it.value()).unwrap_or_default()
}

fn function(entry: &Entry) -> Option<ExprPath> {
    entry.quoted("").ok()
}

fn tests_for_empty(entry: &Entry) -> bool {
    let name = function(entry).and_then(|it| Some(it.path.segments.last()?.ident.to_string()));
    matches!(name.as_deref(), Some("is_none" | "is_empty"))
}
