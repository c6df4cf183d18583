//! The hidden structs that give a group, or the cold fields, their row-by-row layout.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use syn::Index;

use super::{Header, marker_type};
use crate::derive::model::{Record, Row, Storage};

pub(super) struct Records<'a> {
    row: &'a Row,
    header: &'a Header,
    /// Each record, with the places of its fields in the row.
    members: Vec<(&'a Record, Vec<usize>)>,
}

/// How generated code finds one field inside its record.
pub(super) struct Membership {
    pub(super) ty: TokenStream,
    /// The variable that `zip` binds to the record's address.
    pub(super) base: Ident,
    pub(super) offset: TokenStream,
}

impl<'a> Records<'a> {
    pub(super) fn new(row: &'a Row, header: &'a Header) -> Self {
        let mut members: Vec<(&Record, Vec<usize>)> = Vec::new();
        for (place, field) in row.fields.iter().enumerate() {
            if let Storage::InRecord(record) = &field.storage {
                match members.iter_mut().find(|(known, _)| *known == record) {
                    Some((_, places)) => places.push(place),
                    None => members.push((record, vec![place])),
                }
            }
        }
        Self { row, header, members }
    }

    pub(super) fn len(&self) -> usize {
        self.members.len()
    }

    pub(super) fn definitions(&self) -> TokenStream {
        let Header { parameters, predicates, .. } = self.header;
        let marker = marker_type(self.row);
        let definitions = self.members.iter().enumerate().map(|(number, (_, places))| {
            let name = format_ident!("__SoaRecord{number}");
            let types = places.iter().map(|&place| &self.row.fields[place].ty);
            // With a bare type, Clippy would take the field for one that the user wrote.
            quote! {
                struct #name<#parameters>(#(__soa::Unchanged<#types>,)* #marker) where #predicates;
            }
        });
        definitions.collect()
    }

    /// A check for each field in a record, that it has the type which `__pointers` points to.
    pub(super) fn agreements(&self) -> TokenStream {
        let checks = self.members.iter().enumerate().map(|(number, (_, places))| {
            let ty = self.member(number, 0).ty;
            let positions = (0..places.len()).map(Index::from);
            let places = places.iter().copied().map(Index::from);
            quote! {
                let _ = |__record: &mut #ty| {
                    #(__soa::same_type(__pointers.#places, &raw mut __record.#positions);)*
                };
            }
        });
        checks.collect()
    }

    /// `None` for a field that is in no record.
    pub(super) fn membership(&self, place: &Index) -> Option<Membership> {
        self.members.iter().enumerate().find_map(|(number, (_, places))| {
            let position = places.iter().position(|&it| it == place.index as usize)?;
            Some(self.member(number, position))
        })
    }

    /// The statements of `zip` that visit each record's column and bind its address.
    pub(super) fn visits(&self) -> TokenStream {
        let visits = self.members.iter().enumerate().map(|(number, (record, places))| {
            let Membership { ty, base, offset } = self.member(number, 0);
            let (first, cold) = (Index::from(places[0]), **record == Record::Cold);
            quote! {
                let #base = __soa::record::<#ty, _>(
                    __visit, self.#first, __other.#first, #offset, #cold,
                );
            }
        });
        visits.collect()
    }

    fn member(&self, number: usize, position: usize) -> Membership {
        let (name, arguments) = (format_ident!("__SoaRecord{number}"), &self.header.arguments);
        let (ty, position) = (quote!(#name<#arguments>), Index::from(position));
        Membership {
            base: format_ident!("__record{number}"),
            offset: quote!(__soa::offset_of!(#ty, #position)),
            ty,
        }
    }
}
