//! Reads `#[soa(..)]`. Each fault is recorded at its own token, and reading goes on.

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::{Parse, ParseStream, Parser};
use syn::{
    Attribute, Error, ExprPath, Ident, LitInt, LitStr, Meta, Path, Result, Token, Type,
    ext::IdentExt,
};

use crate::derive::model::{Listed, Record, Storage};
use crate::tokens::{is_punct, without_invisible_groups};

const LAYOUT_KEYS: [&str; 4] = ["cold", "group", "flatten", "align"];
const COLUMN_KEYS: [&str; 5] = ["skip", "retired", "default", "rename", "ignore_serde"];
const STRUCT_KEYS: [&str; 3] = ["derive", "prefix", "crate"];
const FIELD_FORMS: &str = "`cold`, `group = \"name\"`, `flatten`, `flatten = Xyz<_>`, \
    `align = 64`, `skip`, `retired`, `default`, `rename = \"name\"` or `ignore_serde`";
const STRUCT_FORMS: &str =
    "`derive(..)`, `prefix = \"Name\"`, `crate = \"path\"` or `ignore_serde`";
/// The largest alignment that Rust allows a type.
const MAX_ALIGN: u32 = 1 << 29;

#[derive(Default)]
pub(crate) struct StructOptions {
    pub(crate) listed: Listed,
    pub(crate) prefix: Option<String>,
    pub(crate) library: Option<Path>,
    pub(crate) ignore_serde: bool,
}

pub(crate) fn of_struct(attributes: &[Attribute], errors: &mut Vec<Error>) -> StructOptions {
    let mut options = StructOptions::default();
    for entry in entries(attributes, STRUCT_FORMS, errors) {
        let outcome = match entry.key.to_string().as_str() {
            "derive" => list_traits(&entry, &mut options.listed, errors),
            "prefix" if options.prefix.is_some() => Err(entry.repeated()),
            "crate" if options.library.is_some() => Err(entry.repeated()),
            "prefix" => entry
                .quoted::<Ident>("write `prefix = \"Name\"`, with an identifier in the quotes")
                .map(|prefix| options.prefix = Some(prefix.unraw().to_string())),
            "crate" => library(&entry).map(|path| options.library = Some(path)),
            "ignore_serde" => entry.flag(&mut options.ignore_serde),
            key if key == "from" || LAYOUT_KEYS.contains(&key) || COLUMN_KEYS.contains(&key) => {
                Err(entry.error(&format!("`{key}` goes on a field: move it above one")))
            }
            key => Err(entry
                .error(&format!("unknown attribute `{key}`: on a struct, write {STRUCT_FORMS}"))),
        };
        errors.extend(outcome.err());
    }
    options
}

pub(crate) struct FieldOptions {
    pub(crate) storage: Storage,
    pub(crate) mirror: Option<Type>,
    /// The function that builds the field from its mirror's components.
    pub(crate) constructor: Option<ExprPath>,
    pub(crate) column: ColumnOptions,
}

/// The attributes for the formats that store columns by name.
#[derive(Default)]
pub(crate) struct ColumnOptions {
    /// The first of them, for an error to point at.
    pub(crate) first: Option<Ident>,
    pub(crate) skip: bool,
    pub(crate) retired: bool,
    pub(crate) default: bool,
    pub(crate) rename: Option<LitStr>,
    pub(crate) ignore_serde: bool,
}

pub(crate) fn of_field(attributes: &[Attribute], errors: &mut Vec<Error>) -> FieldOptions {
    let mut options = FieldOptions {
        storage: Storage::Column { align: 1 },
        mirror: None,
        constructor: None,
        column: ColumnOptions::default(),
    };
    let mut chosen: Option<Ident> = None;
    for entry in entries(attributes, FIELD_FORMS, errors) {
        let key = entry.key.to_string();
        let outcome =
            match &chosen {
                _ if STRUCT_KEYS.contains(&key.as_str()) => {
                    Err(entry.error(&format!("`{key}` goes on the struct: move it above `struct`")))
                }
                _ if key == "from" && options.constructor.is_some() => Err(entry.repeated()),
                _ if key == "from" => entry
                    .value("write `from = Quat::from_array`, with a function's path and no quotes")
                    .map(|function| options.constructor = Some(function)),
                _ if COLUMN_KEYS.contains(&key.as_str()) => column(&entry, &mut options.column),
                _ if !LAYOUT_KEYS.contains(&key.as_str()) => Err(entry
                    .error(&format!("unknown attribute `{key}`: on a field, write {FIELD_FORMS}"))),
                Some(first) if *first == key => Err(entry.repeated()),
                Some(first) => Err(entry.error(&format!(
                    "a field takes one layout attribute: remove `{key}` or `{first}`"
                ))),
                None => {
                    chosen = Some(entry.key.clone());
                    layout(&entry, &mut options.mirror).map(|layout| options.storage = layout)
                }
            };
        errors.extend(outcome.err());
    }
    if let Some(function) = options.constructor.take_if(|_| options.mirror.is_none()) {
        let message = "`from` needs a mirror: add `flatten = Xyzw<_>`, or `Xy` or `Xyz`";
        errors.push(Error::new_spanned(function, message));
    }
    options
}

/// A variant's `rename`, and whether it has `ignore_serde`.
pub(crate) fn of_variant(
    attributes: &[Attribute],
    errors: &mut Vec<Error>,
) -> (Option<LitStr>, bool) {
    let forms = "`rename = \"name\"` or `ignore_serde`";
    let mut options = ColumnOptions::default();
    for entry in entries(attributes, forms, errors) {
        let outcome = match entry.key.to_string().as_str() {
            "rename" | "ignore_serde" => column(&entry, &mut options),
            key => {
                Err(entry.error(&format!("unknown attribute `{key}`: on a variant, write {forms}")))
            }
        };
        errors.extend(outcome.err());
    }
    (options.rename, options.ignore_serde)
}

/// Reports every `#[soa(..)]` in a place that takes none.
pub(crate) fn forbid(attributes: &[Attribute], errors: &mut Vec<Error>) {
    let message = "`#[soa(..)]` goes on the struct or on a field: move it there";
    errors.extend(ours(attributes).map(|attribute| Error::new_spanned(attribute, message)));
}

/// `$crate` only works outside quotes.
fn library(entry: &Entry) -> Result<Path> {
    let help = "write `crate = \"path\"` with the path to soa-core, \
                or in a macro `crate = $crate::path` with no quotes";
    entry.value(help).or_else(|_| entry.quoted(help))
}

fn layout(entry: &Entry, mirror: &mut Option<Type>) -> Result<Storage> {
    match entry.key.to_string().as_str() {
        "cold" => entry.bare().map(|()| Storage::InRecord(Record::Cold)),
        "flatten" if entry.rest.is_empty() => Ok(Storage::Flattened),
        "flatten" => {
            let help = "write `flatten`, or `flatten = Xyz<_>` with a mirror type and no quotes";
            *mirror = Some(entry.value(help)?);
            Ok(Storage::Mirrored)
        }
        "group" => {
            let name: LitStr = entry.value("write `group = \"name\"`, with the name in quotes")?;
            Ok(Storage::InRecord(Record::Group(name.value())))
        }
        _ => {
            let help = "`align` takes a power of two, up to 2^29: write `align = 64`, for example";
            let literal: LitInt = entry.value(help)?;
            match literal.base10_parse::<u32>() {
                Ok(align) if align.is_power_of_two() && align <= MAX_ALIGN => {
                    Ok(Storage::Column { align })
                }
                _ => Err(Error::new(literal.span(), help)),
            }
        }
    }
}

fn column(entry: &Entry, options: &mut ColumnOptions) -> Result<()> {
    options.first.get_or_insert_with(|| entry.key.clone());
    match entry.key.to_string().as_str() {
        "skip" => entry.flag(&mut options.skip)?,
        "retired" => entry.flag(&mut options.retired)?,
        "default" => entry.flag(&mut options.default)?,
        "ignore_serde" => entry.flag(&mut options.ignore_serde)?,
        _ if options.rename.is_some() => return Err(entry.repeated()),
        _ => {
            options.rename =
                Some(entry.value("write `rename = \"name\"`, with the name in quotes")?)
        }
    }
    if options.skip && options.retired {
        options.retired = false;
        return Err(entry.error("a retired field is skipped already: remove `skip` or `retired`"));
    }
    Ok(())
}

fn list_traits(entry: &Entry, listed: &mut Listed, errors: &mut Vec<Error>) -> Result<()> {
    let list = match entry.rest.as_slice() {
        [TokenTree::Group(list)] if list.delimiter() == Delimiter::Parenthesis => list.stream(),
        _ => {
            return Err(entry
                .error("write `derive(AsRow, Clone, Debug, Fields, PartialEq)`, or some of them"));
        }
    };
    for path in split_at_commas(list) {
        let (name, span) = match path.last() {
            Some(last) => (last.to_string(), last.span()),
            None => continue,
        };
        let path = TokenStream::from_iter(path);
        let slot = match (syn::parse2::<Path>(path.clone()).is_ok(), name.as_str()) {
            (true, "AsRow") => &mut listed.as_row,
            (true, "Clone") => &mut listed.clone,
            (true, "Debug") => &mut listed.debug,
            (true, "Fields") => &mut listed.fields,
            (true, "PartialEq") => &mut listed.partial_eq,
            _ => {
                let message = "only `AsRow`, `Clone`, `Debug`, `Fields` and `PartialEq` can be listed \
                               here: derive other traits on the struct itself";
                errors.push(Error::new_spanned(path, message));
                continue;
            }
        };
        if slot.replace(span).is_some() {
            errors.push(Error::new(span, format!("`{name}` is listed twice: remove one")));
        }
    }
    Ok(())
}

/// One comma-separated item of a `#[soa(..)]` or a `#[serde(..)]`.
pub(crate) struct Entry {
    pub(crate) key: Ident,
    pub(crate) rest: Vec<TokenTree>,
}

impl Entry {
    pub(crate) fn error(&self, message: &str) -> Error {
        Error::new(self.key.span(), message)
    }

    fn repeated(&self) -> Error {
        self.error(&format!("`{}` is given twice: remove one", self.key))
    }

    fn bare(&self) -> Result<()> {
        match self.rest.first() {
            None => Ok(()),
            Some(extra) => {
                let message = format!("`{0}` takes no value: write `#[soa({0})]`", self.key);
                Err(Error::new(extra.span(), message))
            }
        }
    }

    /// Sets the flag of a key that takes no value.
    fn flag(&self, flag: &mut bool) -> Result<()> {
        match std::mem::replace(flag, true) {
            true => Err(self.repeated()),
            false => self.bare(),
        }
    }

    /// The value in `key = value`.
    pub(crate) fn value<T: Parse>(&self, help: &str) -> Result<T> {
        match self.rest.as_slice() {
            [equals, value @ ..] if is_punct(Some(equals), '=') && !value.is_empty() => {
                let value = TokenStream::from_iter(value.iter().cloned());
                syn::parse2(value.clone()).map_err(|_| Error::new_spanned(value, help))
            }
            _ => Err(self.error(help)),
        }
    }

    /// What stands inside the quotes in `key = "value"`.
    pub(crate) fn quoted<T: Parse>(&self, help: &str) -> Result<T> {
        let literal: LitStr = self.value(help)?;
        literal.parse().map_err(|_| Error::new(literal.span(), help))
    }
}

fn ours(attributes: &[Attribute]) -> impl Iterator<Item = &Attribute> {
    attributes.iter().filter(|attribute| attribute.path().is_ident("soa"))
}

fn entries(attributes: &[Attribute], forms: &str, errors: &mut Vec<Error>) -> Vec<Entry> {
    let help = format!("write `#[soa(..)]` with {forms}");
    let mut entries = Vec::new();
    for attribute in ours(attributes) {
        let Meta::List(list) = &attribute.meta else {
            errors.push(Error::new_spanned(attribute.meta.to_token_stream(), &help));
            continue;
        };
        for tokens in split_at_commas(list.tokens.clone()) {
            match tokens.split_first() {
                Some((TokenTree::Ident(key), rest)) => {
                    entries.push(Entry { key: key.clone(), rest: rest.to_vec() });
                }
                other => {
                    let span = other.map_or_else(Span::call_site, |(first, _)| first.span());
                    errors.push(Error::new(span, &help));
                }
            }
        }
    }
    entries
}

/// Leaves whole a value that is a type, which may have commas between its angle brackets.
pub(crate) fn split_at_commas(tokens: TokenStream) -> Vec<Vec<TokenTree>> {
    let split = |input: ParseStream<'_>| {
        let mut items = Vec::new();
        while !input.is_empty() {
            let mut item = Vec::new();
            while !input.is_empty() && !input.peek(Token![,]) {
                item.push(input.parse::<TokenTree>()?);
                if is_punct(item.last(), '=') && input.fork().parse::<Type>().is_ok() {
                    item.extend(input.parse::<Type>()?.into_token_stream());
                }
            }
            input.parse::<Option<Token![,]>>()?;
            items.extend((!item.is_empty()).then_some(item));
        }
        Ok(items)
    };
    let tokens = TokenStream::from_iter(without_invisible_groups(tokens));
    split.parse2(tokens).expect("any tokens can be split")
}
