//! What generated code implements and calls. It reaches these items through `__private`.
//!
//! Being hidden protects nothing, so whatever could do harm here is `unsafe` or has private fields.

pub(crate) mod aliasable;
mod array_pointers;
pub(crate) mod columns;
pub(crate) mod constructors;
pub(crate) mod conversions;
pub(crate) mod fields;
pub(crate) mod flattening;
pub(crate) mod listing;
pub(super) mod pointers;
pub(crate) mod staging;
pub(super) mod std_impls;
