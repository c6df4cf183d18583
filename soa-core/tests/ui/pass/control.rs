use soa_core::prelude::*;

#[derive(Soa)]
struct Point {
    x: f32,
}

fn main() {
    assert_eq!(SoaSlice::from_columns(PointColumns { x: &[1.0] }).unwrap().len(), 1);
}
