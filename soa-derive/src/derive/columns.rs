//! Decides what the formats that store columns by name do with each field, from our attributes and
//! serde's. Where one of serde's would change what is stored, the user has to choose.

use std::collections::HashSet;

use proc_macro2::Span;
use syn::{Attribute, Error, LitStr, Member, ext::IdentExt};

use crate::derive::attributes::{ColumnOptions, StructOptions};
use crate::derive::model::{Fallback, Field, NamedColumn, Presence};
use crate::derive::serde_attributes::{self, Request};

/// What the attributes of a struct that lists `Fields` mean for each of its columns.
#[derive(Default)]
pub(crate) struct RowRules {
    pub(crate) denies_unknown: bool,
    fallback: Option<Fallback>,
    renames_all: Option<Error>,
}

impl RowRules {
    pub(crate) fn new(
        attributes: &[Attribute],
        options: &StructOptions,
        errors: &mut Vec<Error>,
    ) -> Option<Self> {
        options.listed.fields?;
        let mut rules = Self::default();
        for request in serde_attributes::of_struct(attributes) {
            match request {
                _ if options.ignore_serde => {}
                Request::Default(fallback) => rules.fallback = Some(fallback),
                Request::DenyUnknown => rules.denies_unknown = true,
                Request::Rename(error) => rules.renames_all = Some(error),
                Request::Refused(error) => errors.push(error),
                Request::Alias(_) => {}
            }
        }
        Some(rules)
    }
}

/// There are no `rules` if the row does not list `Fields`.
pub(crate) fn of_field(
    attributes: &[Attribute],
    member: &Member,
    options: &ColumnOptions,
    rules: Option<&RowRules>,
    errors: &mut Vec<Error>,
) -> NamedColumn {
    let own_name = match member {
        Member::Named(name) => name.unraw().to_string(),
        Member::Unnamed(place) => place.index.to_string(),
    };
    let name = options.rename.as_ref().map_or_else(|| own_name.clone(), LitStr::value);
    let Some(rules) = rules else {
        errors.extend(options.first.as_ref().map(|key| {
            let message = format!(
                "`{key}` applies only where columns are stored by name: add \
                 `#[soa(derive(Fields))]` to the struct, or remove it. By row, serde's attributes apply"
            );
            Error::new(key.span(), message)
        }));
        return NamedColumn { name, aliases: Vec::new(), presence: Presence::Required };
    };

    let is_written = !options.skip && !options.retired;
    let mut fallback = options.default.then_some(Fallback::Field(None));
    let mut renamed = rules.renames_all.clone().filter(|_| !options.ignore_serde);
    let mut aliases = Vec::new();
    for request in serde_attributes::of_field(attributes) {
        match request {
            _ if options.ignore_serde => {}
            Request::Default(own) => fallback = Some(own),
            Request::Alias(alias) => aliases.push(alias),
            Request::Rename(error) => renamed = Some(error),
            Request::Refused(error) if is_written => errors.push(error),
            Request::Refused(_) | Request::DenyUnknown => {}
        }
    }
    match renamed {
        // Files from before serde's attributes counted have the field's own name.
        Some(_) if options.rename.is_some() => aliases.push(own_name),
        // The compiler prints the struct's error once, however many fields repeat it.
        Some(error) if is_written => errors.push(error),
        _ => {}
    }
    let fallback = fallback.or_else(|| rules.fallback.clone());
    let presence = match fallback {
        _ if options.skip => Presence::Skipped(fallback.unwrap_or(Fallback::Field(None))),
        _ if options.retired => Presence::Retired(fallback.unwrap_or(Fallback::Field(None))),
        Some(fallback) => Presence::Defaulted(fallback),
        None => Presence::Required,
    };
    NamedColumn { name, aliases, presence }
}

/// Checks the columns against each other. A name wins over an alias, and an alias over later ones.
pub(crate) fn check(fields: &mut [Field], listed_at: Span, errors: &mut Vec<Error>) {
    let is_written =
        |it: &Field| matches!(it.column.presence, Presence::Required | Presence::Defaulted(_));
    if !fields.iter().any(is_written) {
        let message = "with no column to count the rows, they would be lost: \
                       add a field, or remove `Fields`";
        errors.push(Error::new(listed_at, message));
    }
    let listed = fields.iter_mut().filter(|it| !matches!(it.column.presence, Presence::Skipped(_)));
    let (mut listed, mut taken) = (Vec::from_iter(listed), HashSet::new());
    for Field { column: NamedColumn { name, .. }, span, .. } in &listed {
        if !taken.insert(name.clone()) {
            let message = format!("two columns are named `{name}`: give one another `rename`");
            errors.push(Error::new(*span, message));
        }
    }
    for field in &mut listed {
        field.column.aliases.retain(|alias| taken.insert(alias.clone()));
    }
}
