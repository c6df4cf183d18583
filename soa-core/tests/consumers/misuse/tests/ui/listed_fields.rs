use soa_core::{Soa, SoaFields};

#[derive(Soa)]
#[soa(derive(Fields))] //~ add a field, or remove `Fields`
struct Empty;

#[derive(Soa)]
struct Unlisted {
    secret: u8,
}

#[derive(Soa)]
#[soa(derive(Fields))]
struct Outer {
    #[soa(flatten)]
    inner: Unlisted, //~ add `#[soa(derive(Fields))]` to the struct
}

fn export<T: SoaFields>() {}

fn main() {
    export::<Unlisted>(); //~ add `#[soa(derive(Fields))]` to the struct
}
