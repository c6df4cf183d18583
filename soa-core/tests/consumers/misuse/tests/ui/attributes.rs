use soa_core::prelude::*;

#[derive(Soa, Clone)]
#[soa(cold)] //~ `cold` goes on a field
#[soa(packed)] //~ unknown attribute `packed`
#[soa(derive(Clone, Clone))] //~ `Clone` is listed twice
#[soa(derive(Hash))] //~ only `AsRow`, `Clone`, `Debug`, `Fields` and `PartialEq`
#[soa(derive = "Debug")] //~ write `derive(AsRow, Clone, Debug, Fields, PartialEq)`
#[soa(prefix = "two words")] //~ with an identifier in the quotes
#[soa(crate = "$crate::inner")] //~ with no quotes
#[soa] //~ write `#[soa(..)]`
struct Faulty {
    #[soa(cool)] //~ unknown attribute `cool`
    a: u8,
    #[soa(cold, cold)] //~ `cold` is given twice
    b: u8,
    #[soa(cold)]
    #[soa(align = 64)] //~ remove `align` or `cold`
    c: u8,
    #[soa(align = 48)] //~ takes a power of two
    d: u8,
    #[soa(align = 99999999999999999999)] //~ takes a power of two
    e: u8,
    #[soa(group = pose)] //~ with the name in quotes
    f: u8,
    #[soa(cold = true)] //~ takes no value
    g: u8,
    #[soa(derive(Clone))] //~ `derive` goes on the struct
    h: u8,
    #[soa("cold")] //~ write `#[soa(..)]`
    i: u8,
}

#[derive(Soa)]
#[soa(prefix = "A", prefix = "B")] //~ `prefix` is given twice
struct Generic<#[soa(cold)] T>(T); //~ goes on the struct or on a field

fn no_other_error_follows(v: &SoaVec<Faulty>) -> u8 {
    *v.clone().at(0).g
}

fn main() {}
