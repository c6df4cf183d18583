use soa_core::prelude::*;

fn same(components: [f32; 2]) -> [f32; 2] {
    components
}

#[derive(Soa)]
struct NoMirror {
    #[soa(from = same)] //~ `from` needs a mirror
    pos: [f32; 2],
}

#[derive(Soa)]
struct Quoted {
    #[soa(flatten = Xy<_>, from = "same")] //~ with a function's path and no quotes
    pos: [f32; 2],
}

#[derive(Soa)]
struct Twice {
    #[soa(flatten = Xy<_>, from = same, from = same)] //~ `from` is given twice
    pos: [f32; 2],
}

fn main() {}
