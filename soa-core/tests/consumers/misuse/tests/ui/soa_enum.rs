use soa_core::SoaEnum;

#[derive(SoaEnum)]
struct Row(u8); //~ `SoaEnum` needs an enum

#[derive(SoaEnum)]
enum Shape {
    Circle(f32), //~ a name cannot store a variant's data
}

#[derive(SoaEnum)]
#[serde(untagged)] //~ serde's `untagged` does not apply
enum Tree {
    Ash,
    #[soa(rename = "Ash")]
    Rowan, //~ the name `Ash` is blank or taken
    #[soa(skip)] //~ on a variant, write `rename
    Elm,
    #[serde(other)] //~ write `#[soa(ignore_serde)]` on the variant
    Unknown,
}

fn main() {}
