use soa_core::{Grid, prelude::*};

#[derive(Soa)]
struct Dot {
    pos: [f32; 3],
    name: String,
}

fn main() {
    let (mut dots, mut grid) = (SoaVec::<Dot>::new(), Grid::<2>::new(1.0));
    dots.sort_by_cell(&mut grid, |dot| dot.pos); //~ is no point for a `Grid<2, f32>`
    dots.update_near(&mut grid, |dot| ([0.0; 2], dot.name.clone()), |_, _, _| {}); //~ `String: Copy`
}
