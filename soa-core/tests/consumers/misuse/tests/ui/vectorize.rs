use soa_core::vectorize;

#[vectorize] //~ goes on a function with a body, an `impl` block, a trait or an inline module
struct NotCode;

#[vectorize(fast)] //~ takes only `approx` and `crate = "path"`
fn unknown_argument() {}

#[vectorize(approx, approx)] //~ is given twice
fn repeated_argument() {}

#[vectorize(crate = soa_core)] //~ with the path to soa-core in the quotes
fn unquoted_path() {}

enum Kind {
    A,
    B,
    C,
    D,
}

#[vectorize]
fn missing_arm(kind: Kind) -> u8 {
    match kind { //~ `Kind::D` not covered
        Kind::A => 0,
        Kind::B => 1,
        Kind::C => 2,
    }
}

#[vectorize]
fn wrong_argument(x: f32, exponent: u8) -> f32 {
    x.powf(exponent) //~ E0308
}

#[vectorize]
fn no_such_method(x: Kind) -> u32 {
    x.sin() //~ E0599
}

#[vectorize]
fn bad_cast(x: &f32) -> u8 {
    x as u8 //~ E0606
}

fn main() {}
