use soa_core::prelude::*;

#[derive(Soa, Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Name(String);

struct Plain(f32);

fn copy_out(v: &SoaVec<Name>) {
    v.to_vec(); //~ add `#[soa(derive(Clone))]`
}

fn print(v: &SoaVec<Name>) {
    println!("{v:?}"); //~ add `#[soa(derive(Debug))]`
}

fn compare(v: &SoaVec<Name>, name: &Name) {
    v.contains(name); //~ add `#[soa(derive(PartialEq))]`
}

fn order(v: &mut SoaVec<Name>) {
    v.sort(); //~ add `#[soa(derive(AsRow))]`
}

fn store(_: SoaVec<Plain>) {} //~ add `#[derive(Soa)]`

fn main() {}
