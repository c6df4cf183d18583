//! Rows in the strictest setting that a user could have. The `shapes` tests flatten and run them.
#![no_std]
#![no_implicit_prelude]
#![forbid(unsafe_code)]
#![deny(warnings, missing_docs, unused_qualifications, unreachable_pub, clippy::pedantic)]

extern crate alloc;

/// A type for other crates to flatten. One of its fields is private, and of a private type.
#[derive(::columns::Soa, ::core::clone::Clone, ::core::fmt::Debug, ::core::cmp::PartialEq)]
#[soa(crate = "::columns", derive(AsRow, Clone, Debug, PartialEq))]
#[non_exhaustive]
pub struct Heading {
    /// In degrees, as given to [`Self::new`].
    pub angle: i32,
    #[soa(flatten)]
    turns: Turns,
    /// What it is called.
    #[soa(cold)]
    pub name: alloc::string::String,
}

#[derive(::columns::Soa, ::core::clone::Clone, ::core::fmt::Debug, ::core::cmp::PartialEq)]
#[soa(crate = "crate::reexport", derive(AsRow, Clone, Debug, PartialEq))]
struct Turns(#[soa(group = "all")] u8, #[soa(align = 64)] u16);

mod reexport {
    pub(crate) use ::columns::*;
}

/// A row with no fields.
#[derive(::columns::Soa)]
#[soa(crate = "::columns")]
pub struct Nothing;

impl Heading {
    /// A heading with no name.
    #[must_use]
    pub fn new(angle: i32) -> Self {
        Self { angle, turns: Turns(0, 0), name: alloc::string::String::new() }
    }
}

/// Turns each of `angles` around, without `std`.
#[must_use]
pub fn turned(angles: &[i32]) -> ::columns::SoaVec<Heading> {
    let mut rows = ::columns::soa_vec![Heading::new(0); angles.len()];
    rows.columns_mut().angle.copy_from_slice(angles);
    rows.for_each_mut(|row| *row.angle += 180);
    rows
}

/// What a struct allows itself, its views are allowed too.
#[derive(::columns::Soa)]
#[soa(crate = "::columns")]
#[deprecated]
#[allow(missing_docs, non_camel_case_types)]
pub struct Lenient<t> {
    /// No keyword in this crate's edition.
    pub gen: u8,
    pub undocumented: t,
}

#[derive(::columns::Soa)]
#[soa(crate = "::columns")]
#[doc(hidden)]
pub struct Hidden {
    pub undocumented: u8,
}

/// Stores `heading` under a key and reads it back, without `std`.
#[must_use]
pub fn angle_by_key(heading: Heading) -> i32 {
    let mut rows = ::columns::SoaMap::new();
    let key = rows.insert(heading);
    ::columns::RowRef::as_row(&rows.at(key)).angle
}
