//! Inlining must not multiply the stack that a recursion needs.

use std::hint::black_box;

use soa_core::vectorize;

/// The most that one level of a recursion may take. Each large value here takes twice that.
const LIMIT: usize = 2048;
const SIDE: usize = 64;

#[inline(never)]
fn stack_position() -> usize {
    let local = 0_u8;
    black_box(&raw const local).addr()
}

#[derive(Clone)]
struct Tile([u8; SIDE * SIDE]);

type Pixels = [u8; SIDE * SIDE];

impl Tile {
    fn new() -> Self {
        black_box(Self([0; SIDE * SIDE]))
    }

    fn paint(&mut self, cell: usize) {
        black_box(self).0[cell] = 1;
    }

    fn first(&self) -> u8 {
        black_box(self).0[0]
    }
}

macro_rules! pixels {
    () => {
        black_box([0_u8; 4096])
    };
}

/// Each helper is annotated alone, and called by a recursion that the attribute cannot see.
macro_rules! helpers {
    ($($name:ident: |$cell:ident| $body:expr;)*) => {$(
        #[test]
        #[cfg_attr(miri, ignore = "Miri has no stack to measure")]
        fn $name() {
            #[vectorize]
            fn helper($cell: usize) -> u8 {
                // Unasked, rustc inlines only a function that calls nothing.
                stack_position();
                $body
            }

            #[inline(never)]
            fn descend(levels: usize) -> usize {
                black_box(helper(levels));
                if levels == 0 { stack_position() } else { black_box(descend(levels - 1)) }
            }

            let frame = descend(black_box(0)).abs_diff(descend(black_box(10))) / 10;
            assert!(frame < LIMIT, "a level takes {frame} bytes");
        }
    )*};
}

helpers! {
    a_literal_length: |cell| black_box([0_u8; 4096])[cell];
    a_computed_length: |cell| black_box([0_u8; SIDE * SIDE])[cell];
    nested_arrays: |cell| black_box([[0_u8; 64]; 64])[cell][0];
    a_const_argument: |cell| black_box(std::array::from_fn::<_, 4096, _>(|at| at as u8))[cell];
    an_alias: |cell| { let pixels: Pixels = Tile::new().0; pixels[cell] };
    a_struct_changed_in_place: |cell| { let mut tile = Tile::new(); tile.paint(cell); tile.0[0] };
    a_struct_with_a_method: |cell| { let tile = Tile::new(); tile.first() + cell as u8 };
    a_temporary: |cell| Tile::new().first() + cell as u8;
    an_argument: |cell| black_box(Tile::new()).0[0] + cell as u8;
    a_variable_as_an_argument: |cell| { let tile = Tile::new(); black_box(tile).0[0] + cell as u8 };
    a_macro: |cell| pixels!()[cell];
    many_maths_calls: |cell| {
        let x = (cell as f64).sin().powf(1.5).cos().tan().rem_euclid(0.3).exp().atan2(2.0);
        x.sin().powf(x).cos().tan().rem_euclid(x).ln() as u8
    };
}

#[vectorize]
mod mutual {
    use super::{Tile, black_box, stack_position};

    /// Nothing in its text shows that it is large.
    pub(super) fn hidden(tile: &Tile) -> f64 {
        let x = f64::from(black_box(black_box(Tile::clone(tile))).0[0]);
        x.sin().tan().powf(x).rem_euclid(x)
    }

    pub(super) fn even(tile: &Tile, levels: usize) -> usize {
        black_box(hidden(tile));
        if levels == 0 { stack_position() } else { black_box(odd(tile, levels - 1)) }
    }

    fn odd(tile: &Tile, levels: usize) -> usize {
        black_box(even(tile, levels - 1))
    }
}

#[test]
#[cfg_attr(miri, ignore = "Miri has no stack to measure")]
fn what_a_mutual_recursion_calls() {
    // With a single use, LLVM would inline it unasked.
    black_box(mutual::hidden as fn(&Tile) -> f64);
    let depth = |levels: usize| mutual::even(&Tile::new(), black_box(levels));
    let frame = depth(0).abs_diff(depth(20)) / 10;
    assert!(frame < LIMIT, "two levels take {frame} bytes");
}
