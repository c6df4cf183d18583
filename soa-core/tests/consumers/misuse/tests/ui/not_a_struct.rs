use soa_core::prelude::*;

#[derive(Soa)]
enum Shape { //~ keep a `SoaVec` for each
    Circle(f32),
}

#[derive(Soa)]
union Bits { //~ make the union a field of a struct
    float: f32,
}

fn main() {
    soa_vec![Shape::Circle(1.0)].push(Shape::Circle(2.0));
}
