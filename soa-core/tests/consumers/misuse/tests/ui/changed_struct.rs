//! An attribute macro after the derive changes the struct.

use hostile_macros::replace_with;
use soa_core::prelude::*;

#[derive(Soa)] //~ cannot be used in union patterns
#[replace_with(union Union { a: u8, b: u64 })]
struct Union { a: u8 }

#[derive(Soa)] //~ pattern requires `..`
#[replace_with(struct Extra { a: u8, b: String })]
struct Extra { a: u8 } //~ missing field `b`

#[derive(Soa)] //~ E0308
#[replace_with(struct Wider { a: u64 })]
struct Wider { a: u8 }

#[derive(Soa)] //~ E0308
#[replace_with(struct Coerced { a: Box<dyn Send> })]
struct Coerced { a: Box<u8> }

#[derive(Soa)] //~ E0308
#[replace_with(struct Flattened { a: [u8; 3] })]
struct Flattened { #[soa(flatten)] a: [u8; 2] }

#[derive(Soa)] //~ E0308
#[replace_with(struct Mirrored { a: [f32; 3] })]
struct Mirrored { #[soa(flatten = soa_core::Xy<_>)] a: [f32; 2] }

#[derive(Soa)] //~ must outlive
#[replace_with(struct Shorter<'x> { a: &'x u8, b: &'x u8 })]
struct Shorter<'x> { a: &'x u8, b: &'static u8 }

#[derive(Soa)] //~ E0793
#[soa(derive(PartialEq))]
#[replace_with(#[derive(PartialEq)] #[repr(packed)] struct Packed { a: u64 })]
struct Packed { a: u64 }

fn main() {}
