//! Rows that raise a lint, and allow it on the struct, a field or a parameter.

use soa_core::{Soa, Xyz};

#[deprecated]
type Old = u8;

#[derive(Soa)]
#[soa(derive(AsRow, Clone, Debug, PartialEq))]
struct Fields {
    #[allow(unused_qualifications)]
    qualified: std::string::String,
    #[expect(unused_parens)]
    parenthesised: (u8),
    #[allow(deprecated)]
    #[soa(cold)]
    old: Old,
    #[allow(deprecated, reason = "a reason is not a lint")]
    #[soa(flatten)]
    old_array: [Old; 2],
    #[allow(unused_qualifications)]
    #[soa(flatten = Xyz<_>)]
    mirrored: [std::primitive::f32; 3],
    #[allow(clippy::vec_box)]
    #[soa(cold)]
    boxes: Vec<Box<u8>>,
    #[allow(elided_lifetimes_in_paths, improper_ctypes_definitions)]
    #[soa(group = "calls")]
    call: extern "C" fn(std::str::Chars),
}

#[derive(Soa)]
#[deprecated]
#[allow(clippy::use_self)]
struct Chain(Option<Box<Chain>>);

#[derive(Soa)]
struct Objects(#[allow(bare_trait_objects)] Box<Send + Sync>);

#[derive(Soa)]
#[allow(non_snake_case, non_camel_case_types, non_upper_case_globals, keyword_idents_2024)]
struct gen<const n: usize> {
    Bytes: [u8; n],
}

#[derive(Soa)]
#[allow(keyword_idents_2024)]
struct Keywords<'gen, #[allow(non_camel_case_types)] gen: Iterator> {
    gen: &'gen gen::Item,
    #[soa(cold)]
    cold: gen,
}
