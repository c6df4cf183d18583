#![deny(deprecated)]

use soa_core::prelude::*;

#[derive(Soa)]
struct Dot {
    #[deprecated = "use `new`"]
    old: u8,
    new: u8,
}

#[derive(Soa)]
#[deprecated]
struct Old(u8);

fn uses(dots: &mut SoaVec<Dot>, old: OldRef<'_>) {
    let _ = dots.at(0).old; //~ use `new`
    let _ = dots.at_mut(0).old; //~ use `new`
    let _ = dots.columns().old; //~ use `new`
    let _ = dots.columns_mut().old; //~ use `new`
    let _ = dots.iter_hot().map(|dot| dot.old); //~ use `new`
    let _ = dots.iter_hot_mut().map(|dot| dot.old); //~ use `new`
    let _ = dots.at(0).new;
    let _ = old.0; //~ use of deprecated field
}

fn main() {
    let _ = uses;
}
